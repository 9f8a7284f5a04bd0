/** Saves the charts of a panel as one figure that stands alone. */
import { clipped } from "../core/format";
import { colours } from "../core/theme";
import { vectorTwins } from "./Chart";
import { FONT, FONT_FACE, textWidth } from "./font";
import { wrapped } from "./wrap";

const PNG_SCALE = 3;
const MARGIN = 8;
const MOST_KEYS = 40;
const KEY_ROW = 16;
const INHERITED = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray
  stroke-linecap stroke-linejoin font-family font-size font-weight font-style text-anchor
  dominant-baseline paint-order visibility`.split(/\s+/);

export function svgElement(tag: string, attributes: Record<string, string | number> = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag) as SVGElement;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** A copy that carries as attributes what style sheets gave the original. */
function styledCopy(original: Element, parent?: CSSStyleDeclaration): Element {
  const copy = original.cloneNode(false) as Element;
  const style = getComputedStyle(original);
  for (const name of ["class", "style", "tabindex"]) copy.removeAttribute(name);
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (value === parent?.getPropertyValue(name)) copy.removeAttribute(name);
    else copy.setAttribute(name, value === "rgba(0, 0, 0, 0)" ? "none" : value);
  }
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  if (style.display === "none") copy.setAttribute("display", "none");
  for (const child of original.childNodes) {
    copy.append(child instanceof Element ? styledCopy(child, style) : child.cloneNode());
  }
  return copy;
}

function layerCopy(layer: Element, { width, height }: DOMRect): Element[] {
  if (!(layer instanceof HTMLCanvasElement)) {
    const copy = styledCopy(layer);
    copy.setAttribute("width", `${width}`);
    copy.setAttribute("height", `${height}`);
    return [copy];
  }
  return (
    vectorTwins.get(layer)?.() ?? [svgElement("image", { width, height, href: layer.toDataURL() })]
  );
}

export interface Key {
  name: string;
  colour: string;
}

/** Swatches and names, wrapped into rows below `top`. */
function legendOf(keys: Key[], width: number, top: number) {
  const group = svgElement("g", { "font-size": 11, fill: colours.value.text });
  const more = { name: `and ${keys.length - MOST_KEYS} more`, colour: "none" };
  const shown = keys.length > MOST_KEYS ? [...keys.slice(0, MOST_KEYS), more] : keys;
  const names = shown.map(({ name }) => clipped(name, 40));
  const spans = names.map((name) => 26 + textWidth(name));
  const { places, lastLine } = wrapped(spans, width - 2 * MARGIN);
  places.forEach((place, at) => {
    const [x, y, fill] = [2 * MARGIN + place.x, top + place.line * KEY_ROW, shown[at].colour];
    group.append(svgElement("rect", { x, y, width: 10, height: 10, rx: 3, fill }));
    group.appendChild(svgElement("text", { x: x + 14, y: y + 9 })).textContent = names[at];
  });
  return { group, bottom: keys.length ? top + (lastLine + 1) * KEY_ROW + MARGIN : top };
}

function figureOf(panel: Element, keys: Key[]) {
  const layers = [...panel.querySelectorAll(".chart :is(svg:not(.icon, svg svg), canvas)")];
  if (!layers.length) throw new Error("There is no chart here to save yet.");
  const boxes = layers.map((layer) => layer.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) + MARGIN - left);
  const foot = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) + MARGIN - top);
  const { group: legend, bottom: height } = legendOf(keys, width, foot);
  const viewBox = `0 0 ${width} ${height}`;
  const svg = svgElement("svg", { width, height, viewBox, "font-family": FONT });
  svg.appendChild(svgElement("style")).textContent = FONT_FACE;
  svg.append(svgElement("rect", { width, height, fill: colours.value.surface }), legend);
  layers.forEach((layer, at) => {
    const transform = `translate(${boxes[at].left - left},${boxes[at].top - top})`;
    const group = svg.appendChild(svgElement("g", { transform }));
    for (const element of layerCopy(layer, boxes[at])) group.append(element);
  });
  // Control characters in the data's text are not allowed in XML.
  const text = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, " ");
  return { text, width, height };
}

export function download(name: string, content: Blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const fileName = (title: string, suffix: string) =>
  `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.${suffix}`;

export async function saveFigure(
  panel: Element,
  title: string,
  format: "svg" | "png",
  keys: Key[],
) {
  const { text, width, height } = figureOf(panel, keys);
  if (format === "svg") {
    return download(fileName(title, format), new Blob([text], { type: "image/svg+xml" }));
  }
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(fileName(title, format), await canvas.convertToBlob());
}

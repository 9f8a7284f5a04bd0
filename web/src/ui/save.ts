/** Saves the charts of a panel as one figure that stands alone. */
import { colours } from "../core/theme";
import { vectorTwins } from "./Chart";
import { FONT, FONT_FACE } from "./font";
import { type Key, legendOf, MARGIN, notesOf } from "./legend";
import { styledCopy, svgElement } from "./svg";

const PNG_SCALE = 3;
const MOST_KEYS = 40;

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

/** Each chart where it is on screen, but below any that it would cover were nothing scrolled away. */
function placesOf(charts: Element[]): DOMRect[] {
  const boxes: DOMRect[] = [];
  for (const chart of charts) {
    const box = chart.getBoundingClientRect();
    const above = boxes.filter(({ left, right }) => left < box.right - 1 && right > box.left + 1);
    box.y = Math.max(box.y, ...above.map(({ bottom }) => bottom));
    boxes.push(box);
  }
  return boxes;
}

function figureOf(panel: Element, given: Key[]) {
  const charts = [...panel.querySelectorAll(".chart")];
  if (!charts.length) throw new Error("There is no chart here to save yet.");
  const boxes = placesOf(charts);
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) + MARGIN - left);
  const foot = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) + MARGIN - top);
  const more = { name: `and ${given.length - MOST_KEYS} more`, colour: "none" };
  const keys = given.length > MOST_KEYS ? [...given.slice(0, MOST_KEYS), more] : given;
  const classes = legendOf(keys, width, foot);
  const { group: notes, bottom: height } = legendOf(notesOf(panel), width, classes.bottom);
  const viewBox = `0 0 ${width} ${height}`;
  const svg = svgElement("svg", { width, height, viewBox, "font-family": FONT });
  svg.appendChild(svgElement("style")).textContent = FONT_FACE;
  svg.append(svgElement("rect", { width, height, fill: colours.value.surface }));
  charts.forEach((chart, at) => {
    // A nested svg clips its layers, as the chart's box does on screen.
    const { x, y, width, height } = boxes[at];
    const frame = svg.appendChild(svgElement("svg", { x: x - left, y: y - top, width, height }));
    const origin = chart.getBoundingClientRect();
    for (const layer of chart.querySelectorAll(":is(svg:not(.icon, svg svg), canvas)")) {
      const box = layer.getBoundingClientRect();
      const transform = `translate(${box.x - origin.x},${box.y - origin.y})`;
      const group = frame.appendChild(svgElement("g", { transform }));
      for (const element of layerCopy(layer, box)) group.append(element);
    }
  });
  svg.append(classes.group, notes);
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

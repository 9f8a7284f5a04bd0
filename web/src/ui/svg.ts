/** SVG elements for a figure that has no style sheet. */
const INHERITED = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray
  stroke-linecap stroke-linejoin font-family font-size font-weight font-style text-anchor
  dominant-baseline paint-order visibility`.split(/\s+/);

export function svgElement(tag: string, attributes: Record<string, string | number> = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag) as SVGElement;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** A copy that carries as attributes what style sheets gave the original. */
export function styledCopy(original: Element, parent?: CSSStyleDeclaration): Element {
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

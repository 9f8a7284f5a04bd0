/** The keys and notes under a saved figure. */
import { groups } from "d3-array";
import { clipped } from "../core/format";
import { colours } from "../core/theme";
import { textWidth } from "./font";
import { styledCopy, svgElement } from "./svg";
import { wrapped } from "./wrap";

export const MARGIN = 8;
const KEY_ROW = 16;

export interface Key {
  name: string;
  /** "none" for a note. */
  colour: string;
  /** Drawn in place of a swatch. */
  mark?: Element | null;
}

/** The keys and notes that the panel shows around its charts. */
export function notesOf(panel: Element): Key[] {
  const shown = panel.querySelectorAll(":scope > footer > span, .pane-key > span");
  return [...shown].flatMap((note) => {
    const swatch = note.querySelector(".swatch");
    const colour = swatch ? getComputedStyle(swatch).backgroundColor : "none";
    const name = note.textContent.replace(/\s+/g, " ").trim();
    return note.matches(".tip") || !name ? [] : { name, colour, mark: note.querySelector("svg") };
  });
}

/** Keys and notes, wrapped into rows below `top`. */
export function legendOf(keys: Key[], width: number, top: number) {
  const group = svgElement("g", { "font-size": 11, fill: colours.value.text });
  const room = width - 4 * MARGIN;
  const shown = keys.flatMap((key): Key[] =>
    key.colour === "none" && !key.mark
      ? linesOf(key.name, room).map((name) => ({ ...key, name }))
      : [{ ...key, name: clipped(key.name, 40) }],
  );
  const indentOf = ({ colour, mark }: Key) =>
    mark ? mark.getBoundingClientRect().width + 4 : colour === "none" ? 0 : 14;
  const spans = shown.map((key) => indentOf(key) + textWidth(key.name) + 12);
  const { places, lastLine } = wrapped(spans, room + 12);
  places.forEach((place, at) => {
    const { name, colour: fill, mark } = shown[at];
    const transform = `translate(${2 * MARGIN + place.x},${top + place.line * KEY_ROW})`;
    const item = group.appendChild(svgElement("g", { transform }));
    item.append(
      mark ? styledCopy(mark) : svgElement("rect", { width: 10, height: 10, rx: 3, fill }),
    );
    item.appendChild(svgElement("text", { x: indentOf(shown[at]), y: 9 })).textContent = name;
  });
  return { group, bottom: keys.length ? top + (lastLine + 1) * KEY_ROW + MARGIN : top };
}

function linesOf(text: string, width: number): string[] {
  const words = text.split(" ");
  const { places } = wrapped(
    words.map((word) => textWidth(`${word} `)),
    width,
  );
  return groups(words, (_, at) => places[at].line).map(([, line]) => line.join(" "));
}

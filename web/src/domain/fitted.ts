import { textWidth } from "../ui/font";

const GRAPHEMES = new Intl.Segmenter();

/** The text, cut with an ellipsis to a width in pixels, never within a letter and its marks. */
export function fitted(text: string, width: number, size = 11, weight = 400): string {
  if (textWidth(text, size, weight) <= width) return text;
  const letters = [...GRAPHEMES.segment(text.slice(0, Math.max(0, width)))].map(
    ({ segment }) => segment,
  );
  while (letters.length && textWidth(`${letters.join("")}…`, size, weight) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

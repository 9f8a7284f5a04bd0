/** Land, coasts and borders, under the map or on the floor of the cube. */
import { colours, theme } from "../../core/state";
import { type Bounds, covers, type Matrix, overlaps } from "../plane/frame";
import type { Mark, Pen } from "../plane/Marks";
import { mixed } from "../plane/paint";
import type { Geography, Line } from "./geography";

/** Corners nearer than this many pixels to the last one add nothing that can be seen. */
const FINEST_STEP = 0.9;

export function traceLines(pen: Pen, lines: Line[], [a, b, c, d, e, f]: Matrix) {
  for (const { x, y } of lines) {
    let [lastX, lastY] = [0, 0];
    for (let at = 0; at < x.length; at++) {
      const across = a * x[at] + c * y[at] + e;
      const down = b * x[at] + d * y[at] + f;
      const step = Math.abs(across - lastX) + Math.abs(down - lastY);
      if (at && at < x.length - 1 && step < FINEST_STEP) continue;
      if (at) pen.lineTo(across, down);
      else pen.moveTo(across, down);
      lastX = across;
      lastY = down;
    }
  }
}

function earthColours() {
  const { surface, membership, noise, faint } = colours.value;
  const dark = theme.value === "dark";
  return {
    sea: dark
      ? mixed(surface, "#060b16", 0.6)
      : mixed(mixed(surface, membership, 0.11), noise, 0.04),
    land: dark ? mixed(surface, noise, 0.1) : surface,
    coast: mixed(surface, faint, 0.5),
  };
}

/** `ground` traces the area that the sea fills. */
export function backdropMarks(
  { backdrops }: Geography,
  window: Bounds,
  matrix: Matrix,
  ground: Mark["trace"],
): Mark[] {
  const backdrop = backdrops.find((each) => covers(each.window, window)) ?? backdrops.at(-1);
  if (!backdrop) return [];
  const { sea, land, coast } = earthColours();
  const seen = (lines: Line[]) => {
    const near = lines.filter((line) => overlaps(line.bounds, window));
    return (pen: Pen) => traceLines(pen, near, matrix);
  };
  return [
    { trace: ground, fill: sea },
    { trace: seen(backdrop.land), fill: land, stroke: coast, width: 0.7 },
    { trace: seen(backdrop.borders), stroke: coast, width: 0.6 },
  ];
}

/** What parallel coordinates draw: each class's profile, and a fair sample of its rows. */
import type { ClassColumn } from "../../core/types";
import { inkOf, LAYER, type Paint } from "../plane/paint";
import type { Values } from "../variables";

export interface Profile {
  /** A position in the class column. */
  at: number;
  rows: number;
  means: number[];
  deviations: number[];
}

/** Over all rows of each class, or all of them that are selected. Missing values are left out. */
export function profilesOf(
  { codes, items }: ClassColumn,
  axes: Values[],
  selected: Uint8Array | null,
): Profile[] {
  const rows = new Int32Array(items.length);
  const moments = axes.map((values, axis) => {
    const [sums, squares] = [new Float64Array(items.length), new Float64Array(items.length)];
    const known = new Int32Array(items.length);
    // From the first value, or large offsets would swamp the squares.
    const origin = values.find(Number.isFinite) ?? 0;
    for (let row = 0; row < codes.length; row++) {
      if (codes[row] < 0 || (selected !== null && !selected[row])) continue;
      if (!axis) rows[codes[row]]++;
      const value = values[row] - origin;
      if (Number.isNaN(value)) continue;
      known[codes[row]]++;
      sums[codes[row]] += value;
      squares[codes[row]] += value * value;
    }
    return { sums, squares, known, origin };
  });
  return [...items.keys()]
    .filter((at) => rows[at])
    .map((at) => ({
      at,
      rows: rows[at],
      means: moments.map(({ sums, known, origin }) => origin + sums[at] / known[at]),
      deviations: moments.map(({ sums, squares, known }) =>
        Math.sqrt(Math.max(0, squares[at] / known[at] - (sums[at] / known[at]) ** 2)),
      ),
    }));
}

/**
 * At most about `most` rows, back to front, and how many they stand for. Faded rows get only the
 * room that the others leave, so a small class or selection is drawn in full.
 */
export function sampleOf(paint: Paint, most: number): { rows: number[]; of: number } {
  const [faded, coloured]: number[][] = [[], []];
  for (let row = 0; row < paint.codes.length; row++) {
    const { layer } = inkOf(paint, row);
    if (layer !== LAYER.hidden) (layer === LAYER.faded ? faded : coloured).push(row);
  }
  const evenly = (rows: number[], count: number) =>
    rows.length <= count
      ? rows
      : Array.from({ length: count }, (_, at) => rows[Math.floor((at * rows.length) / count)]);
  const front = evenly(coloured, most);
  const back = evenly(faded, Math.max(most - front.length, most >> 2));
  const rows = [...back, ...front].sort((a, b) => inkOf(paint, a).layer - inkOf(paint, b).layer);
  return { rows, of: faded.length + coloured.length };
}

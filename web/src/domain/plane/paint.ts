/** The colour of every row, from a class column or a number, under the filter and the selection. */
import { rgb } from "d3-color";
import { useMemo } from "preact/hooks";
import {
  classes,
  colours,
  hoveredClass,
  mutedClasses,
  selection,
  shownRows,
} from "../../core/state";
import type { ClassColumn } from "../../core/types";

/** Higher layers are drawn over lower ones. Shades of a ramp go on up from `front`. */
export const LAYER = { hidden: -1, faded: 0, noise: 1, front: 2 };

interface Ink {
  colour: string;
  layer: number;
}

export interface Paint {
  codes: Int32Array;
  /** By code + 1. The second half is for rows outside the selection. */
  inks: Ink[];
  selected: Uint8Array | null;
}

export const inkAt = ({ codes, inks, selected }: Paint, row: number) =>
  codes[row] + 1 + (selected && !selected[row] ? inks.length / 2 : 0);

export const inkOf = (paint: Paint, row: number) => paint.inks[inkAt(paint, row)];

export function mixed(from: string, to: string, share: number): string {
  const [a, b] = [rgb(from), rgb(to)];
  const part = (key: "r" | "g" | "b") => a[key] + share * (b[key] - a[key]);
  return rgb(part("r"), part("g"), part("b")).formatHex();
}

/** Opaque, so that many faded rows on one spot stay faded. */
function faded(ink: Ink): Ink {
  if (ink.layer <= LAYER.faded) return ink;
  const { noise, surface } = colours.value;
  return { colour: mixed(mixed(ink.colour, noise, 0.6), surface, 0.55), layer: LAYER.faded };
}

export const backdropInk = () => faded({ colour: colours.value.noise, layer: LAYER.noise });

/** `inks` are by code + 1. */
export const paintOf = (codes: Int32Array, inks: Ink[], selected = selection.value): Paint => ({
  codes,
  inks: [...inks, ...inks.map(faded)],
  selected,
});

/** Codes with the rows that the class filter hides sent to `hidden`. */
export function filtered(codes: Int32Array, hidden: number): Int32Array {
  const shown = shownRows.value;
  return shown ? codes.map((code, row) => (shown[row] ? code : hidden)) : codes;
}

export const HIDDEN: Ink = { colour: "none", layer: LAYER.hidden };

/** Noise lies behind, unless the column is about where one group's rows go. */
const inksOf = ({ items, origin }: ClassColumn) =>
  items.map(({ colour, noise }): Ink => {
    const behind = noise && origin.kind !== "from" && origin.kind !== "members";
    return { colour, layer: behind ? LAYER.noise : LAYER.front };
  });

/** Heeds neither the selection nor the filter. */
export function plainPaint(column: ClassColumn | undefined, rows: number): Paint {
  if (column) return paintOf(column.codes, [backdropInk(), ...inksOf(column)], null);
  const ink = { colour: colours.value.accent, layer: LAYER.front };
  return paintOf(new Int32Array(rows).fill(-1), [ink], null);
}

function classPaint(column: ClassColumn | undefined, rows: number): Paint {
  if (!column) return { ...plainPaint(column, rows), selected: selection.value };
  const inks = inksOf(column);
  if (column !== classes.value) {
    return paintOf(filtered(column.codes, inks.length), [backdropInk(), ...inks, HIDDEN]);
  }
  const [muted, hovered] = [mutedClasses.value, hoveredClass.value];
  const shown = inks.map((ink, at) => {
    if (muted.has(at)) return HIDDEN;
    if (hovered === null) return ink;
    return at === hovered ? { ...ink, layer: LAYER.front } : faded(ink);
  });
  return paintOf(column.codes, [muted.size ? HIDDEN : backdropInk(), ...shown]);
}

/** What any paint depends on, for a hook's list. */
export const paintState = () => [
  colours.value,
  selection.value,
  mutedClasses.value,
  hoveredClass.value,
];

export const useClassPaint = (column: ClassColumn | undefined, rows: number) =>
  useMemo(() => classPaint(column, rows), [column, rows, ...paintState()]);

/** The columns of the current round's table. */
import { type Answer, answer } from "./answers";
import { MISSING, moment } from "./format";
import { once } from "./once";
import { round, study } from "./state";

export type Column = Answer<"column">;

export const asNumbers = once(
  (values: Float64Array): Column => ({
    kind: "number",
    values,
    written: null,
    counts: null,
    utc: false,
  }),
);

/** Times are milliseconds. A missing number or time is NaN. */
export const column = (name: string, number = round.value?.number) =>
  answer("column", { round: number, name });

/** A column as its file has it: years are numbers again. */
export const asWritten = (found: Column) =>
  found.kind === "time" && found.written ? asNumbers(found.written) : found;

export function writtenColumn(name: string): Column | undefined {
  const found = column(name);
  return found && asWritten(found);
}

export const rowIds = (number = round.value?.number) => answer("ids", { round: number });

/** A value in full, as text. */
export function valueText(of: Column, row: number, missing = MISSING): string {
  if (of.kind === "category") return of.names[of.codes[row]] ?? missing;
  const value = of.values[row];
  if (Number.isNaN(value)) return missing;
  if (of.kind === "time") return moment(value, of.counts) + (of.utc ? " UTC" : "");
  // A single-precision number has about seven true digits.
  const single = Math.fround(value) === value && !Number.isInteger(value);
  return String(single ? Number(value.toPrecision(7)) : value);
}

const GOLDEN_ANGLE = 137.508;

/** Colours for categories that are not a sweep's groups. */
export function categoryColour(position: number): string {
  const palette = study.value?.palette ?? [];
  if (position < palette.length) return palette[position];
  return `hsl(${Math.round(position * GOLDEN_ANGLE) % 360}, 58%, ${42 + (position % 3) * 11}%)`;
}

/** How many rows of each class fall in each period. */
import { colours } from "../../core/state";
import type { ClassColumn } from "../../core/types";
import type { Periods } from "./periods";

export interface Series {
  name: string;
  colour: string;
  /** The positions in the class column that it stands for. */
  classes: number[];
  counts: Float64Array;
  selected: Float64Array;
}

const MOST_SERIES = 30;
const KERNEL_REACH = 4;

/** Similar classes lie side by side, then the small ones as one, then noise. */
export function seriesOf(
  column: ClassColumn,
  muted: ReadonlySet<number>,
  { edges, ofRow }: Periods,
  selection: Uint8Array | null,
): Series[] {
  const { items, codes } = column;
  const shown = [...items.keys()].filter((at) => !muted.has(at) && items[at].count);
  const bySize = shown
    .filter((at) => !items[at].noise)
    .sort((a, b) => items[b].count - items[a].count);
  const small = bySize.length > MOST_SERIES ? bySize.splice(MOST_SERIES - 1) : [];
  const series = (name: string, colour: string, classes: number[]): Series => ({
    name,
    colour,
    classes,
    counts: new Float64Array(edges.length - 1),
    selected: new Float64Array(edges.length - 1),
  });
  const single = (at: number) => series(items[at].name, items[at].colour, [at]);
  const all = [
    ...bySize.sort((a, b) => items[a].order - items[b].order).map(single),
    ...(small.length
      ? [series(`${small.length} smaller classes`, colours.value.faint, small)]
      : []),
    ...shown.filter((at) => items[at].noise).map(single),
  ];
  const ofClass = items.map((_, at) => all.find(({ classes }) => classes.includes(at)));
  for (let row = 0; row < codes.length; row++) {
    const found = codes[row] < 0 ? undefined : ofClass[codes[row]];
    if (!found || ofRow[row] < 0) continue;
    found.counts[ofRow[row]]++;
    if (selection?.[row]) found.selected[ofRow[row]]++;
  }
  return all;
}

/** As `smoothed`, but nothing spreads to before the first row or after the last. */
export function smoothedWithin(values: Float64Array, deviation: number): Float64Array {
  const [first, last] = [values.findIndex(Boolean), values.findLastIndex(Boolean)];
  return smoothed(values, deviation).map((value, at) => (at < first || at > last ? 0 : value));
}

/** The rows in each period that are in no series: hidden, or in no class. */
export function restOf(series: Series[], { edges, ofRow }: Periods): Float64Array {
  const all = new Float64Array(edges.length - 1);
  for (const period of ofRow) if (period >= 0) all[period]++;
  return all.map((rows, at) => series.reduce((left, { counts }) => left - counts[at], rows));
}

/** A Gaussian mean with this deviation in periods, weighted afresh at the ends so they do not sag. */
function smoothed(values: Float64Array, deviation: number): Float64Array {
  if (!deviation) return values;
  const reach = Math.ceil(KERNEL_REACH * deviation);
  const kernel = Float64Array.from({ length: reach + 1 }, (_, gap) =>
    Math.exp(-((gap / deviation) ** 2) / 2),
  );
  return values.map((_, at) => {
    let [sum, weight] = [0, 0];
    for (
      let other = Math.max(0, at - reach);
      other <= at + reach && other < values.length;
      other++
    ) {
      sum += kernel[Math.abs(other - at)] * values[other];
      weight += kernel[Math.abs(other - at)];
    }
    return sum / weight;
  });
}

export const totalsOf = (all: Float64Array[]) =>
  all[0].map((_, at) => all.reduce((sum, values) => sum + values[at], 0));

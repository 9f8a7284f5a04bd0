/** Colours rows by a number: a column, a gene, or how faithful the map is at each row. */
import { quantileSorted } from "d3-array";
import { scaleLinear } from "d3-scale";
import { useMemo } from "preact/hooks";
import { type Counts, moment, number } from "../../core/format";
import { once } from "../../core/once";
import { theme } from "../../core/state";
import type { ClassColumn } from "../../core/types";
import { textWidth } from "../../ui/font";
import { fitted } from "../fitted";
import {
  backdropInk,
  filtered,
  HIDDEN,
  LAYER,
  paintOf,
  paintState,
  useClassPaint,
} from "../plane/paint";
import type { Values } from "../variables";

export interface Shading {
  title: string;
  values: Values;
  unit?: string;
  /** The values that set the ends of the ramp, so that several maps can share it. */
  scaleBy?: Values;
  /** Whether it is the low values that should stand out. */
  low?: boolean;
  time?: boolean;
  counts?: Counts | null;
}

/** From quiet to strong, so that the rows of interest stand out on either background. */
const RAMPS = {
  light: ["#d3d7de", "#f3bd62", "#e4633c", "#a01f6e", "#34115f"],
  dark: ["#3d4350", "#6d44a6", "#d94a7c", "#f9934b", "#fdeba6"],
};
const SHADES = 48;
const PROBES = 20_000;
const TAIL = 0.01;
const KEY_WIDTH = 96;

const shadeAt = (share: number) => scaleLinear([0, 0.25, 0.5, 0.75, 1], RAMPS[theme.value])(share);

/** Without the outermost hundredths, unless that leaves nothing, as with a rarely expressed gene. */
const endsOf = once((values: Values): [number, number] => {
  const stride = Math.ceil(values.length / PROBES);
  const sorted = values.filter((value, row) => row % stride === 0 && Number.isFinite(value)).sort();
  const between = (tail: number) =>
    [tail, 1 - tail].map((at) => quantileSorted(sorted as unknown as number[], at) ?? 0) as [
      number,
      number,
    ];
  const [low, high] = between(TAIL);
  return low < high ? [low, high] : between(0);
});

function shadePaint({ values, scaleBy = values, low }: Shading) {
  const [least, most] = endsOf(scaleBy);
  const codes = new Int32Array(values.length);
  for (let row = 0; row < codes.length; row++) {
    const share =
      most > least ? (values[row] - least) / (most - least) : Number(values[row] > least);
    const shade = Math.max(0, Math.min(SHADES - 1, Math.floor(SHADES * (low ? 1 - share : share))));
    codes[row] = Number.isNaN(values[row]) ? -1 : shade;
  }
  const inks = Array.from({ length: SHADES }, (_, at) => ({
    colour: shadeAt(at / (SHADES - 1)),
    layer: LAYER.front + at,
  }));
  return paintOf(filtered(codes, SHADES), [backdropInk(), ...inks, HIDDEN]);
}

export function usePaint(
  column: ClassColumn | undefined,
  shading: Shading | undefined,
  rows: number,
) {
  const byClass = useClassPaint(column, rows);
  return (
    useMemo(() => shading && shadePaint(shading), [shading?.values, ...paintState()]) ?? byClass
  );
}

export function ShadeKey({ shading, height }: { shading: Shading; height: number }) {
  const { title, values, scaleBy = values, low, time, counts } = shading;
  const [least, most] = endsOf(scaleBy).map((end) =>
    time ? moment(end, counts).replace(/ \d\d:.*/, "") : number(end),
  );
  const name = fitted(title, KEY_WIDTH, 11, 500);
  const start = textWidth(name, 11, 500) + textWidth(least) + 14;
  return (
    <g transform={`translate(12,${height - 10})`}>
      <text class="halo" font-weight={500}>
        {name}
      </text>
      <text class="halo tick" x={start - 5} text-anchor="end">
        {least}
      </text>
      {Array.from({ length: SHADES }, (_, at) => (
        <rect
          x={start + (at * KEY_WIDTH) / SHADES}
          y={-8}
          width={KEY_WIDTH / SHADES + 1}
          height={8}
          fill={shadeAt((low ? SHADES - 1 - at : at) / (SHADES - 1))}
        />
      ))}
      <text class="halo tick" x={start + KEY_WIDTH + 6}>
        {most} {shading.unit}
      </text>
    </g>
  );
}

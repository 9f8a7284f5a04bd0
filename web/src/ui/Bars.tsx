import { max, min } from "d3-array";
import { scaleLinear } from "d3-scale";
import { clipped } from "../core/format";
import { Axis } from "./Axis";
import { Chart } from "./Chart";
import { textWidth } from "./font";

export interface Bar {
  name: string;
  value: number;
  colour: string;
  /** Written at the right, in place of the value. */
  note: string;
  /** A value to compare with, drawn as a tick. */
  reference?: number;
  onClick?(): void;
}

interface Props {
  /** What the length of a bar means. */
  title: string;
  bars: Bar[];
  domain?: [number, number];
  ticks?: number[];
  format?(value: number): string;
}

const ROW = 18;
const AXIS = 36;

/** Labelled horizontal bars over one axis. */
export function Bars({ title, bars, domain, ticks, format }: Props) {
  const bottom = bars.length * ROW + 2;
  const values = [0, ...bars.flatMap((bar) => [bar.value, bar.reference ?? 0])];
  const draw = (width: number) => {
    const names = bars.map(({ name }) => clipped(name, Math.floor(width / 18)));
    const left = 10 + (max(names, (name) => textWidth(name)) ?? 0);
    const right = width - 12 - (max(bars, ({ note }) => textWidth(note)) ?? 0);
    const x = scaleLinear(domain ?? [min(values) ?? 0, max(values) || 1], [left, right]);
    return (
      <svg width={width} height={bottom + AXIS} aria-label={title}>
        <Axis scale={x} side="bottom" at={bottom} grid={bottom} ticks={ticks} format={format} />
        <text class="axis-title" x={width / 2} y={bottom + 31} text-anchor="middle">
          {title}
        </text>
        {bars.map(({ name, value, colour, note, reference, onClick }, at) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut to what the flows offer.
          <g
            class={onClick ? "bar node" : "bar"}
            transform={`translate(0,${at * ROW})`}
            onClick={onClick}
          >
            <text class="bar-name" x={left - 8} y={13} text-anchor="end">
              {names[at]}
              {names[at] !== name && <title>{name}</title>}
            </text>
            <rect
              x={Math.min(x(0), x(value))}
              y={4}
              width={Math.max(1, Math.abs(x(value) - x(0)))}
              height={ROW - 7}
              rx={2}
              fill={colour}
            />
            {reference !== undefined && (
              <path class="reference" d={`M${x(reference)},2v${ROW - 3}`} />
            )}
            <text x={width} y={13} text-anchor="end">
              {note}
            </text>
          </g>
        ))}
      </svg>
    );
  };
  return (
    <Chart label={title} height={bottom + AXIS}>
      {({ width }) => draw(width)}
    </Chart>
  );
}

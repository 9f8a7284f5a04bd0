import { number } from "../core/format";

interface Scale<T> {
  (value: T): number;
  range(): number[];
  ticks(count?: number): T[];
}

interface AxisProps<T> {
  scale: Scale<T>;
  side: "left" | "right" | "bottom";
  /** The x of a vertical axis, or the y of a horizontal one. */
  at: number;
  title?: string;
  /** How far the title stands from the axis. */
  titleOffset?: number;
  /** Length of the grid lines. */
  grid?: number;
  ticks?: T[];
  format?(value: T): string;
}

export function Axis<T>({ scale, side, at, title, grid = 0, ...options }: AxisProps<T>) {
  const [start, end] = scale.range();
  const middle = (start + end) / 2;
  const format = options.format ?? ((value: T) => number(Number(value)));
  const room = Math.abs(end - start) / (side === "bottom" ? 80 : 40);
  const ticks = options.ticks ?? scale.ticks(Math.max(2, Math.floor(room)));
  if (side === "bottom") {
    return (
      <g class="axis" transform={`translate(0,${at})`} text-anchor="middle">
        <line class="domain" x1={start} x2={end} />
        {ticks.map((tick) => (
          <g transform={`translate(${scale(tick)},0)`}>
            <line class="gridline" y1={-grid} y2={3} />
            <text y={15}>{format(tick)}</text>
          </g>
        ))}
        <text class="axis-title" x={middle} y={options.titleOffset ?? 30}>
          {title}
        </text>
      </g>
    );
  }
  const outward = side === "left" ? -1 : 1;
  const titleX = outward * (options.titleOffset ?? 38);
  return (
    <g class="axis" transform={`translate(${at},0)`}>
      {ticks.map((tick) => (
        <g transform={`translate(0,${scale(tick)})`}>
          <line class="gridline" x1={outward * 3} x2={-outward * grid} />
          <text x={outward * 6} dy="0.32em" text-anchor={side === "left" ? "end" : "start"}>
            {format(tick)}
          </text>
        </g>
      ))}
      <text
        class="axis-title"
        text-anchor="middle"
        transform={`translate(${titleX},${middle}) rotate(${outward * 90})`}
      >
        {title}
      </text>
    </g>
  );
}

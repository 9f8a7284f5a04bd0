/** A row of periods along x: its scale, its ticks and a brush that takes whole periods. */
import { bisectRight } from "d3-array";
import { scaleUtc } from "d3-scale";
import { moment } from "../../core/format";
import { Brush, type Span } from "../Brush";
import { type Interval, type Periods, timeCounts, times } from "./periods";

export const timeScale = ({ edges }: Periods, range: [number, number]) =>
  scaleUtc([edges[0], edges[edges.length - 1]], range);

type TimeScale = ReturnType<typeof timeScale>;

export const periodAt = ({ edges }: Periods, scale: TimeScale, x: number) =>
  Math.max(0, Math.min(edges.length - 2, bisectRight(edges, +scale.invert(x)) - 1));

/** Short names, each as fine as its tick: "2019", "Mar", "Mar 14", "06:00". */
export function tickName(tick: Date): string {
  const counts = timeCounts();
  // Ticks between months, and the one that closes the last, would repeat a name or invent one.
  if (counts === "month" && (tick.getUTCDate() > 1 || +tick > (times()?.last ?? 0))) return "";
  if (counts) return moment(+tick, counts);
  const [day, time] = tick.toISOString().split("T");
  if (!time.startsWith("00:00:00")) return time.slice(0, 8).replace(/:00$/, "");
  if (day.endsWith("-01-01")) return `${tick.getUTCFullYear()}`;
  const month = tick.toLocaleString("en", { month: "short", timeZone: "UTC" });
  return day.endsWith("-01") ? month : `${month} ${tick.getUTCDate()}`;
}

interface PeriodBrushProps {
  label: string;
  periods: Periods;
  scale: TimeScale;
  top: number;
  bottom: number;
  interval: Interval | null;
  onChange(interval: Interval | null): void;
  onHover?(at: [number, number] | null, event: PointerEvent): void;
}

export function PeriodBrush({
  periods,
  scale,
  top,
  bottom,
  interval,
  onChange,
  ...rest
}: PeriodBrushProps) {
  const [left, right] = scale.range();
  const shown: Span | null = interval && [
    scale(periods.edges[interval[0]]),
    scale(periods.edges[interval[1] + 1]),
  ];
  const change = (span: Span | null) => {
    // A period counts once its middle is covered, so a range that is moved keeps its length.
    const half = (right - left) / (periods.edges.length - 1) / 2;
    const ends = span && [span[0] + half, span[1] - half].map((x) => periodAt(periods, scale, x));
    const next: Interval | null = ends && [Math.min(...ends), Math.max(...ends)];
    if (`${next}` !== `${interval}`) onChange(next);
  };
  return (
    <Brush
      x={left}
      y={top}
      width={right - left}
      height={bottom - top}
      span={shown}
      onChange={change}
      {...rest}
    />
  );
}

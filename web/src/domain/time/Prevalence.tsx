import { max, minIndex, sum } from "d3-array";
import { scaleLinear } from "d3-scale";
import { area, curveMonotoneX } from "d3-shape";
import { useId, useMemo, useState } from "preact/hooks";
import { count, percent } from "../../core/format";
import { hoveredClass, rowsOf, select, selection } from "../../core/state";
import type { ClassColumn } from "../../core/types";
import { Axis } from "../../ui/Axis";
import type { Size } from "../../ui/Chart";
import { Facts, Swatch } from "../../ui/controls";
import { hideTip, showTip } from "../../ui/floating";
import { textWidth } from "../../ui/font";
import { fitted } from "../fitted";
import { spread } from "../spread";
import { type Interval, type Periods, periodName } from "./periods";
import { restOf, type Series, smoothedWithin, totalsOf } from "./series";
import { PeriodBrush, periodAt, tickName, timeScale } from "./TimeAxis";

interface PrevalenceProps {
  size: Size;
  column: ClassColumn;
  periods: Periods;
  series: Series[];
  stacked: boolean;
  shares: boolean;
  deviation: number;
}

interface Band {
  series: Series;
  base: Float64Array;
  top: Float64Array;
  counts: Float64Array;
}

const MARGIN = { top: 10, bottom: 26, left: 56 };
const LINE_HEIGHT = 13;
/** Among more bands than this, only those with this share of the rows are named. */
const FEW_BANDS = 12;
const NAMED_SHARE = 0.01;

/**
 * Counts are smoothed before they are divided, so a period with few rows has little say. Shares
 * are of all rows, or a class that is shown alone would always have them all.
 */
function bandsOf(props: PrevalenceProps, rest: Float64Array, narrowed: boolean): Band[] {
  const { series, stacked, shares, deviation } = props;
  const whole = [...series.map(({ counts }) => counts), rest];
  const totals = totalsOf(whole.map((counts) => smoothedWithin(counts, deviation)));
  let base = new Float64Array(totals.length);
  return series.map((each) => {
    const counts = narrowed ? each.selected : each.counts;
    const values = smoothedWithin(counts, deviation);
    const top = base.map((low, at) => low + (values[at] / (shares ? totals[at] : 1) || 0));
    const band = { series: each, counts, base, top };
    if (stacked) base = top;
    return band;
  });
}

export function Prevalence(props: PrevalenceProps) {
  const { size, column, periods, series, stacked, shares, deviation } = props;
  const [brushed, setBrushed] = useState<{
    interval: Interval;
    mask: Uint8Array;
    periods: Periods;
  } | null>(null);
  const current = brushed?.mask === selection.value && brushed.periods === periods;
  // A selection made elsewhere is drawn alone, on a scale that suits it.
  const narrowed = selection.value !== null && !current;
  const rest = useMemo(() => restOf(series, periods), [series]);
  const bands = useMemo(
    () => bandsOf(props, rest, narrowed),
    [series, stacked, shares, deviation, narrowed],
  );
  const [pointed, setPointed] = useState<{ period: number; band: Band } | null>(null);
  const clip = useId();
  const nameWidth = Math.min(0.3 * size.width, max(series, ({ name }) => textWidth(name)) ?? 0);
  const [right, bottom] = [size.width - nameWidth - 26, size.height - MARGIN.bottom];
  const x = timeScale(periods, [MARGIN.left, right]);
  const highest = max(bands, (band) => max(band.top)) || 1;
  const y = scaleLinear([0, shares ? Math.min(1, highest) : highest], [bottom, MARGIN.top]).nice();
  const last = periods.edges.length - 2;
  const middle = (period: number) => (x(periods.edges[period]) + x(periods.edges[period + 1])) / 2;
  // The first and last values are held out to the edges of their periods.
  const stops = [
    [MARGIN.left, 0],
    ...Array.from(bands[0].top, (_, at) => [middle(at), at]),
    [right, last],
  ];
  const shape = (base: Float64Array, top: Float64Array) => {
    const between = area<number[]>(
      ([at]) => at,
      ([, at]) => y(base[at]),
      ([, at]) => y(top[at]),
    ).curve(curveMonotoneX);
    return (stacked ? between(stops) : between.lineY1()(stops)) ?? "";
  };
  const level = (band: Band, period: number) =>
    y(stacked ? (band.base[period] + band.top[period]) / 2 : band.top[period]);
  const lit = pointed?.band.series.classes[0] ?? hoveredClass.value;
  const dim = (band: Band) => lit !== null && !band.series.classes.includes(lit);

  const hover = (at: [number, number] | null, event: PointerEvent) => {
    if (!at) {
      setPointed(null);
      return hideTip();
    }
    const period = periodAt(periods, x, at[0]);
    const within = stacked ? bands.find((band) => y(band.top[period]) <= at[1]) : undefined;
    const band = within ?? bands[minIndex(bands, (each) => Math.abs(y(each.top[period]) - at[1]))];
    const [rows, total] = [
      band.counts[period],
      rest[period] + sum(series, (each) => each.counts[period]),
    ];
    setPointed({ period, band });
    showTip(
      event,
      <>
        <div class="row">
          <Swatch colour={band.series.colour} />
          <b>{band.series.name}</b>
        </div>
        <Facts
          rows={[
            [periods.unit.name, periodName(periods, period)],
            [narrowed ? "selected rows" : "rows", `${count(rows)} of ${count(total)}`],
            ["share", total ? percent(rows / total) : "–"],
          ]}
        />
      </>,
    );
  };
  const brush = (interval: Interval | null) => {
    if (!interval) return select(null);
    const drawn = new Set(series.flatMap((each) => each.classes));
    const mask = rowsOf(column, (at) => drawn.has(at));
    periods.ofRow.forEach((period, row) => {
      if (period < interval[0] || period > interval[1]) mask[row] = 0;
    });
    select(mask);
    setBrushed({ interval, mask, periods });
  };

  const room = Math.floor((bottom - MARGIN.top) / LINE_HEIGHT);
  const least = bands.length > FEW_BANDS ? NAMED_SHARE * sum(bands, (each) => sum(each.counts)) : 1;
  const named = bands
    .filter((band) => sum(band.counts) >= least)
    .sort((a, b) => sum(b.counts) - sum(a.counts))
    .slice(0, room)
    .sort((a, b) => level(a, last) - level(b, last));
  const places = spread(
    named.map((band) => level(band, last)),
    LINE_HEIGHT,
    MARGIN.top + 4,
    bottom - 4,
  );
  return (
    <svg class="prevalence" {...size} aria-label="Classes by period">
      {current && (
        <clipPath id={clip}>
          <rect
            x={x(periods.edges[brushed.interval[0]])}
            width={
              x(periods.edges[brushed.interval[1] + 1]) - x(periods.edges[brushed.interval[0]])
            }
            height={size.height}
          />
        </clipPath>
      )}
      <Axis
        scale={y}
        side="left"
        at={MARGIN.left}
        grid={right - MARGIN.left}
        titleOffset={41}
        title={
          shares
            ? `${narrowed ? "Selected, as a share" : "Share"} of all rows`
            : `${narrowed ? "Selected rows" : "Rows"} per ${periods.unit.name}`
        }
        format={shares ? percent : undefined}
      />
      <Axis scale={x} side="bottom" at={bottom} format={tickName} />
      {bands.map((band) => (
        <g
          class={stacked ? "band" : "line"}
          aria-label={`Prevalence of ${band.series.name}`}
          style={{ color: band.series.colour }}
          opacity={dim(band) ? 0.45 : 1}
        >
          <path d={shape(band.base, band.top)} opacity={current ? 0.25 : 1} />
          {current && <path d={shape(band.base, band.top)} clip-path={`url(#${clip})`} />}
        </g>
      ))}
      {named.map((band, at) => (
        <g opacity={dim(band) ? 0.6 : 1}>
          <path
            d={`M${right + 1} ${level(band, last)}h3L${right + 11} ${places[at]}h4`}
            fill="none"
            stroke={band.series.colour}
            stroke-width={1.5}
          />
          <text class="name" x={right + 18} y={places[at]} dy="0.32em">
            {fitted(band.series.name, nameWidth)}
          </text>
        </g>
      ))}
      {pointed && <path class="rule" d={`M${middle(pointed.period)} ${MARGIN.top}V${bottom}`} />}
      <PeriodBrush
        label="Periods to select"
        {...{ periods, bottom }}
        scale={x}
        top={MARGIN.top}
        interval={current ? brushed.interval : null}
        onChange={brush}
        onHover={hover}
      />
    </svg>
  );
}

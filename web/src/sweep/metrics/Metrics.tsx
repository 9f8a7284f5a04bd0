/** Every metric over the settings, each scaled to its own range. */

import { useSignal } from "@preact/signals";
import { extent } from "d3-array";
import { format } from "d3-format";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { Axis } from "../../ui/Axis";
import { Chart, type Size } from "../../ui/Chart";
import type { Sweep } from "../model";
import { fitsBeside, LABELS_HEIGHT, SettingLabels, SIDES } from "../SettingLabels";
import { Marks, Pointer } from "./layers";
import { legendPlaces, MetricLegend, metricInks } from "./MetricLegend";

const FLAGS_HEIGHT = 15;
const MOST_DOTTED = 60;
/** Nine lines are too many to read, and these mostly repeat another. */
const OFF_AT_FIRST = ["frobenius", "coherence_npmi", "document_sparsity", "topic_sparsity"];

export function Metrics({ sweep }: { sweep: Sweep }) {
  return <Chart label="Metrics by setting">{(size) => <Plot sweep={sweep} {...size} />}</Chart>;
}

function Plot({ sweep, width, height }: Size & { sweep: Sweep }) {
  const off = useSignal(OFF_AT_FIRST);
  const stressed = useSignal<string | null>(null);
  const order = sweep.order.value;
  const step = (width - SIDES.left - SIDES.right) / order.length;
  const axes = order.map((at, index) => ({ at, x: SIDES.left + (index + 0.5) * step }));
  const legend = legendPlaces(sweep, width);
  const [top, bottom] = [legend.height + FLAGS_HEIGHT, height - LABELS_HEIGHT - 2];
  const recommendedLate = order.indexOf(sweep.recommended.value ?? -1) > order.length / 2;
  const inks = metricInks(sweep);
  const series = legend.items
    .filter(({ key }) => !off.value.includes(key))
    .map(({ key }) => {
      const values = order.map((at) => sweep.iterations[at].metrics[key]);
      const [low = 0, high = 0] = extent(values, (value) => value);
      return { key, values, y: scaleLinear([low, high], [bottom - 5, top + 4]) };
    });
  const scaled = series.length === 1 ? series[0] : series.find(({ key }) => key === stressed.value);
  return (
    <>
      <svg width={width} height={height} class="metrics" aria-label="Lines">
        <Marks sweep={sweep} axes={axes} step={step} top={top} bottom={bottom} width={width} />
        {scaled ? (
          <Axis scale={scaled.y} side="left" at={SIDES.left + 2} format={compact} />
        ) : (
          <g text-anchor="end" transform={`translate(${SIDES.left - 6},0)`}>
            <text y={top + 8}>max</text>
            <text y={bottom - 2}>min</text>
          </g>
        )}
        {series.map(({ key, values, y }) => (
          <g class="curves" opacity={scaled && scaled.key !== key ? 0.15 : 1} fill={inks.get(key)}>
            <path
              stroke={inks.get(key)}
              stroke-dasharray={legend.items.find((item) => item.key === key)?.dashes}
              d={
                line<number | null>(
                  (_, index) => axes[index].x,
                  (value) => y(value ?? 0),
                ).defined((value) => value != null)(values) ?? ""
              }
            />
            {axes.length <= MOST_DOTTED &&
              values.map(
                (value, index) =>
                  value != null && <circle cx={axes[index].x} cy={y(value)} r={1.6} />,
              )}
          </g>
        ))}
        <MetricLegend legend={legend} inks={inks} off={off} stressed={stressed} />
        {!fitsBeside(sweep) && (
          <text
            class="axis-title"
            y={top - 4}
            {...(recommendedLate ? { x: 12 } : { x: width - 12, "text-anchor": "end" })}
          >
            {sweep.data.parameter} →
          </text>
        )}
        <SettingLabels sweep={sweep} axes={axes} y={bottom} />
      </svg>
      <Pointer sweep={sweep} axes={axes} step={step} top={top} bottom={bottom} width={width} />
    </>
  );
}

const compact = (value: number) => format(Math.abs(value) >= 1e4 ? ".3~s" : ".4~r")(value);

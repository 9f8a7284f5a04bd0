/** Every metric over the settings, each scaled to its own range. */
import { useSignal } from "@preact/signals";
import { extent } from "d3-array";
import { format } from "d3-format";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { Axis } from "../ui/Axis";
import { Chart, pointer, type Size } from "../ui/Chart";
import { hideTip, showTip } from "../ui/floating";
import { legendPlaces, MetricLegend, metricInks } from "./MetricLegend";
import { axisMenu } from "./menus";
import type { Sweep } from "./model";
import { LABELS_HEIGHT, type Placed, SettingLabels, SIDES } from "./SettingLabels";
import { IterationTip } from "./tips";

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
        <SettingLabels sweep={sweep} axes={axes} y={bottom} />
      </svg>
      <Pointer sweep={sweep} axes={axes} step={step} top={top} bottom={bottom} width={width} />
    </>
  );
}

const compact = (value: number) => format(Math.abs(value) >= 1e4 ? ".3~s" : ".4~r")(value);

interface Frame {
  sweep: Sweep;
  axes: Placed[];
  step: number;
  top: number;
  bottom: number;
  width: number;
}

/** Grid lines, the current iteration, and what was recommended and decided. */
function Marks({ sweep, axes, step, top, bottom, width }: Frame) {
  const xOf = (at?: number) => axes.find((axis) => axis.at === at)?.x;
  const recommended = xOf(sweep.recommended.value);
  const band = Math.min(step, 28);
  const flip = (recommended ?? 0) > width - 110;
  return (
    <>
      <rect
        class="current-band"
        x={(xOf(sweep.current.value) ?? 0) - band / 2}
        y={top}
        width={band}
        height={bottom - top + 17}
        rx={4}
      />
      {axes.map(({ at, x }) => {
        const decision = sweep.decisions.value.get(at)?.kind;
        return (
          <g transform={`translate(${x},0)`}>
            <line
              class={sweep.complete.value.has(at) ? "complete-line" : "gridline"}
              y1={top}
              y2={bottom}
              stroke-dasharray={sweep.hidden.value.has(at) ? "2 3" : undefined}
            />
            {decision && (
              <g class={`decision ${decision}`} transform={`translate(0,${top + 7})`}>
                <circle r={6.5} />
                <path d={decision === "choice" ? "M-3 0l2 2.5 4-5" : "M-2.5-2.5l5 5m0-5-5 5"} />
              </g>
            )}
          </g>
        );
      })}
      {recommended !== undefined && (
        <g class="recommended" transform={`translate(${recommended},${top - 3})`}>
          <path d="M-4-7h8L0 0z" />
          <text x={flip ? -8 : 8} y={-1} text-anchor={flip ? "end" : "start"}>
            recommended
          </text>
        </g>
      )}
    </>
  );
}

/** Hover for values, click to look at an iteration, drag to show only a range. */
function Pointer({ sweep, axes, step, top, bottom, width }: Frame) {
  const dragged = useSignal<[number, number] | null>(null);
  const indexAt = (event: MouseEvent) =>
    Math.max(0, Math.min(axes.length - 1, Math.floor((pointer(event)[0] - SIDES.left) / step)));
  const hovered = axes.findIndex(({ at }) => at === sweep.hoveredAt.value);
  const [first, last] = dragged.value?.toSorted((a, b) => a - b) ?? [hovered, hovered];
  const finish = () => {
    if (!dragged.value) return;
    if (first === last) sweep.lookAt(axes[first].at);
    else sweep.showOnly(axes.slice(first, last + 1).map(({ at }) => at));
    dragged.value = null;
  };
  return (
    <svg
      class="pointer-layer"
      aria-label="Pick a setting"
      width={width}
      height={bottom - top}
      style={{ top: `${top}px` }}
      onPointerDown={(event) => {
        if (event.button) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        dragged.value = [indexAt(event), indexAt(event)];
      }}
      onPointerMove={(event) => {
        const { at } = axes[indexAt(event)];
        if (dragged.value) dragged.value = [dragged.value[0], indexAt(event)];
        sweep.hoveredAt.value = at;
        showTip(event, <IterationTip sweep={sweep} at={at} inks={metricInks(sweep)} />);
      }}
      onPointerUp={finish}
      onPointerLeave={() => {
        sweep.hoveredAt.value = null;
        hideTip();
      }}
      onDblClick={() => sweep.showOnly()}
      onContextMenu={(event) => axisMenu(event, sweep, axes[indexAt(event)].at)}
    >
      {first >= 0 && (
        <rect
          class="hover-band"
          x={SIDES.left + first * step}
          width={(last - first + 1) * step}
          height="100%"
        />
      )}
    </svg>
  );
}

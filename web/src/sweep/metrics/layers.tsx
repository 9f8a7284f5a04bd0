/** What lies under the lines of the metrics, and what lies over them. */
import { useSignal } from "@preact/signals";
import { pointer } from "../../ui/Chart";
import { hideTip, showTip } from "../../ui/floating";
import { axisMenu } from "../menus";
import type { Sweep } from "../model";
import { type Placed, SIDES } from "../SettingLabels";
import { IterationTip } from "../tips";
import { metricInks } from "./MetricLegend";

interface Frame {
  sweep: Sweep;
  axes: Placed[];
  step: number;
  top: number;
  bottom: number;
  width: number;
}

/** Grid lines, the current iteration, and what was recommended and decided. */
export function Marks({ sweep, axes, step, top, bottom, width }: Frame) {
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
export function Pointer({ sweep, axes, step, top, bottom, width }: Frame) {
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

import { clipped } from "../core/format";
import { hideTip, showTip } from "../ui/floating";
import { textWidth } from "../ui/font";
import { axisMenu } from "./menus";
import type { Sweep } from "./model";

/** The room beside the axes, the same in the metrics and the flows so that they line up. */
export const SIDES = { left: 46, right: 10 };
export const LABELS_HEIGHT = 24;

export interface Placed {
  at: number;
  x: number;
}

const LONGEST = 22;

/** Whether the parameter's name fits beside the labels. If not, the chart's key gives it. */
export const fitsBeside = (sweep: Sweep) => textWidth(sweep.data.parameter) < SIDES.left - 16;

/** The labels that fit: the current one, then visible ones if those come first, then the rest. */
function fitting(sweep: Sweep, axes: Placed[], visibleFirst: boolean): Set<number> {
  const rank = (index: number) => {
    const { at } = axes[index];
    if (visibleFirst && sweep.hidden.value.has(at)) return 2;
    return at === sweep.current.value ? 0 : 1;
  };
  const widths = axes.map(({ at }) => textWidth(clipped(sweep.iterations[at].label, LONGEST)));
  const centre = axes.findIndex(({ at }) => at === sweep.current.value);
  const outward = (index: number) => Math.abs(index - centre);
  const taken: number[] = [];
  for (const index of [...axes.keys()].sort(
    (a, b) => rank(a) - rank(b) || outward(a) - outward(b),
  )) {
    const gap = rank(index) === 2 ? 10 : 4;
    const clear = (other: number) =>
      Math.abs(axes[other].x - axes[index].x) >= (widths[other] + widths[index]) / 2 + gap;
    if (taken.every(clear)) taken.push(index);
  }
  return new Set(taken);
}

interface Props {
  sweep: Sweep;
  axes: Placed[];
  y: number;
  /** Whether the labels stand above their axes. */
  above?: boolean;
}

/** A label for each axis, which hides or shows it. An asterisk marks a complete iteration. */
export function SettingLabels({ sweep, axes, y, above = false }: Props) {
  const written = fitting(sweep, axes, above);
  const baseline = above ? 19 : 13;
  return (
    <g class="setting-labels" transform={`translate(0,${y})`} text-anchor="middle">
      <text class="axis-title" x={12} y={baseline} text-anchor="start">
        {fitsBeside(sweep) ? sweep.data.parameter : ""}
      </text>
      {axes.map(({ at, x }, index) => {
        const { title, label } = sweep.iterations[at];
        const [hidden, complete] = [sweep.hidden.value.has(at), sweep.complete.value.has(at)];
        const gaps = [index - 1, index + 1].map((near) => Math.abs((axes[near]?.x ?? -99) - x));
        const width = Math.min(...gaps, 60);
        const state = [
          hidden && "hidden",
          complete && "complete",
          at === sweep.current.value && "current",
        ];
        return (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
          <g
            key={at}
            class={state.filter(Boolean).join(" ")}
            transform={`translate(${x},0)`}
            role="button"
            tabindex={above ? -1 : 0}
            aria-label={title}
            aria-pressed={!hidden}
            onClick={() => sweep.toggle(at)}
            onKeyDown={(event) => ["Enter", " "].includes(event.key) && sweep.toggle(at)}
            onContextMenu={(event) => axisMenu(event, sweep, at)}
            onPointerEnter={(event) =>
              showTip(event, `${title}: click to ${hidden ? "show" : "hide"} its axis`)
            }
            onPointerDown={hideTip}
            onPointerLeave={hideTip}
          >
            <rect x={-width / 2} width={width} height={LABELS_HEIGHT} fill="transparent" />
            {written.has(index) && <text y={baseline}>{clipped(label, LONGEST)}</text>}
            {complete && (!above || !hidden) && (
              <text class="asterisk" y={above ? 12 : 27}>
                *
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

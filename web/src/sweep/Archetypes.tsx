/** The archetype threshold, what it does to the archetypes, and which an iteration has. */

import { max } from "d3-array";
import { scaleLinear, scaleSqrt } from "d3-scale";
import { curveStep, line } from "d3-shape";
import { percent } from "../core/format";
import { colours } from "../core/theme";
import { Axis } from "../ui/Axis";
import { Chart, pointer, type Size } from "../ui/Chart";
import { Empty, Slider } from "../ui/controls";
import { hideTip, showTip } from "../ui/floating";
import { Panel } from "../ui/Panel";
import { Holdings, summary } from "./Holdings";
import type { Sweep } from "./model";
import type { Level } from "./types";

const HINT = `An archetype is a group that recurs: at least as many alike groups as the threshold,
  from any settings. A setting that holds every archetype is complete. Pick a threshold on a
  plateau of the count, where a small change makes no difference.`;

export function Archetypes({ sweep }: { sweep: Sweep }) {
  const [levels, level] = [sweep.need("evidence")?.levels, sweep.level.value];
  const tools = levels && level && (
    <Slider
      label="Threshold"
      min={levels[0].threshold}
      max={levels[levels.length - 1].threshold}
      value={level.threshold}
      shown={`recurs in ${level.threshold} groups or more`}
      onChange={(threshold) => (sweep.threshold.value = threshold)}
    />
  );
  return (
    <Panel title="Archetypes" hint={HINT} tools={tools}>
      {levels && level ? (
        <div class="scroll">
          <Chart label="Archetypes by threshold" height={180}>
            {(size) => <Thresholds sweep={sweep} levels={levels} {...size} />}
          </Chart>
          <Holdings sweep={sweep} level={level} />
        </div>
      ) : (
        <Empty busy>Finding the groups that recur…</Empty>
      )}
    </Panel>
  );
}

function Thresholds({ sweep, levels, width, height }: Size & { sweep: Sweep; levels: Level[] }) {
  const [left, right, top, bottom] = [36, width - 40, 22, height - 34];
  const [first, last] = [levels[0].threshold, levels[levels.length - 1].threshold];
  const x = scaleLinear([first - 0.5, last + 0.5], [left, right]);
  const most = max(levels, (level) => level.count) || 1;
  // The lowest thresholds give so many archetypes that a linear scale would flatten the plateaus.
  const counts = scaleSqrt([0, most], [bottom, top]);
  const countTicks = [...new Set([0, Math.round(most / 9), Math.round((4 * most) / 9), most])];
  const shares = scaleLinear([0, 100], [bottom, top]);
  const curves: [string, string, (level: Level) => number][] = [
    ["Archetypes", colours.value.accent, (level) => counts(level.count)],
    ["Groups in none", colours.value.outgoing, (level) => shares(level.noisePct)],
  ];
  const now = sweep.level.value as Level;
  const point = (event: PointerEvent) => {
    const at = Math.round(x.invert(pointer(event)[0])) - first;
    const level = levels[Math.max(0, Math.min(levels.length - 1, at))];
    if (event.buttons === 1) sweep.threshold.value = level.threshold;
    showTip(event, `Threshold ${level.threshold}: ${summary(level)}`);
  };
  return (
    <svg
      class="pointer-layer"
      aria-label="Pick a threshold"
      width={width}
      height={height}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={hideTip}
    >
      <Axis scale={counts} side="left" at={left} grid={right - left} ticks={countTicks} />
      <Axis
        scale={shares}
        side="right"
        at={right}
        ticks={[0, 100 / 3, 200 / 3, 100]}
        format={(share) => percent(share / 100)}
      />
      <Axis
        scale={x}
        side="bottom"
        at={bottom}
        title="Threshold (groups)"
        ticks={x.ticks(8).filter(Number.isInteger)}
      />
      <line
        class="complete-line"
        x1={x(now.threshold)}
        x2={x(now.threshold)}
        y1={top}
        y2={bottom}
      />
      {curves.map(([title, ink, y], side) => (
        <g class="curves" fill={ink}>
          <text x={side ? width : 0} y={10} text-anchor={side ? "end" : "start"} font-weight={600}>
            {title}
          </text>
          <path
            stroke={ink}
            d={line<Level>((level) => x(level.threshold), y).curve(curveStep)(levels) ?? ""}
          />
          <circle cx={x(now.threshold)} cy={y(now)} r={3.5} />
        </g>
      ))}
    </svg>
  );
}

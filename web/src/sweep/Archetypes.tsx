/** The archetype threshold, what it does to the archetypes, and which an iteration has. */
import { max } from "d3-array";
import { scaleLinear, scaleSqrt } from "d3-scale";
import { curveStep, line } from "d3-shape";
import { counted, percent } from "../core/format";
import { colours } from "../core/theme";
import { Axis } from "../ui/Axis";
import { Chart, pointer, type Size } from "../ui/Chart";
import { Empty, Slider, Swatch } from "../ui/controls";
import { hideTip, showTip } from "../ui/floating";
import { Panel } from "../ui/Panel";
import type { Sweep } from "./model";
import { caption } from "./terms";
import type { Evidence, Group, Level } from "./types";

const HINT = `An archetype is a group that recurs: at least as many alike groups as the threshold,
  from any settings. A setting that holds every archetype is complete. Pick a threshold on a
  plateau of the count, where a small change makes no difference.`;
const MOST_LISTED = 150;

const summary = ({ count, noisePct }: Level) =>
  `${counted(count, "archetype")}; ${percent(noisePct / 100)} of groups are in none`;

export function Archetypes({ sweep }: { sweep: Sweep }) {
  const [levels, level] = [sweep.need<Evidence>("evidence")?.levels, sweep.level.value];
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

function Holdings({ sweep, level }: { sweep: Sweep; level: Level }) {
  const { at, title, groups, count } = sweep.iterations[sweep.current.value];
  const complete = sweep.order.value.filter((each) => sweep.complete.value.has(each));
  const lacks = sweep.lacking.value?.[at] ?? [];
  const archetypeOf = (group: Group) => level.labels[group.pooled];
  const own = groups.slice(0, count).sort((a, b) => archetypeOf(a) - archetypeOf(b));
  // An archetype that is lacking is shown by its group in the nearest iteration.
  const nearest = new Map<number, Group>();
  for (const group of sweep.pool.toSorted((a, b) => Math.abs(b.at - at) - Math.abs(a.at - at))) {
    nearest.set(archetypeOf(group), group);
  }
  const chips = (heading: string, listed: Group[]) =>
    listed.length > 0 && (
      <section class="stack" aria-label={heading}>
        <h3>{heading}</h3>
        <div class="chips" onPointerLeave={() => (sweep.hoveredArchetype.value = null)}>
          {listed.slice(0, MOST_LISTED).map((group) => {
            const archetype = archetypeOf(group);
            return (
              <button
                type="button"
                onPointerEnter={() =>
                  (sweep.hoveredArchetype.value = archetype < 0 ? null : archetype)
                }
                onClick={() => sweep.pick(group)}
              >
                <Swatch colour={level.colours[archetype] ?? sweep.colourOf.value(group)} />
                {archetype >= 0 && <b>A{archetype}</b>} {group.at === at ? "" : "as in "}
                {group.id} <small>{caption(sweep, group, 1)}</small>
              </button>
            );
          })}
          {listed.length > MOST_LISTED && <small>and {listed.length - MOST_LISTED} more</small>}
        </div>
      </section>
    );
  const strays = own.filter((group) => archetypeOf(group) < 0);
  return (
    <>
      <section class="stack">
        <h3>{summary(level)}.</h3>
        <p class="row">
          <span class="muted">{complete.length ? "Complete at" : "No setting is complete."}</span>
          {complete.map((each) => (
            <button type="button" class="link" onClick={() => sweep.lookAt(each)}>
              {sweep.iterations[each].label}
            </button>
          ))}
        </p>
      </section>
      {chips(
        `${title} lacks ${counted(lacks.length, "archetype")}`,
        lacks.map((each) => nearest.get(each) as Group),
      )}
      {chips(
        `${title} has ${counted(level.count - lacks.length, "archetype")}`,
        own.slice(strays.length),
      )}
      {chips(`${counted(strays.length, "group")} in no archetype`, strays)}
    </>
  );
}

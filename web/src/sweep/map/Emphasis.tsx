/** The group map's last three passes: one iteration, the hovered flow, and the click web. */
import { max } from "d3-array";
import { clipped, count } from "../../core/format";
import { textWidth } from "../../ui/font";
import { flowsOf } from "../flows";
import type { Sweep } from "../model";
import { caption, shortId } from "../terms";
import type { Flow, Group } from "../types";
import { archetypeCentres, type Dot, labelSpace } from "./places";

interface Props {
  sweep: Sweep;
  dots: Map<Group, Dot>;
  width: number;
}

export const MOST_LINKS = 12;
const ALL_LABELLED = 60;
const MOST_LABELS = 15;

export function Emphasis({ sweep, dots, width }: Props) {
  const free = labelSpace();
  const label = (x: number, y: number, text: string, kind = "") => {
    const span = textWidth(text) + 3;
    const inside = Math.max(span / 2, Math.min(width - span / 2, x));
    return (
      Math.abs(inside - x) < span &&
      free(inside, y, span) && (
        <text class={`halo ${kind}`} x={inside} y={y + 4}>
          {text}
        </text>
      )
    );
  };
  const named = (group: Group) => {
    const { x, y, r } = dots.get(group) as Dot;
    const text = `${shortId(sweep, group)} ${clipped(caption(sweep, group, 1), 18)}`.trim();
    return label(x, y - r - 8, text) || (group.pooled >= 0 && label(x, y + r + 8, text));
  };
  const ring = (group: Group, kind: string) => {
    const { x, y, r } = dots.get(group) as Dot;
    return <circle class={kind} cx={x} cy={y} r={r} fill={sweep.colourOf.value(group)} />;
  };

  const [picked, flow, hovered] = [
    sweep.picked.value,
    sweep.hoveredFlow.value,
    sweep.hoveredGroup.value,
  ];
  const sides = picked ? ([-1, 1] as const) : [];
  const web = sides.flatMap((side) =>
    flowsOf(sweep, picked as Group, side)
      .slice(0, MOST_LINKS)
      .map((each) => ({
        ...linkOf(dots, each),
        flow: each,
        kind: side < 0 ? "incoming" : "outgoing",
      })),
  );
  const widest = max(web, (link) => link.flow.count) ?? 1;
  const stressed = new Set([
    ...(flow ? [flow.from, flow.to] : []),
    ...[hovered, picked].filter((group) => group !== null),
  ]);
  const column = sweep.iterations[sweep.hoveredAt.value ?? sweep.current.value].groups;
  const archetype = sweep.hoveredArchetype.value;
  const centre = archetype === null ? undefined : archetypeCentres(sweep, dots)[archetype];
  const ends = web.flatMap((link) => [link.flow.from, link.flow.to]);

  // Labels claim their room in this order, the most wanted first.
  const labels = [
    centre && label(centre.x, centre.y - 26, `A${archetype}`),
    [...stressed].map(named),
    web.map(({ middle, flow, kind }) =>
      label(middle[0], middle[1], count(flow.count), `count ${kind}`),
    ),
    [...new Set(picked ? ends : column)]
      .filter((group) => !stressed.has(group))
      .sort((a, b) => b.size - a.size)
      .slice(0, column.length > ALL_LABELLED ? MOST_LABELS : undefined)
      .map(named),
  ];
  return (
    <g text-anchor="middle">
      {column.map((group) =>
        ring(group, column.length > ALL_LABELLED ? "in-column fine" : "in-column"),
      )}
      {centre && <circle class="picked" cx={centre.x} cy={centre.y} r={18} />}
      {flow && <path class="connector" d={linkOf(dots, flow).path} />}
      {web.map(({ path, head, flow, kind }) => (
        <g
          class={`web ${kind}`}
          aria-label={`${flow.from.id} → ${flow.to.id}: ${count(flow.count)}`}
        >
          <path class="line" d={path} stroke-width={1 + (3.5 * flow.count) / widest} />
          <path class="head" d="M0 0l-9-4.5v9z" transform={head} />
        </g>
      ))}
      {[...stressed].map((group) => ring(group, "stressed"))}
      {labels}
    </g>
  );
}

/** An arc from one dot to the rim of another. Dots that nearly coincide get a loop. */
function linkOf(dots: Map<Group, Dot>, flow: Flow) {
  const [from, to] = [dots.get(flow.from), dots.get(flow.to)] as Dot[];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const heading = length ? Math.atan2(to.y - from.y, to.x - from.x) : Math.PI * (from.group.at % 2);
  const [bend, reach] = length < 40 ? [2, 52] : [0.3, length / 3];
  const away = (dot: Dot, angle: number, by: number) => [
    dot.x + by * Math.cos(angle),
    dot.y + by * Math.sin(angle),
  ];
  const arrival = heading + Math.PI + bend;
  const points = [
    [from.x, from.y],
    away(from, heading - bend, reach),
    away(to, arrival, reach),
    away(to, arrival, to.r + 6),
  ];
  const middle = [0, 1].map(
    (axis) => (points[0][axis] + 3 * (points[1][axis] + points[2][axis]) + points[3][axis]) / 8,
  );
  const degrees = ((heading + bend) * 180) / Math.PI;
  return {
    path: `M${points[0]}C${points.slice(1).join(" ")}`,
    head: `translate(${away(to, arrival, to.r)}) rotate(${degrees})`,
    middle,
  };
}

/** Where each axis stands, and where each of its groups stands on it. */
import { extent, max, sum } from "d3-array";
import { radii } from "../attributes";
import type { Sweep } from "../model";
import { type Placed, SIDES } from "../SettingLabels";
import { type Group, NOISE } from "../types";

/** A bar, dot or violin: one group, or the small ones of an iteration folded together. */
export interface Node {
  at: number;
  groups: Group[];
  folded: boolean;
  size: number;
  y: number;
  height: number;
}

export interface Column {
  nodes: Node[];
  nodeOf: Map<Group, Node>;
}

export interface Columns {
  byIteration: Map<number, Column>;
  /** The thickness of a band, for each row in it. */
  perRow: number;
}

const GAPS_SHARE = 0.2;
const LEAST_BAR = 1.5;
const VIOLIN = { least: 14, most: 56, gap: 1 };
const FOLDED_KEEPS = 0.6;
const HIDDEN_STEP = 5;
const HIDDEN_SHARE = 0.1;
const FEW_AXES = 6;
const LABEL_MARGIN = 0.06;

export const isNoise = (node: Node) => node.groups[0].group === NOISE;

/** The groups in the order of the 1D layout; then the folded ones; then noise. */
function nodesOf(sweep: Sweep, at: number, most: number): Node[] {
  const places = sweep.layout(1)?.coordinates;
  const { groups, count } = sweep.iterations[at];
  const bySize = groups.slice(0, count).sort((a, b) => b.size - a.size);
  const keeps = sweep.mode.value === "violins" ? most - 1 : Math.round(most * FOLDED_KEEPS);
  const small = bySize.splice(count > most ? keeps : count);
  bySize.sort((a, b) => (places ? places[a.pooled] - places[b.pooled] : 0) || a.group - b.group);
  const node = (members: Group[], folded = false) => {
    return {
      at,
      groups: members,
      folded,
      size: sum(members, (each) => each.size),
      y: 0,
      height: 0,
    };
  };
  return [
    ...bySize.map((group) => node([group])),
    ...(small.length ? [node(small, true)] : []),
    ...(sweep.showNoise.value ? groups.slice(count).map((noise) => node([noise])) : []),
  ];
}

function spread(nodes: Node[], top: number, bottom: number, widestGap: number) {
  const spare = bottom - top - sum(nodes, (node) => node.height);
  const gap = Math.min(widestGap, spare / Math.max(1, nodes.length - 1));
  let y = top + (spare - gap * (nodes.length - 1)) / 2;
  for (const node of nodes) {
    node.y = y;
    y += node.height + gap;
  }
}

function asBars(_: Sweep, all: Node[][], top: number, bottom: number): number {
  const most = max(all, (nodes) => sum(nodes, (node) => node.size)) || 1;
  const perRow = ((bottom - top) * (1 - GAPS_SHARE)) / most;
  for (const nodes of all) {
    const least = Math.min(LEAST_BAR, ((bottom - top) * GAPS_SHARE) / nodes.length);
    for (const node of nodes) node.height = Math.max(least, node.size * perRow);
    spread(nodes, top, bottom, (bottom - top) * GAPS_SHARE);
  }
  return perRow;
}

/** Violins are all as high, so that their widths compare; the bands still show the sizes. */
function asViolins(_: Sweep, all: Node[][], top: number, bottom: number): number {
  const room = (bottom - top) / (max(all, (nodes) => nodes.length) || 1);
  const height = Math.min(VIOLIN.most, room - VIOLIN.gap);
  const perRow = height / (max(all.flat(), (node) => node.size) || 1);
  for (const nodes of all) {
    for (const node of nodes) {
      node.height = isNoise(node) ? Math.max(2 * LEAST_BAR, node.size * perRow) : height;
    }
    spread(nodes, top, bottom, VIOLIN.most);
  }
  return perRow;
}

function asDots(sweep: Sweep, all: Node[][], top: number, bottom: number): number {
  const places = sweep.layout(1)?.coordinates;
  const [low = 0, high = 0] = extent(places ?? []);
  const largest = all.length > 30 ? 6.5 : 10;
  const radius = radii(sweep, 2, largest);
  const apart = [(node: Node) => node.folded, isNoise].filter((is) => all.flat().some(is));
  const [first, last] = [top + largest, bottom - largest - 16 * apart.length];
  for (const node of all.flat()) {
    const [group, row] = [node.groups[0], apart.findIndex((is) => is(node))];
    const share = places && high > low ? (places[group.pooled] - low) / (high - low) : 0.5;
    node.height = 2 * (row < 0 ? radius(group) : 5);
    node.y = (row < 0 ? first + share * (last - first) : last + 18 * (row + 1)) - node.height / 2;
  }
  return 0;
}

const ARRANGE = { bars: asBars, violins: asViolins, dots: asDots };

export function layColumns(sweep: Sweep, top: number, bottom: number): Columns {
  const mode = sweep.mode.value;
  const fits = mode === "violins" ? Math.floor((bottom - top) / VIOLIN.least) : Infinity;
  // Where the scale cannot depend on which axes show, hiding one leaves the others untouched.
  const steady = mode === "bars" && sweep.showNoise.value;
  const shown = steady ? sweep.order.value : sweep.visible.value;
  const all = shown.map((at) => nodesOf(sweep, at, Math.min(fits, sweep.foldAbove.value)));
  const perRow = ARRANGE[mode](sweep, all, top, bottom);
  const columns = all.map((nodes, index): [number, Column] => {
    const pairs = nodes.flatMap((node) => node.groups.map((group) => [group, node] as const));
    return [shown[index], { nodes, nodeOf: new Map(pairs) }];
  });
  return { byIteration: new Map(columns), perRow };
}

/** Visible axes share the width. Hidden ones stand between them, or huddle at the ends. */
export function placeAxes(sweep: Sweep, width: number): { axes: Placed[]; step: number } {
  const order = sweep.order.value;
  const shown = [...order.keys()].filter((index) => !sweep.hidden.value.has(order[index]));
  const room = width - SIDES.left - SIDES.right;
  const anchors = shown.length ? shown : [...order.keys()];
  const [before, after] = [anchors[0], order.length - 1 - anchors[anchors.length - 1]];
  const huddle = Math.min(HIDDEN_STEP, (room * HIDDEN_SHARE) / (before + after || 1));
  // A few axes have labels beside their groups, which need room at the two ends.
  const margin = anchors.length <= FEW_AXES ? LABEL_MARGIN * room : 0;
  const step = (room - huddle * (before + after) - 2 * margin) / anchors.length;
  let rank = -1;
  const axes = order.map((at, index) => {
    if (anchors[rank + 1] === index) rank++;
    if (rank < 0) return { at, x: SIDES.left + (index + 0.5) * huddle };
    const [last, next] = [anchors[rank], anchors[rank + 1]];
    if (next === undefined && index > last) {
      return { at, x: SIDES.left + room - (order.length - index - 0.5) * huddle };
    }
    // Hidden axes keep to the middle of a gap, clear of wide violins.
    const between = index > last ? 0.5 + 0.3 * ((index - last) / (next - last) - 0.5) : 0;
    return { at, x: SIDES.left + before * huddle + margin + (rank + 0.5 + between) * step };
  });
  return { axes, step };
}

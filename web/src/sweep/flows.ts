/** The flows between any two iterations, and the part of them that some rows take. */

import { computed } from "@preact/signals";
import type { Flows } from "#answers";
import { once } from "../core/once";
import { round, selection } from "../core/state";
import { overlap } from "../core/twins";
import type { Sweep } from "./model";
import type { Flow, Group, Paths } from "./types";

const known = once((_owner: object) => new Map<string, Flow[]>());

function remembered(owner: object, key: string, make: () => Flow[]): Flow[] {
  const store = known(owner);
  if (!store.has(key)) store.set(key, make());
  return store.get(key) as Flow[];
}

function asFlows(
  sweep: Sweep,
  left: number,
  right: number,
  found: ReturnType<typeof overlap> | Flows,
): Flow[] {
  return Array.from(found.count, (count, index) => ({
    from: sweep.group({ at: left, group: found.source[index] }),
    to: sweep.group({ at: right, group: found.target[index] }),
    count,
    kind: "kinds" in found ? found.kinds[index] : undefined,
  }));
}

/** Adds up the weights of the paths by their pair of groups. */
export function countFlows(sweep: Sweep, left: number, right: number, weights: Int32Array) {
  return remembered(weights, `${left} ${right}`, () => {
    const { labels } = sweep.paths.peek() as Paths;
    const found = overlap(labels[left], labels[right], sweep.iterations[right].count, weights);
    return asFlows(sweep, left, right, found);
  });
}

/** Flows between neighbouring settings come with the sweep; the others wait for its paths. */
export function flowsBetween(sweep: Sweep, left: number, right: number): Flow[] {
  if (right === left + 1) {
    return remembered(sweep, `${left}`, () => asFlows(sweep, left, right, sweep.data.flows[left]));
  }
  const paths = sweep.paths.value;
  return paths ? countFlows(sweep, left, right, paths.sizes) : [];
}

/** What kind of change a flow is part of, if the host can say. */
export function kindOf(sweep: Sweep, { from, to, kind }: Flow): string | undefined {
  if (kind) return kind;
  const named = sweep.extra("flows", { left: from.at, right: to.at });
  return named?.kinds?.find(
    (_, index) => named.source[index] === from.group && named.target[index] === to.group,
  );
}

/** A group's flows from the visible iteration before it (-1) or to the one after (1), by size. */
export function flowsOf(sweep: Sweep, group: Group, side: 1 | -1): Flow[] {
  const other = sweep.neighbour(group.at, side);
  if (other === undefined) return [];
  const flows =
    side > 0 ? flowsBetween(sweep, group.at, other) : flowsBetween(sweep, other, group.at);
  return flows
    .filter((flow) => (side > 0 ? flow.from : flow.to) === group)
    .sort((a, b) => b.count - a.count);
}

/** The rows that are followed through the sweep. */
export interface Trace {
  what: string;
  /** How many of them each path has. */
  weights: Int32Array;
  inGroup: Map<Group, number>;
}

function traceOf(sweep: Sweep): Trace | undefined {
  const groups = sweep.picked.value ? [sweep.picked.value] : sweep.marked.value;
  const mask = round.value?.number === sweep.round ? selection.value : null;
  const paths = (groups.length || mask) && sweep.paths.value;
  if (!paths) return undefined;
  const weights = new Int32Array(paths.sizes.length);
  if (groups.length) {
    const wanted = new Set(groups.map(({ group }) => group));
    paths.labels[groups[0].at].forEach((label, path) => {
      if (wanted.has(label)) weights[path] = paths.sizes[path];
    });
  } else if (mask) {
    for (let row = 0; row < mask.length; row++) weights[paths.ofRow[row]] += mask[row];
  }
  const inGroup = new Map<Group, number>();
  for (const { at, count, groups: all } of sweep.iterations) {
    const [labels, sums] = [paths.labels[at], new Int32Array(count + 1)];
    for (let path = 0; path < weights.length; path++) sums[labels[path] + 1] += weights[path];
    for (const group of all) inGroup.set(group, sums[group.group + 1]);
  }
  const what = groups.length
    ? `rows of ${groups.length > 3 ? `${groups.length} groups` : groups.map(({ id }) => id).join(", ")}`
    : "selected rows";
  return { what, weights, inGroup };
}

const traces = once((sweep: Sweep) => computed(() => traceOf(sweep)));

/** The rows of the picked or marked groups, or else the selection. */
export const trace = (sweep: Sweep) => traces(sweep).value;

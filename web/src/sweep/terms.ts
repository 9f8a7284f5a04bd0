/** The words of a group, where the data has texts. */
import { study } from "../core/state";
import type { Sweep } from "./model";
import type { Flow, Group } from "./types";

export type Term = [term: string, weight: number];

interface TopicWeights {
  terms: string[];
  /** For each iteration, a row for each group. */
  weights: Float32Array[];
}

function weightsOf(sweep: Sweep, { at, group }: Group) {
  const hasText = study.value?.rounds.find(({ number }) => number === sweep.round)?.roles.text
    .length;
  const all = hasText && group >= 0 ? sweep.extra<TopicWeights>("topic_weights") : undefined;
  if (!all) return undefined;
  const width = all.terms.length;
  return {
    terms: all.terms,
    weights: all.weights[at].subarray(group * width, (group + 1) * width),
  };
}

function largest(terms: string[], weights: Float32Array, most: number): Term[] {
  const best: Term[] = [];
  weights.forEach((weight, at) => {
    if (weight <= (best[most - 1]?.[1] ?? 0)) return;
    best.push([terms[at], weight]);
    best.sort((a, b) => b[1] - a[1]);
  });
  return best.slice(0, most);
}

export function topTerms(sweep: Sweep, group: Group, most: number): Term[] {
  const found = weightsOf(sweep, group);
  return found ? largest(found.terms, found.weights, most) : [];
}

/** The terms whose weight falls most along a flow, and those whose weight rises most. */
export function termChanges(sweep: Sweep, { from, to }: Flow, most: number) {
  const [before, after] = [weightsOf(sweep, from), weightsOf(sweep, to)];
  if (!before || !after) return undefined;
  const moved = (sign: number) =>
    after.weights.map((weight, at) => sign * (weight - before.weights[at]));
  return {
    lost: largest(before.terms, moved(-1), most).map(([term, fall]): Term => [term, -fall]),
    gained: largest(before.terms, moved(1), most),
  };
}

/** What a group is called besides its id: the analyst's name, or else its first terms. */
export function caption(sweep: Sweep, group: Group, terms = 2): string {
  return (
    sweep.nameOf(group) ||
    topTerms(sweep, group, terms)
      .map(([term]) => term)
      .join(", ")
  );
}

/** A group's id on a chart. Where a setting is a column's name, that is too long to repeat. */
export function shortId(sweep: Sweep, { at, id, group }: Group): string {
  if (typeof sweep.iterations[at].setting !== "string") return id;
  return group < 0 ? "noise" : `${group}`;
}

export const fullName = (sweep: Sweep, group: Group) =>
  `${group.id} ${caption(sweep, group)}`.trim();

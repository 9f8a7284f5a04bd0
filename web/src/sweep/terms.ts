/** The words of a group, where the data has texts. */

import { study } from "../core/state";
import { largest, movedTerms, type Term } from "../core/twins";
import type { Sweep } from "./model";
import type { Flow, Group } from "./types";

function weightsOf(sweep: Sweep, { at, group }: Group) {
  const hasText = study.value?.rounds.find(({ number }) => number === sweep.round)?.roles.text
    .length;
  const all = hasText && group >= 0 ? sweep.extra("topic_weights") : undefined;
  if (!all) return undefined;
  const width = all.terms.length;
  return {
    terms: all.terms,
    weights: all.weights[at].subarray(group * width, (group + 1) * width),
  };
}

export function topTerms(sweep: Sweep, group: Group, most: number): Term[] {
  const found = weightsOf(sweep, group);
  return found ? largest(found.terms, found.weights, most) : [];
}

/** The terms lost and gained along a flow. */
export function termChanges(sweep: Sweep, { from, to }: Flow, most: number) {
  const [before, after] = [weightsOf(sweep, from), weightsOf(sweep, to)];
  return before && after && movedTerms(before.terms, before.weights, after.weights, most);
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

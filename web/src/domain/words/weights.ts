/** The words of a class: by their frequency, by a group's weights, or by how those change. */
import type { TermCounts } from "#answers";
import type { ClassColumn, ClassItem } from "../../core/types";
import { sweepOf } from "../../sweep/model";
import { termChanges, topTerms } from "../../sweep/terms";
import type { Word } from "./layout";

export type Weighting = "frequency" | "weight" | "change";

export interface Cloud {
  words: Word[];
  weighting: Weighting;
  /** What the sizes stand for, in a few words. */
  basis: string;
}

const MOST_WORDS = 40;
/** As a share of the top weight. A fit leaves traces of other topics' words below it. */
const LEAST_WEIGHT = 0.001;

export function frequent(
  { terms, starts, columns, counts }: TermCounts,
  has: (row: number) => boolean,
): Cloud {
  const sums = new Float64Array(terms.length);
  for (let row = 0; row < starts.length - 1; row++) {
    if (!has(row)) continue;
    for (let at = starts[row]; at < starts[row + 1]; at++) sums[columns[at]] += counts[at];
  }
  const used = [...sums.keys()].filter((at) => sums[at]).sort((a, b) => sums[b] - sums[a]);
  const words = used
    .slice(0, MOST_WORDS)
    .map((at) => ({ term: terms[at], text: terms[at], weight: sums[at] }));
  return { words, weighting: "frequency", basis: "by frequency" };
}

/** Undefined for a class with no weights of its own, such as noise. */
export function weighted(
  { origin }: ClassColumn,
  { from, to }: ClassItem,
  changes: boolean,
): Cloud | undefined {
  const sweep = from && sweepOf(origin.round);
  if (!sweep) return undefined;
  if (changes && to) {
    const flow = { from: sweep.group(from), to: sweep.group(to), count: 0 };
    const found = termChanges(sweep, flow, MOST_WORDS);
    if (!found) return undefined;
    const terms = [...found.lost, ...found.gained].sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
    const words = terms
      .slice(0, MOST_WORDS)
      .map(([term, weight]) => ({ term, weight, text: `${weight < 0 ? "−" : "+"}${term}` }));
    return { words, weighting: "change", basis: "by change" };
  }
  // The classes of a transition share one end, so the other end is what tells them apart.
  const group = sweep.group(to && origin.kind !== "to" ? to : from);
  const terms = topTerms(sweep, group, MOST_WORDS);
  const words = terms
    .filter(([, weight]) => weight >= LEAST_WEIGHT * terms[0][1])
    .map(([term, weight]) => ({ term, weight, text: term }));
  return words.length ? { words, weighting: "weight", basis: `weights of ${group.id}` } : undefined;
}

/** Keeps those of the flagged rows that hold the term. */
export function holding({ terms, starts, columns }: TermCounts, term: string, rows: Uint8Array) {
  const column = terms.indexOf(term);
  return rows.map((flag, row) =>
    Number(flag && columns.subarray(starts[row], starts[row + 1]).includes(column)),
  );
}

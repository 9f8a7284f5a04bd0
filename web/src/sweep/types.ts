/** What the answers about a sweep hold. See explorer/answers/. */
import type { GroupRef, Setting } from "../core/types";

export const NOISE = -1;

export type Codes = Int8Array | Int16Array | Int32Array;

export interface Measure {
  key: string;
  title: string;
  better: "higher" | "lower" | null;
  meaning: string;
}

export interface Overlap {
  source: ArrayLike<number>;
  target: ArrayLike<number>;
  count: ArrayLike<number>;
  kinds?: string[];
}

interface IterationData {
  setting: Setting;
  label: string;
  metrics: Record<string, number | null>;
  /** Groups, without noise. */
  count: number;
  /** What imported labels call each group. */
  names: string[] | null;
  /** A value for each group, noise last if there is any. */
  attributes: Record<string, Float64Array>;
}

export interface SweepData {
  method: string;
  methodTitle: string;
  can: { noise: boolean; any_shape: boolean; soft: boolean; terms: boolean };
  parameter: string;
  finished: boolean;
  fixed: Record<string, boolean | number | string | string[] | null>;
  unit: string;
  notes: string[];
  measures: Measure[];
  iterations: IterationData[];
  /** Between each iteration and the next. */
  flows: Overlap[];
}

export interface Group extends GroupRef {
  /** Such as 20:10. */
  id: string;
  size: number;
  /** Position among the groups of all iterations; -1 for noise. */
  pooled: number;
}

export interface Iteration extends IterationData {
  at: number;
  /** Such as "k = 20". */
  title: string;
  /** Noise last, so that `groups.at(NOISE)` is the noise. */
  groups: Group[];
}

export interface Flow {
  from: Group;
  to: Group;
  count: number;
  kind?: string;
}

export interface Layout {
  method: string;
  coordinates: Float32Array;
  trustworthiness: number | null;
  continuity: number | null;
}

/** The archetypes at one threshold. */
export interface Level {
  threshold: number;
  count: number;
  noisePct: number;
  labels: Codes;
  probabilities: Float32Array;
  colours: string[];
}

export interface Evidence {
  threshold: number;
  colours: string[];
  line: Layout;
  levels: Level[];
}

export interface Cells {
  ofRow: Codes;
  sizes: Int32Array;
  /** For each iteration, the group of each cell. */
  labels: Codes[];
}

export interface Similarity {
  order: number[];
  families: number[][];
}

/** A claim of the verdict, and where to check it. */
export interface Sentence {
  text: string;
  view: string;
  settings: Setting[];
  groups: number[];
}

export interface Verdict {
  setting: Setting;
  /** Null where it could not be tested. */
  separated: boolean | null;
  headline: string;
  evidence: Sentence[];
  alternatives: Sentence[];
  rejected: Sentence[];
  nextRound: { method: string; options: Record<string, unknown>; why: Sentence } | null;
  /** The recommended groups, by number. */
  groups: { separation: number | null; bimodal: boolean }[];
  refittable: boolean;
  support: (number | null)[];
  jaccards: (number | null)[];
  /** The iterations that were resampled. */
  resampled: number[];
  /** What a language model wrote from this evidence, if one was asked. */
  account: {
    model: string;
    named: [number, string][];
    phases: Record<string, string>;
    warnings: string[];
  } | null;
}

export interface Resampled {
  jaccard: (number | null)[];
  trust: string[];
  resamples: number;
  rows: number;
  /** For each row, in hundredths; -1 if it was never drawn. */
  consistency: Int8Array;
}

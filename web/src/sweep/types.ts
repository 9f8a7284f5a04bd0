/** A sweep's groups and flows, as the views hold them. */
import type { IterationData } from "#answers";
import type { GroupRef } from "../core/types";

export type {
  Judged as Verdict,
  Layout,
  Measure,
  Paths,
  Sentence,
  SweepData,
  Threshold as Level,
} from "#answers";

export const NOISE = -1;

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

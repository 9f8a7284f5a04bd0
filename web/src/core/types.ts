/** The class column that views share. */
export type { RoundInfo, StudyInfo as Study } from "#answers";

export type Setting = number | string;

/** A group: the position of its iteration, and its number there (-1 for noise). */
export interface GroupRef {
  at: number;
  group: number;
}

export interface ClassItem {
  name: string;
  colour: string;
  count: number;
  noise: boolean;
  /** Position in the 1D layout, to order classes by similarity. */
  order: number;
  /** The group that the rows are in; for a transition, the one that they leave. */
  from?: GroupRef;
  /** For a transition, the group that they enter. */
  to?: GroupRef;
}

export interface ClassColumn {
  title: string;
  /** A position in `items` for each row; -1 for a row in no class. */
  codes: Int32Array;
  items: ClassItem[];
  /** `round` is the sweep that the items' groups belong to. */
  origin: { kind: "iteration" | "from" | "to" | "flow" | "members" | "column"; round: number };
}

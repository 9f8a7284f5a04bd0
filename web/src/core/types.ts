/** What the answers in explorer/answers/study.py hold, and the class column that views share. */

export type Setting = number | string;

interface ColumnInfo {
  name: string;
  kind: "number" | "time" | "category" | "text";
}

/** A role whose column is left out of a report is missing. */
interface Roles {
  id: string | null;
  label: string | null;
  batch: string | null;
  time: string | null;
  text: string[];
  place: string[];
  /** Whether the rows have ids, and not just numbers. */
  named: boolean;
  geographic: boolean;
  shapes: boolean;
}

export interface RoundInfo {
  number: number;
  kind: string;
  title: string;
  detail: string;
  finished: boolean;
  /** Iterations or trials so far. */
  steps: number;
  /** It grows as the round does. */
  revision: number;
  rows: number;
  /** Equal for rounds over the same rows, which then share selection and class column. */
  rowsKey: string;
  roles: Roles;
  columns: ColumnInfo[];
  /** What the features are made from. */
  basis: "columns" | "places" | "matrix" | "expression" | "none";
  /** The maps that came with the data, such as X_umap. */
  embeddings: string[];
}

export interface Study {
  name: string;
  source: string;
  rows: number;
  /** Whether the study is a folder, so that its journal outlives this process. */
  saved: boolean;
  version: string;
  /** How many columns a report leaves out. */
  leftOut: number;
  rounds: RoundInfo[];
}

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

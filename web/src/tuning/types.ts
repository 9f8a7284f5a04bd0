/** What the answers in explorer/answers/tuning.py hold. */

export type Value = boolean | number | string | null;

export interface Measure {
  key: string;
  title: string;
  better: "higher" | "lower" | "near 1";
}

export interface Impact {
  metric: string;
  direction: "up" | "down";
  before: number | null;
  after: number | null;
  confirmed: boolean;
  within_noise: boolean;
}

export interface Diagnosis {
  author: string;
  score_rationale: string;
  overall_assessment: {
    key_strengths: string[];
    key_weaknesses: string[];
    metric_analysis: { metric: string; comment: string }[];
  };
  dendrogram_comparison: { agreement_level: string; key_differences: string[] };
  visual_inspection: { artifacts: string[]; patterns: string[] };
  outlier_forensics: { assessment: string; concerns: string[] };
  recommendations: {
    parameter: string;
    current_value: string;
    suggested_value: string;
    rationale: string;
  }[];
  findings: { kind: string; text: string; labels: string[] }[];
  quotes: { text: string; quoted: number; supported: boolean; measured: number | null }[];
  corrections: string[];
}

export interface Dendrograms {
  leaves: string[];
  /** SciPy linkage matrices, row by row. */
  in_data: Float64Array;
  on_map: Float64Array;
  cophenetic: number | null;
  shared_branches: number | null;
  moved: { leaf: number; beside_in_data: number[]; beside_on_map: number[] }[];
}

export interface Trial {
  index: number;
  method: string;
  params: Record<string, Value>;
  /** The trial that changes and impacts are measured from; null for the baseline. */
  parent: number | null;
  changes: { parameter: string; before: Value; after: Value; rationale: string }[];
  reason: string;
  expected: string;
  impacts: Impact[];
  followUps: { title: string; value: number | null; before: number | null }[];
  metrics: Record<string, number | null>;
  /** Standard errors of the metrics that come from a sample. */
  errors: Record<string, number>;
  composite: number;
  modelScore: number | null;
  score: number;
  /** Both are null where a report leaves the labels out. */
  diagnosis: Diagnosis | null;
  dendrograms: Dendrograms | null;
  notes: string[];
}

export interface Confirmation {
  trial: number;
  seeds: number[];
  real: boolean;
  summary: string;
  metrics: {
    metric: string;
    optimised: boolean;
    baseline: number;
    best: number;
    change: "better" | "worse" | "same";
  }[];
}

export interface History {
  model: string | null;
  server: string | null;
  scoring: "implicit" | "explicit";
  goal: string;
  weights: Record<string, number>;
  dimensions: number;
  labels: { title: string; codes: Int32Array; names: string[] } | null;
  measures: Measure[];
  trials: Trial[];
  failed: { index: number; error: string }[];
  best: number;
  confirmation: Confirmation | null;
  /** Why it stopped; null while it runs, or if it was interrupted. */
  stopped: string | null;
  cutShort: boolean;
  notes: string[];
  usage: string | null;
}

export interface TrialRows {
  reliability: Float32Array;
  lof: Float32Array;
  neighbor_recall: Float32Array;
  dubious: Uint8Array;
}

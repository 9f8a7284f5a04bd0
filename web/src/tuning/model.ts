/** A tuning's history, its final trial, and the two trials that are being compared. */

import { greatest } from "d3-array";
import type { Change, Legend, TrialDetails, TrialSummary, Tuned } from "#answers";
import { answer } from "../core/answers";
import { MISSING } from "../core/format";
import { decisions } from "../core/journal";
import { once } from "../core/once";
import { perRound, round } from "../core/state";
import type { RoundInfo } from "../core/types";
import { categoryClasses } from "../domain/embedding/ColourBy";
import { drawnOf } from "../domain/embedding/RowMap";

export type Value = Change["before"];
export type Trial = Omit<TrialSummary, "score"> & TrialDetails & { score: number | null };
export type Measure = Record<"key" | "title" | "better", string>;
type History = ReturnType<typeof historyOf>;

export interface Tuning extends Omit<History, "round" | "final"> {
  round: RoundInfo;
  baseline: Trial;
  /** The analyst's choice, or else the best. */
  final: Trial;
}

const historyOf = once(({ summary, details, better, ...rest }: Tuned) => ({
  ...summary,
  ...rest,
  trials: summary.trials.map(
    (trial, at): Trial => ({
      ...trial,
      ...details[at],
      // The composite is on another scale, so it cannot stand in for a score that the model owes.
      score: summary.scoring === "implicit" ? trial.model_score : trial.score,
    }),
  ),
  measures: Object.keys(summary.trials[0].metrics).map((key) => ({
    key,
    title: summary.measures[key],
    better: better[key],
  })),
  stopped: rest.cutShort && !summary.problem ? null : summary.stopped,
}));

export type Side = "left" | "right";

export const shownAt = {
  left: perRound<number | null>(null),
  right: perRound<number | null>(null),
};

/** Undefined while it loads, and null until the baseline is in. */
export function tuningOf(of = round.value as RoundInfo): Tuning | null | undefined {
  const tuned = answer("tuning", { round: of.number });
  if (!tuned) return tuned;
  const history = historyOf(tuned);
  const chosen = [...decisions(of.number).values()].find(({ kind }) => kind === "choice")?.setting;
  const final = trialAt(history, chosen) ?? (trialAt(history, history.best) as Trial);
  return { ...history, round: of, baseline: history.trials[0], final };
}

const trialAt = ({ trials }: { trials: Trial[] }, index?: unknown) =>
  trials.find((trial) => trial.index === index);

/** Until the user picks others: the baseline, and the final trial or the newest of a running tuning. */
export function pairOf(tuning: Tuning): Record<Side, Trial> {
  const { baseline, final, trials, stopped } = tuning;
  const rival = final === baseline ? greatest(trials.slice(1), ({ score }) => score) : final;
  return {
    left: trialAt(tuning, shownAt.left().value) ?? baseline,
    right: trialAt(tuning, shownAt.right().value) ?? (stopped ? rival : trials.at(-1)) ?? baseline,
  };
}

export function mapOf({ round }: Tuning, { index }: Trial) {
  const coordinates = answer("trial_map", { round: round.number, trial: index });
  return coordinates && drawnOf(coordinates, round.rows);
}

const classesOf = once((labels: Legend) => categoryClasses(labels.title, labels));

export const labelClasses = (history: Tuning | null | undefined) =>
  history?.labels ? classesOf(history.labels) : undefined;

export const trialName = (trial: Trial) =>
  trial.proposal.parent === null && !trial.index ? "Baseline" : `Trial ${trial.index}`;

export const scoreText = (score: number | null) => score?.toFixed(2) ?? MISSING;

export const metricText = (value?: number | null) => value?.toFixed(3).replace("-", "−") ?? MISSING;

export const valueText = (value: Value) =>
  `${typeof value === "number" ? Number(value.toPrecision(4)) : (value ?? "auto")}`;

export const measureTitle = ({ measures }: Tuning, metric: string) =>
  measures.find(({ key }) => key === metric)?.title ?? metric;

/** What the test on fresh seeds says, which is only ever of the trial that it repeated. */
export function outcomeOf({ confirmation, final, baseline }: Tuning): string {
  if (!confirmation) return "";
  if (confirmation.trial === final.index) return confirmation.summary;
  const tested =
    confirmation.trial === baseline.index ? "the baseline" : `trial ${confirmation.trial}`;
  return final === baseline
    ? `The test on fresh seeds was of ${tested}: ${confirmation.summary}`
    : `${trialName(final)} was not tested on fresh seeds; only ${tested} was.`;
}

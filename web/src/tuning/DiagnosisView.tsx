/** All that was said of the trial shown as B. */

import type { Diagnosis } from "#answers";
import { live } from "../core/answers";
import { number } from "../core/format";
import { job } from "../core/jobs";
import { rowsOf, select } from "../core/state";
import { MapCheck, mapCheckOf } from "../domain/embedding/MapCheck";
import { Checked } from "../ui/Checked";
import { Button, Facts } from "../ui/controls";
import { showDialog } from "../ui/Dialog";
import { ICONS } from "../ui/icons";
import { Panel } from "../ui/Panel";
import { WhatChanged } from "./Changes";
import { FinalForm } from "./forms";
import {
  labelClasses,
  measureTitle,
  metricText,
  pairOf,
  scoreText,
  type Trial,
  type Tuning,
  trialName,
  valueText,
} from "./model";

const CHECKS = "Checks of the model's report";
const BUILT_IN = "built-in";

export function DiagnosisView({ tuning }: { tuning: Tuning }) {
  const trial = pairOf(tuning).right;
  const { diagnosis } = trial;
  const name = trialName(trial);
  // While trials are running, the cores are theirs.
  const check = !job.value && mapCheckOf(tuning.round, tuning.round.number, trial.index);
  const author = diagnosis?.author === BUILT_IN ? "the built-in planner" : diagnosis?.author;
  return (
    <Panel
      title="Diagnosis"
      plain
      footer={
        author && (
          <span>
            Written by {author}. {tuning.usage}
          </span>
        )
      }
    >
      <div class="scroll diagnosis" key={trial.index}>
        <header class="spread">
          <div>
            <h3 class="large row">
              {name} <span class="muted">{trial.title}</span>
              {trial.index === tuning.best && <span class="badge accent">best</span>}
              {trial === tuning.final && <span class="badge good">final</span>}
            </h3>
            <span class="muted">
              Composite <b>{scoreText(trial.composite)}</b>
              {trial.model_score !== null && (
                <>
                  {" "}
                  · Model's score <b>{scoreText(trial.model_score)}</b>
                </>
              )}
            </span>
          </div>
          {live() && trial !== tuning.final && (
            <Button
              icon={ICONS.check}
              onClick={() =>
                showDialog(`Make ${name.toLowerCase()} final`, <FinalForm {...{ tuning, trial }} />)
              }
            >
              Make final
            </Button>
          )}
        </header>
        {trial.set_aside && <p class="callout accent">Set aside. {trial.set_aside}</p>}
        <WhatChanged tuning={tuning} trial={trial} />
        {check && <MapCheck check={check} of={tuning.round} />}
        {diagnosis ? (
          <Report {...{ tuning, trial, diagnosis }} />
        ) : (
          <p class="muted">The diagnosis names labels that this report leaves out.</p>
        )}
        <section class="stack" aria-label="Setting">
          <h3>Setting</h3>
          <Facts
            rows={Object.entries(trial.params).map(([key, value]) => [key, valueText(value)])}
          />
        </section>
        <Sentences tuning={tuning} title="Notes" texts={[...trial.notes, ...tuning.notes]} />
      </div>
    </Panel>
  );
}

function Report({
  tuning,
  trial,
  diagnosis,
}: {
  tuning: Tuning;
  trial: Trial;
  diagnosis: Diagnosis;
}) {
  const {
    overall_assessment: overall,
    visual_inspection: seen,
    outlier_forensics: outliers,
    dendrogram_comparison: trees,
  } = diagnosis;
  const doubts = diagnosis.quotes
    .filter(({ supported }) => !supported)
    .map(
      ({ text, quoted, measured }) =>
        `“${text}” quotes ${quoted}, ${measured === null ? "which was not measured" : `but ${number(measured)} was measured`}.`,
    );
  const sections: [string, string[]][] = [
    [CHECKS, [...doubts, ...diagnosis.corrections]],
    ["Weaknesses", overall.key_weaknesses],
    ["Strengths", overall.key_strengths],
    ["Seen on the map", [...seen.artifacts, ...seen.patterns]],
    [`Dendrograms: ${trees.agreement_level} agreement`, trees.key_differences],
    ["Outliers", [outliers.assessment, ...outliers.concerns]],
  ];
  const said = new Set(sections.flatMap(([, texts]) => texts));
  sections.push(
    ["Also measured", diagnosis.findings.map(({ text }) => text).filter((text) => !said.has(text))],
    [
      "Recommended next",
      diagnosis.recommendations.map(
        (each) => `${each.parameter}: ${each.current_value} → ${each.suggested_value}`,
      ),
    ],
  );
  return (
    <>
      {sections.map(([title, texts]) => (
        <Sentences {...{ tuning, title, texts, diagnosis }} />
      ))}
      <section class="stack" aria-label="Metrics">
        <h3>Metrics</h3>
        <p>
          <Checked text={diagnosis.score_rationale} quotes={diagnosis.quotes} />
        </p>
        {overall.metric_analysis.map(({ metric, comment }) => (
          <div>
            <div class="spread">
              {measureTitle(tuning, metric)}{" "}
              {metric in trial.metrics && <b>{metricText(trial.metrics[metric])}</b>}
            </div>
            <small>
              <Checked text={comment} quotes={diagnosis.quotes} />
            </small>
          </div>
        ))}
      </section>
    </>
  );
}

interface SentencesProps {
  tuning: Tuning;
  title: string;
  texts: string[];
  /** A sentence that is one of its findings links to the rows that it is about. */
  diagnosis?: Diagnosis;
}

function Sentences({ tuning, title, texts, diagnosis }: SentencesProps) {
  const column = labelClasses(tuning);
  const filled = texts.filter(Boolean);
  if (!filled.length) return null;
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      <ul class="bullets">
        {filled.map((text) => {
          const labels = diagnosis?.findings.find((finding) => finding.text === text)?.labels ?? [];
          return (
            <li>
              <Checked text={text} quotes={title === CHECKS ? [] : diagnosis?.quotes} />{" "}
              {column && labels.length > 0 && (
                <button
                  type="button"
                  class="link"
                  onClick={() =>
                    select(rowsOf(column, (at) => labels.includes(column.items[at]?.name)))
                  }
                >
                  Show
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** What a trial changed, why, and whether that did what was expected. */

import type { Impact } from "#answers";
import { Facts } from "../ui/controls";
import { measureTitle, metricText, type Trial, type Tuning, valueText } from "./model";

export const Changes = ({ trial }: { trial: Trial }) => (
  <Facts
    rows={trial.proposal.changes.map(({ parameter, before, after }) => [
      parameter,
      `${valueText(before)} → ${valueText(after)}`,
    ])}
  />
);

function outcomeOf({ confirmed, within_noise }: Impact) {
  if (confirmed) return ["good", "came true"];
  return within_noise ? ["", "within seed noise"] : ["bad", "did not come true"];
}

export function WhatChanged({ tuning, trial }: { tuning: Tuning; trial: Trial }) {
  const { impacts, follow_ups } = trial;
  const { changes, reason, expected_impact: expected } = trial.proposal;
  if (trial.proposal.parent === null) return <p class="muted">{reason}</p>;
  return (
    <>
      <section class="stack" aria-label="What changed">
        <h3>
          What changed{" "}
          <small>
            from {trial.proposal.parent ? `trial ${trial.proposal.parent}` : "the baseline"}
          </small>
        </h3>
        <p>{reason}</p>
        {changes.map(({ parameter, before, after, rationale }) => (
          <div class="card">
            <div class="spread">
              <code>{parameter}</code>
              <span>
                <span class="muted">{valueText(before)} →</span> <b>{valueText(after)}</b>
              </span>
            </div>
            {rationale && !reason.includes(rationale) && <small>{rationale}</small>}
          </div>
        ))}
      </section>
      <section class="stack" aria-label="Expected impact">
        <h3>Expected impact</h3>
        <p>{expected || (!impacts.length && "None was stated.")}</p>
        {impacts.map((impact) => {
          const [tone, text] = outcomeOf(impact);
          return (
            <div class="card spread">
              <span>
                {measureTitle(tuning, impact.metric)} {impact.direction}:{" "}
                <span class="muted">{metricText(impact.before)} →</span>{" "}
                <b>{metricText(impact.after)}</b>
              </span>
              <span class={`badge ${tone}`}>{text}</span>
            </div>
          );
        })}
        {follow_ups.length > 0 && (
          <Facts
            rows={follow_ups.map(({ title, before, value }) => [
              title,
              [before, value].every(Number.isInteger)
                ? `${before} → ${value}`
                : `${metricText(before)} → ${metricText(value)}`,
            ])}
          />
        )}
      </section>
    </>
  );
}

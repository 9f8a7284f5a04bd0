/** What a trial changed, why, and whether that did what was expected. */
import { Facts } from "../ui/controls";
import { measureTitle, metricText, type Tuning, valueText } from "./model";
import type { Impact, Trial } from "./types";

export const Changes = ({ trial }: { trial: Trial }) => (
  <Facts
    rows={trial.changes.map(({ parameter, before, after }) => [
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
  const { changes, reason, expected, impacts, followUps } = trial;
  if (trial.parent === null) return <p class="muted">{reason}</p>;
  return (
    <>
      <section class="stack" aria-label="What changed">
        <h3>
          What changed <small>from {trial.parent ? `trial ${trial.parent}` : "the baseline"}</small>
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
        {followUps.length > 0 && (
          <Facts
            rows={followUps.map(({ title, before, value }) => [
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

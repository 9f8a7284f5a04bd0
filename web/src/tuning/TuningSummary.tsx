/** A tuning in brief: what was gained, the maps before and after, and where the final one misleads. */

import type { Confirmation } from "#answers";
import { counted } from "../core/format";
import { Caption } from "../domain/Beside";
import { MapCheck, mapCheckOf } from "../domain/embedding/MapCheck";
import { Chart } from "../ui/Chart";
import { Empty } from "../ui/controls";
import { Panel } from "../ui/Panel";
import {
  labelClasses,
  mapOf,
  measureTitle,
  metricText,
  outcomeOf,
  scoreText,
  type Tuning,
  trialName,
  valueText,
} from "./model";
import { StillMap } from "./StillMap";
import { Trade } from "./Trade";

const MOST_CAVEATS = 5;
const TONES = { better: "good", worse: "bad", same: "" };

function headlineOf({ baseline, final, best, trials, objective, scoring, confirmation }: Tuning) {
  if (scoring === "explicit" && confirmation?.trial === final.index && confirmation.headline)
    return confirmation.headline;
  const score = scoring === "implicit" ? "the model's score" : `the ${objective} composite`;
  const reason =
    final.index === best ? `the best of ${counted(trials.length, "trial")}` : "your choice";
  if (final.score === null) return `${trialName(final)} is final, but the model gave it no score.`;
  if (final === baseline)
    return `The baseline stands as ${reason}, with ${scoreText(final.score)} out of 10 on ${score}.`;
  return `Trial ${final.index} is ${reason}: ${scoreText(final.score)} out of 10 on ${score}, against the baseline's ${scoreText(baseline.score)}.`;
}

export function TuningSummary({ tuning }: { tuning: Tuning }) {
  const { baseline, final, confirmation } = tuning;
  const changed = Object.entries(final.params).filter(
    ([name, value]) => value !== baseline.params[name],
  );
  const check = mapCheckOf(tuning.round, tuning.round.number, final.index);
  const caveats = final.diagnosis?.findings.slice(0, MOST_CAVEATS) ?? [];
  return (
    <>
      <div
        class={`callout stack ${confirmation?.real && confirmation.trial === final.index ? "good" : "accent"}`}
      >
        <p class="large">{headlineOf(tuning)}</p>
        <p>
          {outcomeOf(tuning)} {tuning.stopped ?? "The tuning is unfinished."}
        </p>
        {changed.length > 0 && (
          <p class="row">
            {final.title} with
            {changed.map(([name, value]) => (
              <code>
                {name} = {valueText(value)}
              </code>
            ))}
          </p>
        )}
      </div>
      <Panel title="Before and after" class="before-after">
        <div class="panes">
          {[baseline, final].map((trial, at) => {
            const [points, title] = [mapOf(tuning, trial), at ? "After" : "Before"];
            if (!points) return <Empty busy />;
            return (
              <Chart label={`${title}: ${trialName(trial)}`}>
                {(size) => (
                  <>
                    <StillMap named points={points} size={size} column={labelClasses(tuning)} />
                    <svg {...size} aria-label="Caption">
                      <Caption>
                        {title}
                        <tspan dx={8}>
                          {trialName(trial)}, score {scoreText(trial.score)}
                        </tspan>
                      </Caption>
                    </svg>
                  </>
                )}
              </Chart>
            );
          })}
        </div>
      </Panel>
      <Trade tuning={tuning} />
      {check && <MapCheck check={check} of={tuning.round} />}
      <div class="fields">
        {confirmation &&
          confirmation.trial !== baseline.index &&
          [baseline.index, confirmation.trial].includes(final.index) && (
            <Comparison {...{ tuning, confirmation }} />
          )}
        {caveats.length > 0 && (
          <div class="stack">
            <h3>What to know when reading the final map</h3>
            <ul class="bullets">
              {caveats.map(({ text }) => (
                <li>{text}</li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </>
  );
}

function Comparison({ tuning, confirmation }: { tuning: Tuning; confirmation: Confirmation }) {
  return (
    <table class="comparison">
      <thead>
        <tr>
          <th>Mean of {counted(confirmation.seeds.length, "fresh seed")}</th>
          <th>Baseline</th>
          <th>Trial {confirmation.trial}</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {confirmation.metrics.map(({ metric, optimised, baseline, best, change }) => (
          <tr>
            <td>
              {measureTitle(tuning, metric)} {!optimised && <small>not in the score</small>}
            </td>
            <td>{metricText(baseline)}</td>
            <td>{metricText(best)}</td>
            <td>
              <span class={`badge ${TONES[change]}`}>{change}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

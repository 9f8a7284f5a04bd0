/** The best trial for each thing that a map is read for, side by side, with what it costs. */

import { Chart } from "../ui/Chart";
import { Empty } from "../ui/controls";
import { Panel } from "../ui/Panel";
import { labelClasses, mapOf, measureTitle, metricText, type Tuning, trialName } from "./model";
import { StillMap } from "./StillMap";

const HINT =
  "Each map is the best by the metric in bold, on the tuning's own seed. To use one, explore " +
  "this round and make that trial final.";

export function Trade({ tuning }: { tuning: Tuning }) {
  const { trade, trials, final } = tuning;
  if (trade.every(({ trial }) => trial === final.index)) return null;
  return (
    <Panel title="The trade" class="trade" hint={HINT}>
      <div class="panes">
        {trade.map(({ purpose, metric, trial: index }) => {
          const trial = trials.find((each) => each.index === index) ?? final;
          const [points, title] = [mapOf(tuning, trial), `Best for ${purpose}`];
          return (
            <section aria-label={title}>
              <h3 class="row">
                {title}: {trialName(trial)}
                {trial === final && <span class="badge good">final</span>}
              </h3>
              {points ? (
                <Chart label={`${title}: ${trialName(trial)}`}>
                  {(size) => <StillMap {...{ points, size }} column={labelClasses(tuning)} />}
                </Chart>
              ) : (
                <Empty busy />
              )}
              <p>
                {trade.map((each) => {
                  const Type = each.metric === metric ? "b" : "span";
                  return (
                    <Type>
                      {measureTitle(tuning, each.metric)} {metricText(trial.metrics[each.metric])}
                    </Type>
                  );
                })}
              </p>
              <small>{trial.set_aside && `Set aside. ${trial.set_aside}`}</small>
            </section>
          );
        })}
      </div>
    </Panel>
  );
}

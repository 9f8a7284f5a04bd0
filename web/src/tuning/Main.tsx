import type { ComponentType, RenderableProps } from "preact";
import { job } from "../core/jobs";
import type { RoundInfo } from "../core/types";
import { Chart } from "../ui/Chart";
import { Empty } from "../ui/controls";
import { Panel } from "../ui/Panel";
import { Maps } from "./Maps";
import { outcomeOf, pairOf, shownAt, type Tuning, tuningOf } from "./model";
import { Timeline } from "./Timeline";
import { Trajectory } from "./Trajectory";

const HINT =
  "The composite is a weighted sum of the metrics in dark type. Where a model scored the maps " +
  "too, the gap between its score and the composite is shaded. Each metric shows its value for " +
  "B, and a dotted line at its value for A. Arrows point to better.";

/** The view, once the tuning is loaded and has a trial. */
export const withTuning =
  (View: ComponentType<{ tuning: Tuning }>) =>
  ({ round }: RenderableProps<{ round?: RoundInfo }>) => {
    const tuning = tuningOf(round);
    if (tuning) return <View tuning={tuning} />;
    if (tuning === undefined || job.value) return <Empty busy />;
    return <Empty>No trial has finished. Run the same command again to resume this tuning.</Empty>;
  };

export function Main({ tuning }: { tuning: Tuning }) {
  const outcome = outcomeOf(tuning);
  const footer = (tuning.stopped || outcome) && (
    <span>
      {tuning.stopped} {outcome}
    </span>
  );
  return (
    <>
      <Timeline tuning={tuning} />
      <Maps tuning={tuning} />
      <Panel title="Scores and metrics" class="trial-scores" hint={HINT} footer={footer}>
        <Chart label="Scores and metrics over the trials">
          {(size) => (
            <Trajectory
              {...{ size, tuning }}
              pair={pairOf(tuning)}
              onPick={({ index }, side) => (shownAt[side]().value = index)}
            />
          )}
        </Chart>
      </Panel>
    </>
  );
}

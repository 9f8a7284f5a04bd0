/** A sweep's part of the summary: what was found, and the two charts that show it. */
import type { RoundInfo } from "../core/types";
import { Empty } from "../ui/controls";
import { Guard, Panel } from "../ui/Panel";
import { fixedParameters, Notes } from "./DataCheck";
import { FlowPanel } from "./flow/FlowPanel";
import { METRICS_HINT } from "./Main";
import { Metrics } from "./metrics/Metrics";
import { sweepOf } from "./model";
import { VerdictText } from "./verdict/Verdict";

export function SweepSummary({ round }: { round: RoundInfo }) {
  if (!round.steps) return <p class="card">No setting of this round has finished.</p>;
  const sweep = sweepOf(round.number);
  if (!sweep) return <Empty busy />;
  const fixed = fixedParameters(sweep).map((pair) => pair.join(" = "));
  return (
    <>
      <Guard>
        <VerdictText sweep={sweep} />
      </Guard>
      <div class="summary-charts">
        <Panel
          title="Metrics"
          class={`metrics-panel ${sweep.data.can.terms ? "topics" : ""}`}
          hint={METRICS_HINT}
        >
          <Metrics sweep={sweep} />
        </Panel>
        <FlowPanel sweep={sweep} />
      </div>
      <section class="stack">
        <h3>What was done</h3>
        <Notes sweep={sweep} />
        {fixed.length > 0 && <small>Fixed: {fixed.join("; ")}.</small>}
      </section>
    </>
  );
}

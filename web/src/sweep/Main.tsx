import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { working } from "../core/jobs";
import { round } from "../core/state";
import { Button, Empty } from "../ui/controls";
import { ICONS } from "../ui/icons";
import { FrameButtons, Panel } from "../ui/Panel";
import { DecideButtons, SettingPicker } from "./Decide";
import { FlowPanel } from "./flow/FlowPanel";
import { Metrics } from "./metrics/Metrics";
import { type Sweep, sweep } from "./model";

export const METRICS_HINT = `Each line is one measure of quality, stretched to its own range; hover
  for real values. Warm lines are better high, cool lines better low. A dark line with an asterisk
  is a complete setting: it holds every recurring group. Click to look at a setting, drag to show
  only a range, and double-click to show all.`;

/** Whether the metrics have given their room to the flows. */
export const metricsFolded = signal(false);

/** Gives a view the current sweep, once there is one. */
export function withSweep(View: ComponentType<{ sweep: Sweep }>): ComponentType {
  return function WithSweep() {
    if (sweep.value) return <View sweep={sweep.value} />;
    const busy = Boolean(round.value?.steps) || working.value;
    return (
      <div class="panel">
        <Empty busy={busy}>{busy ? undefined : "No setting of this round has finished."}</Empty>
      </div>
    );
  };
}

export function Main({ sweep }: { sweep: Sweep }) {
  const folded = metricsFolded.value;
  const fold = (
    <Button
      icon={folded ? ICONS.down : ICONS.up}
      label={folded ? "Show the metrics" : "Fold the metrics away"}
      onClick={() => (metricsFolded.value = !folded)}
    />
  );
  return (
    <>
      <FrameButtons.Provider value={fold}>
        <Panel
          title="Metrics"
          class={`metrics-panel ${sweep.data.can.terms ? "topics" : ""} ${folded ? "folded" : ""}`}
          hint={METRICS_HINT}
          plain={folded}
          tools={<Tools sweep={sweep} />}
        >
          {!folded && <Metrics sweep={sweep} />}
        </Panel>
      </FrameButtons.Provider>
      <FlowPanel sweep={sweep} />
    </>
  );
}

function Tools({ sweep }: { sweep: Sweep }) {
  return (
    <>
      <SettingPicker sweep={sweep} />
      <DecideButtons sweep={sweep} at={sweep.current.value} />
    </>
  );
}

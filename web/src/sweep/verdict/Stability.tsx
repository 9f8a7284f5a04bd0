/** Whether groups come back under resampling, how well they are separated, and the ranking. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { counted, number } from "../../core/format";
import { colours } from "../../core/theme";
import { Button, Empty } from "../../ui/controls";
import { Guard, Panel } from "../../ui/Panel";
import type { Sweep } from "../model";
import type { Verdict } from "../types";
import { rounded } from "./Figures";
import { GroupBars } from "./GroupBars";
import { StepChart } from "./StepChart";
import { WaitingForVerdict } from "./Waiting";

const HINT = `Each setting is refitted on subsamples of the rows. A group's Jaccard is its overlap
  with its best match in a refit: from 0.75 it is stable, and below 0.6 not to be trusted. Support
  weighs how well a setting matches the dense regions of the data with what the sweep itself shows.`;

export function Stability({ sweep }: { sweep: Sweep }) {
  const verdict = sweep.verdict.value;
  return (
    <Panel title="Stability" hint={HINT}>
      <div class="scroll">
        {verdict ? (
          <>
            <section class="stack">
              <h3>How the settings rank</h3>
              <Support sweep={sweep} verdict={verdict} />
            </section>
            <Guard key={sweep.current.value}>
              <Jaccards sweep={sweep} verdict={verdict} />
            </Guard>
            <Guard key={`gaps ${sweep.current.value}`}>
              <Separation sweep={sweep} verdict={verdict} />
            </Guard>
          </>
        ) : (
          <WaitingForVerdict sweep={sweep} />
        )}
      </div>
    </Panel>
  );
}

interface Props {
  sweep: Sweep;
  verdict: Verdict;
}

function Support({ sweep, verdict: { support, jaccards } }: Props) {
  const { accent, noise } = colours.value;
  const keys = [
    { name: "support from the sweep", colour: noise },
    { name: "mean Jaccard, where resampled", colour: accent },
  ];
  return (
    <StepChart
      sweep={sweep}
      label="How the settings rank"
      keys={keys}
      most={1}
      column={(at, width, y) => {
        const [top, jaccard] = [y(Math.max(0, support[at] ?? 0)), jaccards[at]];
        return (
          <>
            <rect x={-width / 2} width={width} y={top} height={y(0) - top} fill={noise} />
            {jaccard !== null && <circle cy={y(jaccard)} r={3.5} fill={accent} />}
          </>
        );
      }}
      tip={(at) =>
        `${sweep.iterations[at].title}: support ${number(support[at])}, mean Jaccard ${number(jaccards[at])}`
      }
    />
  );
}

function Jaccards({ sweep, verdict }: Props) {
  const { at, title, groups } = sweep.iterations[sweep.current.value];
  const asked = useSignal(false);
  if (!verdict.refittable)
    return <p class="card">Imported labels cannot be refitted on subsamples.</p>;
  if (!verdict.resampled.includes(at) && !asked.value) {
    return (
      <div class="card stack">
        <p>{title} was not among the candidates that were resampled.</p>
        <div class="row">
          {verdict.resampled.map((each) => (
            <Button onClick={() => sweep.lookAt(each)}>{sweep.iterations[each].title}</Button>
          ))}
          {sweep.offers("stability", { at }) && (
            <Button kind="primary" onClick={() => (asked.value = true)}>
              Resample {title}
            </Button>
          )}
        </div>
      </div>
    );
  }
  const mean = verdict.jaccards[at];
  const found = sweep.need("stability", { at });
  if (!found) return <Empty busy>Refitting {title} on subsamples…</Empty>;
  return (
    <section class="stack" aria-label="Under resampling">
      <h3 class="spread">
        {title} under resampling
        <small>
          {counted(found.resamples, "refit")} on {counted(found.rows, "row")}
        </small>
      </h3>
      {mean !== null && at in verdict.stable && (
        <p>
          {verdict.stable[at]} of {counted(found.jaccard.length, "group")} stable, with{" "}
          {rounded(mean)} overlap on average.
        </p>
      )}
      <GroupBars
        sweep={sweep}
        title="Jaccard with the best match in a refit"
        ticks={[0, 0.6, 0.75, 0.85]}
        rows={found.jaccard.map((value, group) => [groups[group], value, found.trust[group]])}
      />
    </section>
  );
}

function Separation({ sweep, verdict }: Props) {
  const at = sweep.current.value;
  const gaps = sweep.offers("separation", { at }) ? sweep.need("separation", { at }) : undefined;
  const { title, groups } = sweep.iterations[at];
  const [section, guidance] = [useRef<HTMLElement>(null), sweep.guidance.value];
  const loaded = verdict.resampled.includes(at) && sweep.extra("stability", { at });
  useEffect(() => {
    const sought = typeof guidance === "object" && guidance?.view === "separation";
    if (sought) section.current?.scrollIntoView({ block: "nearest" });
  }, [guidance, loaded, gaps]);
  const tested = Object.entries(gaps ?? {});
  if (!tested.length) return null;
  const dense = sweep.data.can.any_shape;
  const bimodal = (group: number) =>
    at === sweep.recommended.value && verdict.summary.groups[group].bimodal;
  return (
    <section class="stack" aria-label="Separation" ref={section}>
      <h3>Separation at {title}</h3>
      {!dense && (
        <p>
          {tested.filter(([, { clear }]) => clear).length} of {counted(tested.length, "group")} with
          a clear gap on all sides.
        </p>
      )}
      <GroupBars
        sweep={sweep}
        title={
          dense
            ? "DBCV (0: no gap around the group, 1: a wide one)"
            : "How far the rows thin out towards the nearest group"
        }
        ticks={[0, 0.5, 1]}
        format={dense ? undefined : rounded}
        rows={tested.map(([group, { depth, clear }]) => [
          groups[+group],
          depth,
          [bimodal(+group) && "bimodal", !clear && "no clear gap"].filter(Boolean).join(", "),
        ])}
      />
    </section>
  );
}

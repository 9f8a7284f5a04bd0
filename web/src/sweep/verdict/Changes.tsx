/** What happens to the groups between the current axis and its visible neighbours, by name. */

import { batch } from "@preact/signals";
import { groups as grouped } from "d3-array";
import type { GroupChange as Change } from "#answers";
import { counted } from "../../core/format";
import { select } from "../../core/state";
import { Empty } from "../../ui/controls";
import { Guard, Panel } from "../../ui/Panel";
import { rowsOfChange } from "../classes";
import type { Sweep } from "../model";
import { caption } from "../terms";
import { GroupName } from "../tips";
import type { Group } from "../types";
import { Figures, rounded } from "./Figures";
import { KINDS, Turnover } from "./Turnover";

const HINT = `Every change between the current setting and the axes beside it. A clean split suggests
  a real subgroup. A wastebasket is a new group that skims many others, and is rarely real. Click a
  change to select its rows and follow them in the flows.`;
const MOST_CHANGES = 12;
const MOST_NAMED = 4;

const toneOf = (kind: string) => KINDS[kind]?.tone ?? "";

export function Changes({ sweep }: { sweep: Sweep }) {
  // A hidden axis is not on show, so its nearest visible neighbour stands in for it.
  const current = sweep.current.value;
  const at = sweep.hidden.value.has(current)
    ? (sweep.neighbour(current, 1) ?? sweep.neighbour(current, -1) ?? current)
    : current;
  const steps = [
    [sweep.neighbour(at, -1), at],
    [at, sweep.neighbour(at, 1)],
  ].filter((ends): ends is number[] => !ends.includes(undefined));
  return (
    <Panel title="Changes" hint={HINT}>
      <div class="scroll">
        {!sweep.hidden.value.size && <Turnover sweep={sweep} />}
        {steps.map(([left, right]) => (
          <Guard key={`${left} ${right}`}>
            <Step sweep={sweep} left={left} right={right} />
          </Guard>
        ))}
        {steps.length > 0 && <Figures sweep={sweep} positions={[...new Set(steps.flat())]} />}
        {!steps.length && <Empty>Show a second axis to see what changes.</Empty>}
      </div>
    </Panel>
  );
}

function Step({ sweep, left, right }: { sweep: Sweep; left: number; right: number }) {
  const title = `${sweep.iterations[left].title} → ${sweep.iterations[right].label}`;
  if (!sweep.offers("changes", { left, right })) {
    return (
      <p class="card">{title}: this report names the changes between neighbouring settings only.</p>
    );
  }
  const changes = sweep.need("changes", { left, right });
  if (!changes) return <Empty busy />;
  const step = sweep.data.finished ? sweep.extra("step", { left, right }) : undefined;
  const events = changes.filter(({ kind }) => kind !== "persists");
  const ends = (at: number, numbers: number[]) =>
    numbers.map((group) => sweep.group({ at, group }));
  const names = (all: Group[]) => (
    <>
      {all.slice(0, MOST_NAMED).map((group) => (
        <span>
          <GroupName sweep={sweep} group={group} />{" "}
          {all.length < 3 && !sweep.nameOf(group) && <small>{caption(sweep, group, 1)}</small>}
        </span>
      ))}
      {all.length > MOST_NAMED && <small>and {all.length - MOST_NAMED} more</small>}
    </>
  );
  const paths = sweep.paths.value;
  const mark = ({ sources, targets }: Change) =>
    batch(() => {
      const fromLeft = sources.length <= targets.length && sources[0] >= 0;
      sweep.pick(null);
      if (paths) select(rowsOfChange(paths, left, right, sources, targets));
      sweep.marked.value = fromLeft ? ends(left, sources) : ends(right, targets);
      for (const at of [left, right]) if (sweep.hidden.value.has(at)) sweep.toggle(at);
    });
  return (
    <section class="stack" aria-label={title}>
      <h3 class="row">
        <span class="grow">{title}</span>
        {grouped(changes, ({ kind }) => kind).map(([kind, all]) => (
          <span class={`badge ${toneOf(kind)}`}>
            {kind}: {all.length}
          </span>
        ))}
      </h3>
      {step && <small>Agreement of the two (ARI): {step.ari.toFixed(2)}</small>}
      {!events.length && <p class="muted">Every group persists.</p>}
      {events.slice(0, MOST_CHANGES).map((change, at) => (
        <button type="button" class="card stack" onClick={() => mark(change)}>
          <span class="spread">
            <span class={`badge ${toneOf(change.kind)}`}>{change.kind}</span>
            <small>{counted(change.rows, "row")}</small>
          </span>
          <span class="row">
            {names(ends(left, change.sources))} → {names(ends(right, change.targets))}
          </span>
          {change.drivers.length > 0 && (
            <small>The parts differ most in: {change.drivers.join(", ")}</small>
          )}
          {step?.gaps[at] && (
            <small>
              {step.gaps[at].clear
                ? `Between the two largest parts, the rows thin out by ${rounded(step.gaps[at].depth)}.`
                : "There is no clear gap between the two largest parts."}
            </small>
          )}
        </button>
      ))}
      {events.length > MOST_CHANGES && (
        <small>and {counted(events.length - MOST_CHANGES, "smaller change")}</small>
      )}
    </section>
  );
}

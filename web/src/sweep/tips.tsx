/** What the tooltips of a sweep say. */

import { format } from "d3-format";
import { count, counted, number, percent } from "../core/format";
import type { Term } from "../core/twins";
import { Facts, Swatch } from "../ui/controls";
import { archetypeText, measuresOf } from "./attributes";
import { kindOf, trace } from "./flows";
import type { Sweep } from "./model";
import { termChanges, topTerms } from "./terms";
import { type Flow, type Group, NOISE } from "./types";

const TERMS = 8;
const LACKING_SHOWN = 12;

export function GroupName({ sweep, group }: { sweep: Sweep; group: Group }) {
  return (
    <span class="group-name">
      <Swatch colour={sweep.colourOf.value(group)} />
      {`${group.id} ${sweep.nameOf(group)}`.trim()}
    </span>
  );
}

function Terms({ title, terms, signed }: { title: string; terms: Term[]; signed?: boolean }) {
  return (
    <div class={`terms ${title.toLowerCase()}`}>
      <h4>{title}</h4>
      <Facts
        rows={terms.map(([term, weight]) => [term, format(signed ? "+.3f" : ".3f")(weight)])}
      />
    </div>
  );
}

export function GroupTip({ sweep, group }: { sweep: Sweep; group: Group }) {
  const terms = topTerms(sweep, group, TERMS);
  const traced = trace(sweep);
  const rows = [
    ["Rows", `${count(group.size)} (${percent(group.size / sweep.rows)})`],
    ...(traced && group !== sweep.picked.value
      ? [[`Of them, ${traced.what}`, count(traced.inGroup.get(group) ?? 0)]]
      : []),
    ...(group.group === NOISE ? [] : measuresOf(sweep, group)),
  ] as [string, string][];
  return (
    <>
      <h3 class="row">
        <GroupName sweep={sweep} group={group} /> <small>{archetypeText(sweep, group)}</small>
      </h3>
      <div class="columns">
        <Facts rows={rows} />
        {terms.length > 0 && <Terms title="Top terms" terms={terms} />}
      </div>
    </>
  );
}

export function FlowTip({ sweep, flow }: { sweep: Sweep; flow: Flow }) {
  const { from, to, count: shared } = flow;
  const [kind, changes] = [kindOf(sweep, flow), termChanges(sweep, flow, TERMS)];
  const part = (title: string, rows: number, note: string) => (
    <div class={title.toLowerCase()}>
      <h4>{title}</h4>
      {counted(rows, "row")}
      <small>{note}</small>
    </div>
  );
  return (
    <>
      <h3 class="row">
        <GroupName sweep={sweep} group={from} /> → <GroupName sweep={sweep} group={to} />
        <span>· {counted(shared, "row")}</span>
        {kind && <span class="badge">{kind}</span>}
      </h3>
      <div class="four-columns">
        {part("From", from.size, `${percent(shared / from.size)} in this band`)}
        {part("Lost", from.size - shared, "go elsewhere")}
        {part("Gained", to.size - shared, "from elsewhere")}
        {part("To", to.size, `${percent(shared / to.size)} in this band`)}
        {changes && (
          <>
            <Terms title="From" terms={topTerms(sweep, from, TERMS)} />
            <Terms title="Lost" terms={changes.lost} signed />
            <Terms title="Gained" terms={changes.gained} signed />
            <Terms title="To" terms={topTerms(sweep, to, TERMS)} />
          </>
        )}
      </div>
    </>
  );
}

/** Whether an iteration is complete, and if not, which archetypes it lacks. */
function Completeness({ sweep, at }: { sweep: Sweep; at: number }) {
  const [lacks, level] = [sweep.lacking.value?.[at], sweep.level.value];
  if (!lacks || !level) return null;
  if (!lacks.length) return <p>* Complete: holds all {counted(level.count, "archetype")}</p>;
  return (
    <p class="row">
      Lacks {lacks.length} of {counted(level.count, "archetype")}:
      {lacks.slice(0, LACKING_SHOWN).map((archetype) => (
        <span class="group-name">
          <Swatch colour={level.colours[archetype]} />A{archetype}
        </span>
      ))}
      {lacks.length > LACKING_SHOWN && "…"}
    </p>
  );
}

export function IterationTip(props: { sweep: Sweep; at: number; inks: Map<string, string> }) {
  const { sweep, at, inks } = props;
  const { title, metrics } = sweep.iterations[at];
  const decision = sweep.decisions.value.get(at);
  return (
    <>
      <h3>{title}</h3>
      <Facts
        rows={sweep.data.measures.map(({ key, title }) => [
          <span class="group-name">
            <Swatch colour={inks.get(key) as string} />
            {title}
          </span>,
          number(metrics[key]),
        ])}
      />
      <Completeness sweep={sweep} at={at} />
      {decision && (
        <p>
          <b>{decision.kind === "choice" ? "Chosen." : "Rejected."}</b> {decision.text}
        </p>
      )}
    </>
  );
}

/** What the data check found, and what was done to the rows before they were grouped. */
import { live } from "../core/answers";
import { type Finding, Findings } from "../study/Findings";
import { Facts } from "../ui/controls";
import { Panel } from "../ui/Panel";
import type { Sweep } from "./model";
import { openNewSweep } from "./next/NewSweep";

const HINT = `Duplicates, gaps, columns that add nothing and repeated markup all make groups that are
  stable but mean nothing. Take them out in a new round before trusting this one.`;

export function DataCheck({ sweep }: { sweep: Sweep }) {
  const remove = (without: Finding["options"]) => openNewSweep(sweep, { without });
  return (
    <Panel title="Data check" hint={HINT} plain>
      <div class="scroll">
        <Findings round={sweep.round} onRemove={live() ? remove : undefined} />
        <section class="stack">
          <h3>What was done</h3>
          <Notes sweep={sweep} />
        </section>
        <section class="stack">
          <h3>Fixed parameters</h3>
          <Facts rows={fixedParameters(sweep)} />
        </section>
      </div>
    </Panel>
  );
}

export const fixedParameters = (sweep: Sweep) =>
  Object.entries(sweep.data.fixed)
    .filter(([, value]) => value !== null && `${value}` !== "")
    .map(([name, value]): [string, string] => [name, [value].flat().join(", ")]);

export function Notes({ sweep }: { sweep: Sweep }) {
  return (
    <ul class="bullets">
      {sweep.data.notes.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}

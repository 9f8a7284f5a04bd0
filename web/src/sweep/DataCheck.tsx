/** What the data check found, and what was done to the rows before they were grouped. */
import { live } from "../core/answers";
import { study } from "../core/state";
import { Button, Empty, Facts } from "../ui/controls";
import { Panel } from "../ui/Panel";
import type { Sweep } from "./model";
import { openNewSweep } from "./next/NewSweep";

export interface Finding {
  kind: string;
  message: string;
  option: string;
  options: { remove?: string[]; exclude?: string[]; drop_duplicates?: boolean };
}

const HINT = `Duplicates, gaps, columns that add nothing and repeated markup all make groups that are
  stable but mean nothing. Take them out in a new round before trusting this one.`;

export function DataCheck({ sweep }: { sweep: Sweep }) {
  return (
    <Panel title="Data check" hint={HINT} plain>
      <div class="scroll">
        <Findings sweep={sweep} actions={live()} />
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

export function Findings({ sweep, actions }: { sweep: Sweep; actions?: boolean }) {
  const findings = sweep.need<Finding[]>("check");
  if (!findings) return <Empty busy>Checking the data…</Empty>;
  if (!findings.length) {
    const partial = study.value?.leftOut ? " in the columns that are shown" : "";
    return (
      <p class="card">
        The check found no duplicates, gaps, idle columns or repeated text{partial}.
      </p>
    );
  }
  return (
    <ul class="plain-list cards">
      {findings.map(({ kind, message, option, options }) => (
        <li class="card stack">
          <p>
            <span class="badge warn">{kind.replace("_", "-")}</span> {message}
          </p>
          <div class="spread">
            <code>{option}</code>
            {actions && (
              <Button onClick={() => openNewSweep(sweep, { without: options })}>
                Run without it…
              </Button>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

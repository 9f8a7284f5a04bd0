import { signal } from "@preact/signals";
import type { Entry } from "#answers";
import { live } from "../core/answers";
import { entries, record } from "../core/journal";
import { round, study } from "../core/state";
import { sweepOf } from "../sweep/model";
import { Empty, typed } from "../ui/controls";
import { Form } from "../ui/Dialog";
import { Panel } from "../ui/Panel";

const HINT =
  "Choices, rejections, group names and notes. They are kept in the study and its report.";
const KINDS = {
  choice: ["Chose", "good"],
  rejection: ["Rejected", "bad"],
  name: ["Named", "accent"],
  note: ["Note", ""],
  merge: ["Merged", "good"],
  take: ["Took", "good"],
  split: ["Split", "good"],
  undo: ["Undid", ""],
};

// Kept here, so that looking at another view does not lose what was typed.
const draft = signal("");

export function Journal() {
  const save = async () => {
    await record({ kind: "note", text: draft.value, round: round.value?.number });
    draft.value = "";
  };
  return (
    <Panel title="Journal" hint={HINT} plain>
      <div class="scroll">
        {live() && (
          <Form action="Add the note" onSubmit={save} disabled={!draft.value.trim()}>
            <textarea
              rows={3}
              aria-label="Note"
              placeholder="What did you find?"
              {...typed(draft)}
            />
            {!study.value?.saved && (
              <small>This study is in memory. Call .save(path) to keep its journal.</small>
            )}
          </Form>
        )}
        <Entries entries={entries.value.toReversed()} />
        {!entries.value.length && <Empty>Nothing has been chosen, rejected or noted yet.</Empty>}
      </div>
    </Panel>
  );
}

function subject({ round: number, setting, group }: Entry): string {
  const about = study.value?.rounds.find((each) => each.number === number);
  if (!about || setting === null) return "";
  if (about.kind !== "sweep") return `trial ${setting}`;
  if (group !== null) return `group ${setting}:${group < 0 ? "noise" : group}`;
  const sweep = sweepOf(about.number);
  return sweep?.iterations[sweep.position(setting) ?? -1]?.title ?? `${setting}`;
}

export function Entries({ entries }: { entries: Entry[] }) {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <ol class="entries">
      {entries.map((entry) => (
        <li>
          <div class="row">
            <span class={`badge ${KINDS[entry.kind][1]}`}>{KINDS[entry.kind][0]}</span>{" "}
            <b class="grow">{entry.subject || subject(entry)}</b>
            {entry.by && <span class="badge">By an assistant</span>}
            <small>
              {entry.round !== null && `Round ${entry.round} · `}
              {when.format(new Date(entry.time))}
            </small>
          </div>
          <p dir="auto">
            {[entry.name, entry.text].filter(Boolean).join(": ") ||
              (entry.kind === "name" && "(name removed)")}
          </p>
        </li>
      ))}
    </ol>
  );
}

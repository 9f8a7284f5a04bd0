/** Starts a tuning, continues one, and picks its final trial. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { TuningChoices as Choices } from "#answers";
import { answer, refresh } from "../core/answers";
import { counted } from "../core/format";
import { startJob } from "../core/jobs";
import { record } from "../core/journal";
import { round, selectedCount, selection } from "../core/state";
import type { RoundInfo } from "../core/types";
import { bound, Check, Empty, Select, typed } from "../ui/controls";
import { closeDialog, Form } from "../ui/Dialog";
import { shownAt, type Trial, type Tuning } from "./model";

const Field = ({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ComponentChildren;
}) => (
  <div class="field">
    {title}
    {children}
    {note && <small>{note}</small>}
  </div>
);

export function NewTuning({ close }: { close(): void }) {
  const choices = answer("tuning_choices");
  if (round.value?.basis === "none")
    return <Empty>A map needs features, and this round has only texts or labels.</Empty>;
  return choices ? <StartForm choices={choices} close={close} /> : <Empty busy />;
}

function StartForm({ choices, close }: { choices: Choices; close(): void }) {
  const { number, roles, columns } = round.value as RoundInfo;
  const [method, goal, label] = [
    useSignal("tsne"),
    useSignal(choices.goal),
    useSignal(roles.label),
  ];
  const [trials, model, server] = [
    useSignal(`${choices.trials.default}`),
    useSignal(""),
    useSignal(""),
  ];
  const onlySelected = useSignal(false);
  const labels = columns
    .filter(({ kind }) => kind === "category")
    .map(({ name }) => [name, name] as const);
  const start = () =>
    startJob("start_tuning", {
      round: number,
      method: method.value,
      goal: goal.value,
      trials: Number(trials.value),
      label: label.value,
      model: model.value.trim() || null,
      base_url: (model.value.trim() && server.value.trim()) || null,
      rows: onlySelected.value ? selection.value : null,
    }).then(close);
  return (
    <Form action="Start tuning" onSubmit={start}>
      <div class="fields">
        <Field title="Method">
          <Select bare label="Method" options={choices.methods} {...bound(method)} />
        </Field>
        <Field title="Goal" note="Local keeps neighbours together; global keeps distances.">
          <Select
            bare
            label="Goal"
            options={choices.goals.map((each) => [each, each] as const)}
            {...bound(goal)}
          />
        </Field>
        <Field
          title="Labels"
          note="They colour the map, and their separation counts toward the score."
        >
          <Select<string | null>
            bare
            label="Labels"
            options={roles.label ? labels : [[null, "none"], ...labels]}
            {...bound(label)}
          />
        </Field>
        <Field title="Trials" note="At most, with the baseline.">
          <input
            type="number"
            aria-label="Trials"
            required
            min={choices.trials.low ?? undefined}
            max={choices.trials.high ?? undefined}
            {...typed(trials)}
          />
        </Field>
        <Field
          title="Model"
          note="Empty for the built-in planner, which sends nothing anywhere. A model is sent metrics, label names and the plot; its key comes from the environment."
        >
          <input type="text" aria-label="Model" placeholder="provider:name" {...typed(model)} />
        </Field>
        {model.value.trim() && (
          <Field title="Base URL" note="Only for a server of your own.">
            <input type="text" aria-label="Base URL" {...typed(server)} />
          </Field>
        )}
      </div>
      {selection.value && (
        <Check
          to={onlySelected}
        >{`Only the ${counted(selectedCount.value, "selected row")}`}</Check>
      )}
    </Form>
  );
}

export function ContinueForm({ tuning }: { tuning: Tuning }) {
  const more = answer("tuning_choices")?.more;
  const [trials, server] = [useSignal(""), useSignal("")];
  const start = async () => {
    const args = {
      round: tuning.round.number,
      trials: Number(trials.value || more?.default),
      base_url: server.value.trim() || null,
    };
    await startJob("continue_tuning", args);
    shownAt.right().value = null;
    closeDialog();
  };
  return (
    <Form action="Continue" onSubmit={start} disabled={!more}>
      {tuning.cutShort ? (
        <p>This tuning was cut short. It goes on from its last trial.</p>
      ) : (
        <Field title="More trials" note="At most. It stops sooner if no gain is left.">
          <input
            type="number"
            aria-label="More trials"
            min={more?.low ?? undefined}
            max={more?.high ?? undefined}
            placeholder={`${more?.default ?? ""}`}
            {...typed(trials)}
          />
        </Field>
      )}
      {tuning.model && <p>Each trial calls {tuning.model}.</p>}
      {tuning.server && (
        <Field
          title="Base URL"
          note={`The tuning used ${tuning.server}. A study does not keep the full address.`}
        >
          <input type="text" aria-label="Base URL" required {...typed(server)} />
        </Field>
      )}
    </Form>
  );
}

export function FinalForm({ tuning, trial }: { tuning: Tuning; trial: Trial }) {
  const text = useSignal("");
  const save = async () => {
    await record({
      kind: "choice",
      text: text.value,
      round: tuning.round.number,
      setting: trial.index,
    });
    refresh((_name, args) => args.source === tuning.round.number);
    closeDialog();
  };
  return (
    <Form action="Make final" onSubmit={save}>
      <label class="field">
        Reason
        <textarea rows={3} autofocus {...typed(text)} />
      </label>
      <small>
        Exports, reports and other rounds then use this map. The reason goes to the journal.
      </small>
    </Form>
  );
}

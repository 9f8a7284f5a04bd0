/** Naming, merging, splitting and taking final groups, from the table or the tree. */
import { batch, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { GroupSummary } from "#answers";
import { live } from "../../core/answers";
import { count, counted } from "../../core/format";
import { asJob } from "../../core/jobs";
import { entries } from "../../core/journal";
import { change } from "../../core/pulse";
import { complain, openRound, rowsOf, screen, select } from "../../core/state";
import { Button, typed } from "../../ui/controls";
import { closeDialog, Form, showDialog } from "../../ui/Dialog";
import type { MenuItem } from "../../ui/floating";
import { finalClasses } from "../classes";
import type { Sweep } from "../model";

interface Props {
  sweep: Sweep;
  group: GroupSummary;
}

export function selectFinal(sweep: Sweep, place: number) {
  const column = finalClasses(sweep);
  batch(() => {
    if (screen.value === "summary") openRound(sweep.round, "final");
    if (column) select(rowsOf(column, (at) => at === place));
  });
}

export function editsOf(sweep: Sweep, group: GroupSummary): MenuItem[] {
  const about = { round: sweep.round, group: group.group };
  const naming = (
    <Edit
      action="Save the name"
      name={group.named ? group.name : ""}
      save={({ name }) => change("rename", { ...about, name })}
    />
  );
  const splitting = (
    <Form
      action="Start the round"
      onSubmit={() => asJob(() => change("split", about)).then(closeDialog)}
    >
      <p>
        Its {counted(group.size, "row")} are prepared afresh and swept as a new round, whose groups
        then take its place among the final ones.
      </p>
    </Form>
  );
  const item = (verb: string, form: ComponentChildren) => ({
    title: `${verb}…`,
    run: () => showDialog(`${verb} group ${group.group}`, form),
  });
  return [
    item("Name", naming),
    item("Merge", <Merge sweep={sweep} group={group} />),
    item("Split", splitting),
  ];
}

export function openTake(sweep: Sweep, node: number) {
  const save = (said: Said) =>
    change("take", { round: sweep.round, node, ...said }).then(() => sweep.lookAtFinal());
  showDialog(
    `Take node ${node}`,
    <Edit action="Take" reasoned save={save}>
      <p>Its rows leave their groups and become a final group of their own.</p>
    </Edit>,
  );
}

function Merge({ sweep, group }: Props) {
  const others = useSignal<number[]>([]);
  const toggle = (number: number, on: boolean) => {
    others.value = on ? [...others.value, number] : others.value.filter((n) => n !== number);
  };
  const save = (said: Said) =>
    change("merge", { round: sweep.round, groups: [group.group, ...others.value], ...said }).then(
      () => sweep.lookAtFinal(),
    );
  return (
    <Edit action="Merge" reasoned disabled={!others.value.length} save={save}>
      <fieldset class="merged">
        <legend>
          Merge <bdi>{group.name}</bdi> with
        </legend>
        {sweep.final.value?.summary.groups
          .filter((each) => each.group !== group.group)
          .map((each) => (
            <label class="control" key={each.group}>
              <input
                type="checkbox"
                onChange={(event) => toggle(each.group, event.currentTarget.checked)}
              />
              {each.group} <bdi>{each.name}</bdi> <small>{count(each.size)}</small>
            </label>
          ))}
      </fieldset>
    </Edit>
  );
}

type Said = Record<"name" | "reason", string>;

interface EditProps {
  action: string;
  name?: string;
  reasoned?: boolean;
  disabled?: boolean;
  save(said: Said): Promise<unknown>;
  children?: ComponentChildren;
}

function Edit({ action, reasoned, disabled, save, children, ...first }: EditProps) {
  const [name, reason] = [useSignal(first.name ?? ""), useSignal("")];
  const submit = () => save({ name: name.value, reason: reason.value }).then(closeDialog);
  return (
    <Form action={action} onSubmit={submit} disabled={disabled}>
      {children}
      <label class="field">
        Name
        <input type="text" autofocus {...typed(name)} />
      </label>
      {reasoned && (
        <label class="field">
          Reason
          <textarea rows={2} {...typed(reason)} />
        </label>
      )}
    </Form>
  );
}

export function Undo() {
  const last = entries.value.findLast(({ kind }) => kind !== "note");
  if (!live() || !last) return null;
  return (
    <Button
      label={`Take back the study's last ${last.kind}, in round ${last.round}`}
      onClick={() => change("undo").catch(complain)}
    >
      Undo the {last.kind}
    </Button>
  );
}

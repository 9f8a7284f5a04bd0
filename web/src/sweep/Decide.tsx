/** The setting that is being looked at, and the analyst's decision about it. */
import { useSignal } from "@preact/signals";
import { live } from "../core/answers";
import { counted } from "../core/format";
import { record } from "../core/journal";
import { openView } from "../core/registry";
import { Button, Select, typed } from "../ui/controls";
import { closeDialog, Form, showDialog } from "../ui/Dialog";
import { ICONS } from "../ui/icons";
import type { Sweep } from "./model";

type Kind = "choice" | "rejection";

const VERBS = { choice: "Choose", rejection: "Reject" };

export function SettingPicker({ sweep }: { sweep: Sweep }) {
  const [order, at] = [sweep.order.value, sweep.current.value];
  const stepper = (side: number, icon: string, label: string) => {
    const next = order[order.indexOf(at) + side];
    return (
      <Button
        icon={icon}
        label={label}
        disabled={next === undefined}
        onClick={() => sweep.lookAt(next)}
      />
    );
  };
  const lacks = sweep.lacking.value?.[at].length;
  return (
    <>
      <span class="stepper">
        {stepper(-1, ICONS.left, "Previous setting")}
        <Select
          bare
          label="Current setting"
          value={at}
          options={order.map((each) => [each, sweep.iterations[each].title] as const)}
          onChange={(each) => sweep.lookAt(each)}
        />
        {stepper(1, ICONS.right, "Next setting")}
      </span>
      <span class="muted">{counted(sweep.iterations[at].count, "group")}</span>
      {lacks !== undefined && (
        <button
          type="button"
          class={`badge ${lacks ? "" : "good"}`}
          onClick={() => openView("archetypes")}
        >
          {lacks ? `lacks ${counted(lacks, "archetype")}` : "* complete"}
        </button>
      )}
    </>
  );
}

export function DecideButtons({ sweep, at }: { sweep: Sweep; at: number }) {
  const standing = sweep.decisions.value.get(at)?.kind;
  const badge = standing && (
    <span class={`badge ${standing === "choice" ? "good" : "bad"}`}>
      {standing === "choice" ? "chosen" : "rejected"}
    </span>
  );
  const button = (kind: Kind, icon: string) => {
    const title = `${VERBS[kind]} ${sweep.iterations[at].title}`;
    const open = () => showDialog(title, <Reason sweep={sweep} at={at} kind={kind} />);
    return (
      <Button icon={icon} label={title} onClick={open}>
        {VERBS[kind]}
      </Button>
    );
  };
  return (
    <span class="row decide">
      {badge}
      {live() && button("choice", ICONS.check)}
      {live() && button("rejection", ICONS.close)}
    </span>
  );
}

function Reason({ sweep, at, kind }: { sweep: Sweep; at: number; kind: Kind }) {
  const text = useSignal("");
  const { setting } = sweep.iterations[at];
  const save = () =>
    record({ kind, text: text.value, round: sweep.round, setting }).then(closeDialog);
  return (
    <Form action={VERBS[kind]} onSubmit={save} disabled={!text.value.trim()}>
      <label class="field">
        Reason
        <textarea rows={3} autofocus {...typed(text)} />
      </label>
      <small>It goes to the study's journal, and into its report.</small>
    </Form>
  );
}

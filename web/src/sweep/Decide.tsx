/** The setting that is being looked at, and the analyst's decision about it. */
import { useSignal } from "@preact/signals";
import { live } from "../core/answers";
import { counted } from "../core/format";
import { record } from "../core/journal";
import { openView } from "../core/registry";
import type { Setting } from "../core/types";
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
  const { title, setting } = sweep.iterations[at];
  const button = (kind: Kind) => <DecideButton {...{ sweep, kind, title, setting }} />;
  return (
    <span class="row decide">
      {badge}
      {live() && button("choice")}
      {live() && button("rejection")}
    </span>
  );
}

interface Decision {
  sweep: Sweep;
  kind: Kind;
  title: string;
  /** A setting, or the name of a level. */
  setting: Setting;
}

export function DecideButton({ children, ...props }: Decision & { children?: string }) {
  const title = `${VERBS[props.kind]} ${props.title}`;
  return (
    <Button
      icon={props.kind === "choice" ? ICONS.check : ICONS.close}
      label={title}
      onClick={() => showDialog(title, <Reason {...props} />)}
    >
      {children ?? VERBS[props.kind]}
    </Button>
  );
}

function Reason({ sweep, setting, kind }: Decision) {
  const text = useSignal("");
  const save = () =>
    record({ kind, text: text.value, round: sweep.round, setting }).then(() => {
      if (kind === "choice") sweep.lookAtFinal();
      closeDialog();
    });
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

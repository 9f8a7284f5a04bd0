import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { hideTip } from "./floating";
import { ICONS } from "./icons";
import { Guard } from "./Panel";

const dialog = signal<{ title: string; content: ComponentChildren } | null>(null);

export function showDialog(title: string, content: ComponentChildren) {
  hideTip();
  dialog.value = { title, content };
}

export const dialogIsOpen = () => dialog.peek() !== null;

export function closeDialog() {
  dialog.value = null;
}

export function Dialog() {
  const ref = useRef<HTMLDialogElement>(null);
  const open = dialog.value;
  useLayoutEffect(() => ref.current?.showModal(), [open]);
  if (!open) return null;
  return (
    <dialog ref={ref} aria-label={open.title} onClose={closeDialog}>
      <header>
        <h2>{open.title}</h2>
        <Button icon={ICONS.close} label="Close" onClick={closeDialog} />
      </header>
      <Guard>{open.content}</Guard>
    </dialog>
  );
}

interface FormProps {
  action: string;
  /** If it rejects, the form shows why and keeps what was typed. */
  onSubmit(): Promise<unknown>;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Form({ action, onSubmit, disabled, children }: FormProps) {
  const [state, setState] = useState<{ busy?: boolean; problem?: string }>({});
  const submit = (event: Event) => {
    event.preventDefault();
    setState({ busy: true });
    onSubmit().then(
      () => setState({}),
      (error) => setState({ problem: error.message }),
    );
  };
  return (
    <form class="form" onSubmit={submit}>
      {children}
      {state.problem && (
        <p class="problem" role="alert">
          {state.problem}
        </p>
      )}
      <Button submit kind="primary" disabled={disabled || state.busy}>
        {action}
      </Button>
    </form>
  );
}

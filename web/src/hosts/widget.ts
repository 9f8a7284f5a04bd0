/** The notebook host, for anywidget. Its other half is explorer/widget.py. */
import { effect, untracked } from "@preact/signals";
import { round, select, selection, theme } from "../core/state";
import { mount } from "../shell/mount";
import { type Host, liveHost } from "./host";

interface State {
  height: number;
  _shown: { round: number | null; mask: DataView };
}

interface Model {
  get<Key extends keyof State>(key: Key): State[Key];
  set<Key extends keyof State>(key: Key, value: State[Key]): void;
  save_changes(): void;
  send(content: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
  on(event: string, listener: (content: { id: string }, buffers: DataView[]) => void): void;
}

/** A brush changes the selection many times a second; Python hears when it rests. */
const REST_MS = 80;
const NARROWEST = 900;

const bytesOf = (view: DataView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

function kernelHost(model: Model) {
  const waiting = new Map<string, (reply: Uint8Array) => void>();
  // Every browser that shows the notebook hears every reply, so ids must differ between them.
  const prefix = Math.random().toString(36);
  let sent = 0;
  model.on("msg:custom", ({ id }, [reply]) => {
    waiting.get(id)?.(bytesOf(reply));
    waiting.delete(id);
  });
  return liveHost(
    (message) =>
      new Promise((resolve) => {
        const id = `${prefix} ${sent++}`;
        waiting.set(id, resolve);
        model.send({ id }, undefined, [message.buffer]);
      }),
  );
}

/** Keeps the page's selection and Python's equal. Gives a function that stops it. */
function linkSelection(model: Model) {
  const known = () => bytesOf(model.get("_shown").mask);
  const differs = () => {
    const [theirs, ours] = [known(), selection.peek() ?? new Uint8Array()];
    return theirs.length !== ours.length || theirs.some((flag, row) => flag !== ours[row]);
  };
  const follow = () => differs() && select(known().slice());
  model.on("change:_shown", follow);
  let begun = false;
  return effect(() => {
    // A selection belongs to a round's rows, so Python's first one waits for the round.
    if (round.value && !begun) untracked(follow);
    begun ||= round.value !== undefined;
    const [number, mask] = [round.value?.number, selection.value ?? new Uint8Array()];
    const timer = setTimeout(() => {
      if (number === undefined || (number === model.get("_shown").round && !differs())) return;
      model.set("_shown", { round: number, mask: new DataView(mask.slice().buffer) });
      model.save_changes();
    }, REST_MS);
    return () => clearTimeout(timer);
  });
}

function frameIn(parent: HTMLElement, model: Model) {
  const frame = parent.appendChild(document.createElement("div"));
  const resize = () => (frame.style.height = `${model.get("height")}px`);
  resize();
  model.on("change:height", resize);
  frame.style.minWidth = `${NARROWEST}px`;
  parent.style.overflowX = "auto";
  // Otherwise typing in the explorer would run the notebook's shortcuts, which can delete cells.
  frame.dataset.lmSuppressShortcuts = "true";
  frame.dataset.jpSuppressContextMenu = "true";
  for (const type of ["keydown", "contextmenu"]) {
    frame.addEventListener(type, (event) => event.stopPropagation());
  }
  return frame;
}

/** One for all views of the widget, so that closing one of them leaves the others connected. */
let host: Host;

export default {
  initialize({ model }: { model: Model }) {
    host = kernelHost(model);
  },
  render({ model, el }: { model: Model; el: HTMLElement }) {
    const light = document.body.dataset.jpThemeLight;
    if (light) theme.value = light === "true" ? "light" : "dark";
    const first = model.get("_shown").round ?? undefined;
    const unmount = mount(frameIn(el, model), host, { round: first });
    const unlink = linkSelection(model);
    return () => {
      unlink();
      unmount();
    };
  },
};

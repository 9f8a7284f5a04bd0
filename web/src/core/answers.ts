/** The page's one door to its host. Answers are cached, and views redraw when they arrive. */
import { type Signal, signal, untracked } from "@preact/signals";
import { type Args, type Host, requestKey } from "../hosts/host";

interface Slot {
  name: string;
  args: Args;
  pending?: Promise<unknown>;
  state: Signal<{ value?: unknown; error?: Error }>;
}

let host: Host;
const slots = new Map<string, Slot>();

export function connect(to: Host) {
  host = to;
}

export const live = () => host.live;

export const offered = (name: string, args: Args = {}) => host.offers(name, args);

/** Asks afresh and keeps nothing: for requests that change the study, or that carry rows. */
export const act = <T>(name: string, args: Args = {}) => host.ask<T>(name, args);

function slotFor(name: string, args: Args): Slot {
  const key = requestKey(name, args);
  const slot: Slot = slots.get(key) ?? { name, args, state: signal({}) };
  slots.set(key, slot);
  if (!slot.pending) {
    const pending = untracked(() => host.ask(name, args));
    const settle = (state: Slot["state"]["value"]) => {
      if (slot.pending === pending) slot.state.value = state;
    };
    slot.pending = pending;
    pending.then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
  }
  return slot;
}

export const ask = <T>(name: string, args: Args = {}) => slotFor(name, args).pending as Promise<T>;

/** The answer, or undefined until it comes. A failure is thrown, for the view's frame to show. */
export function answer<T>(name: string, args: Args = {}): T | undefined {
  const { value, error } = slotFor(name, args).state.value;
  if (error) throw error;
  return value as T | undefined;
}

/** As `answer`, for what a view can do without: undefined also if it failed or is not offered. */
export function optional<T>(name: string, args: Args = {}): T | undefined {
  return offered(name, args) ? (slotFor(name, args).state.value.value as T | undefined) : undefined;
}

/** Views that use a matching answer ask again, and keep the old one until the new one comes. */
export function refresh(matches: (name: string, args: Args) => boolean) {
  for (const slot of [...slots.values()]) {
    if (matches(slot.name, slot.args)) {
      slot.pending = undefined;
      slot.state.value = { value: slot.state.peek().value };
    }
  }
}

export const forgetFailures = () =>
  refresh((name, args) => !!slots.get(requestKey(name, args))?.state.peek().error);

/** The page's one door to its host. Answers are cached, and views redraw when they arrive. */

import { type Signal, signal, untracked } from "@preact/signals";
import type { Requests } from "#answers";
import { type Args, type Host, requestKey } from "../hosts/host";

export type Name = keyof Requests;
export type Answer<N extends Name> = Requests[N]["answer"];
export type Given<N extends Name> = Partial<Requests[N]["args"]>;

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

export const offered = <N extends Name>(name: N, args: Given<N> = {}) => host.offers(name, args);

/** Asks afresh and keeps nothing: for requests that change the study, or that carry rows. */
export const act = <N extends Name>(name: N, args: Given<N> = {}) =>
  host.ask<Answer<N>>(name, args);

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

export const ask = <N extends Name>(name: N, args: Given<N> = {}) =>
  slotFor(name, args).pending as Promise<Answer<N>>;

/** The answer, or undefined until it comes. A failure is thrown, for the view's frame to show. */
export function answer<N extends Name>(name: N, args: Given<N> = {}): Answer<N> | undefined {
  const { value, error } = slotFor(name, args).state.value;
  if (error) throw error;
  return value as Answer<N> | undefined;
}

/** As `answer`, for what a view can do without: undefined also if it failed or is not offered. */
export function optional<N extends Name>(name: N, args: Given<N> = {}): Answer<N> | undefined {
  return offered(name, args)
    ? (slotFor(name, args).state.value.value as Answer<N> | undefined)
    : undefined;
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

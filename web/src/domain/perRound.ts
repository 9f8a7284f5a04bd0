import { type Signal, signal } from "@preact/signals";
import { round } from "../core/state";

/** A signal for each round, so that a view is found as it was left. */
export function perRound<T>(initial: T, key = () => `${round.value?.number}`): () => Signal<T> {
  const signals = new Map<string, Signal<T>>();
  return () => {
    if (!signals.has(key())) signals.set(key(), signal(initial));
    return signals.get(key()) as Signal<T>;
  };
}

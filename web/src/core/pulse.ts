/** Keeps the page equal to the study, which another tab, a script or a job may change. */
import type { Pulse } from "#answers";
import { act, ask, type Given, type Name, refresh } from "./answers";
import { openRound, study } from "./state";

const OF_THE_JOURNAL = ["journal", "final", "final_nodes", "comparison", "map_check"];

let known: Pulse | undefined;

/** Forgets the answers that no longer hold. With `follow`, a tuning opens at its first trial. */
export async function catchUp(follow = false): Promise<Pulse> {
  const [before, now] = [known, await act("pulse")];
  known = now;
  if (!before || (before.entries === now.entries && before.rounds === now.rounds)) return now;
  const rounds = study.peek()?.rounds ?? [];
  refresh((name) => name === "study");
  if (before.entries !== now.entries) refresh((name) => OF_THE_JOURNAL.includes(name));
  for (const { number, kind, steps, revision } of (await ask("study")).rounds) {
    const old = rounds.find((each) => each.number === number);
    if (old && old.revision !== revision) refresh((_name, args) => args.round === number);
    // A tuning can be watched trial by trial, whereas a sweep is scored at its end.
    if (follow && kind === "tuning" && steps && !old?.steps) openRound(number);
  }
  await ask("journal");
  return now;
}

/** Changes the study. Python refuses if it has a decision that this page has not shown. */
export const change = <N extends Name>(name: N, args: Given<N> = {}) =>
  act(name, { ...args, seen: known?.entries }).finally(catchUp);

/** The round that is being computed for this page, if any. */

import { computed, signal } from "@preact/signals";
import type { Job } from "#answers";
import { act, ask, type Given, type Name, refresh } from "./answers";
import { complain, notice, openRound, study } from "./state";

const POLL_MS = 350;

export const job = signal<Job | null>(null);

export const working = computed(() => job.value !== null);

const running = (each: Job | null) => each?.state === "running" || each?.state === "cancelling";

/** Reads the list of rounds again, and forgets the answers about those that have moved on. */
async function refreshStudy() {
  const before = study.peek()?.rounds ?? [];
  refresh((name) => name === "study");
  for (const { number, kind, steps, revision } of (await ask("study")).rounds) {
    const old = before.find((each) => each.number === number);
    if (old && old.revision !== revision) refresh((_name, args) => args.round === number);
    // A tuning can be watched trial by trial, whereas a sweep is scored at its end.
    if (kind === "tuning" && steps && !old?.steps) openRound(number);
  }
}

/** Follows the host's job to its end, if one is running. */
export async function watchJob(started = false) {
  let now = await act("job");
  if (!started && !running(now)) return;
  try {
    while (running(now)) {
      job.value = now;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      now = await act("job");
      await refreshStudy();
    }
    await refreshStudy();
  } finally {
    job.value = null;
  }
  if (now?.error) complain(now.error);
  else if (now?.round) openRound(now.round);
  else notice.value = { text: "Cancelled. What had finished is kept." };
}

/** Sends a request that calls `site.jobs.start`. It rejects if the request is refused. */
export async function startJob<N extends Name>(name: N, args: Given<N>) {
  await act(name, args);
  watchJob(true).catch(complain);
}

export const cancelJob = () => act("cancel").catch(complain);

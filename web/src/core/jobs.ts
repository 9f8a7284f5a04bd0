/** The round that is being computed for this page, if any. */

import { computed, signal } from "@preact/signals";
import type { Job } from "#answers";
import { act, type Given, type Name } from "./answers";
import { catchUp } from "./pulse";
import { complain, notice, openRound } from "./state";

const POLL_MS = 350;

export const job = signal<Job | null>(null);

export const working = computed(() => job.value !== null);

const running = (each: Job | null) => each?.state === "running" || each?.state === "cancelling";

let watching = false;

/** Follows the host's job to its end. Only the page that `started` it goes on to its round. */
export async function watchJob(started = false) {
  if (watching) return;
  watching = true;
  let now: Job | null;
  try {
    now = await act("job");
    while (running(now)) {
      job.value = now;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      now = await act("job");
      await catchUp(started);
    }
    await catchUp(started);
  } finally {
    job.value = null;
    watching = false;
  }
  if (now?.error) complain(now.error);
  else if (!now?.round) notice.value = { text: "Cancelled. What had finished is kept." };
  else if (started) openRound(now.round);
  else notice.value = { text: `Round ${now.round} has finished.` };
}

/** Follows the job that a request starts. It rejects if the request is refused. */
export async function asJob(request: () => Promise<unknown>) {
  watching = true;
  await request().finally(() => (watching = false));
  watchJob(true).catch(complain);
}

export const startJob = <N extends Name>(name: N, args: Given<N>) => asJob(() => act(name, args));

export const cancelJob = () => act("cancel").catch(complain);

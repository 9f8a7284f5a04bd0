import { computed } from "@preact/signals";
import type { Entry } from "#answers";
import { answer, type Given } from "./answers";
import { change } from "./pulse";
import type { Setting } from "./types";

/** The study's journal, oldest first. */
export const entries = computed(() => answer("journal") ?? []);

export const record = (entry: Given<"record">) => change("record", entry);

/** What stands now for each setting of a round: one choice at most, and any rejections. */
export function decisions(round: number): Map<Setting, Entry> {
  const standing = new Map<Setting, Entry>();
  for (const entry of entries.value) {
    if (entry.round !== round) continue;
    if (entry.kind === "choice") {
      for (const [setting, old] of standing) if (old.kind === "choice") standing.delete(setting);
    }
    const decided = entry.kind === "choice" || entry.kind === "rejection";
    if (decided && entry.setting !== null) standing.set(entry.setting, entry);
  }
  return standing;
}

import { computed } from "@preact/signals";
import { act, answer, ask, refresh } from "./answers";
import type { Setting } from "./types";

export interface Entry {
  kind: "choice" | "rejection" | "name" | "note";
  text: string;
  round: number | null;
  setting: Setting | null;
  group: number | null;
  time: string;
}

/** The study's journal, oldest first. */
export const entries = computed(() => answer<Entry[]>("journal") ?? []);

export async function record(entry: Pick<Entry, "kind" | "text"> & Partial<Omit<Entry, "time">>) {
  await act("record", entry);
  refresh((name) => name === "journal");
  await ask("journal");
}

/** What stands now for each setting of a round: one choice at most, and any rejections. */
export function decisions(round: number): Map<Setting, Entry> {
  const standing = new Map<Setting, Entry>();
  for (const entry of entries.value) {
    if (entry.round !== round || entry.setting === null) continue;
    if (entry.kind === "choice") {
      for (const [setting, old] of standing) if (old.kind === "choice") standing.delete(setting);
    }
    if (entry.kind === "choice" || entry.kind === "rejection") standing.set(entry.setting, entry);
  }
  return standing;
}

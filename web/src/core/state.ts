/** The one state that links all views. */
import { batch, computed, signal } from "@preact/signals";
import { answer } from "./answers";
import type { ClassColumn } from "./types";

export { colours, theme } from "./theme";

export const study = computed(() => answer("study"));
export const screen = signal<"summary" | "explore">("explore");
export const roundNumber = signal<number | undefined>(undefined);
export const round = computed(() => {
  const rounds = study.value?.rounds ?? [];
  const wanted = roundNumber.value ?? study.value?.leading;
  return rounds.find((each) => each.number === wanted) ?? rounds.at(-1);
});

/** 1 for each selected row; null when nothing is selected. */
export const selection = signal<Uint8Array | null>(null);
export const selectedCount = computed(() => selection.value?.reduce((a, b) => a + b, 0) ?? 0);

export function select(mask: Uint8Array | null) {
  selection.value = mask?.includes(1) ? mask : null;
}

/** 1 for each of these rows, out of `count`. */
export function maskOf(rows: Iterable<number>, count: number): Uint8Array {
  const mask = new Uint8Array(count);
  for (const row of rows) mask[row] = 1;
  return mask;
}

type ClassSource = () => ClassColumn | undefined;

/** Functions, so that the column follows changes of colour mode and of group names. */
export const sharedClasses = signal<ClassSource | null>(null);
export const defaultClasses = signal<ClassSource>(() => undefined);
export const classes = computed(() => (sharedClasses.value ?? defaultClasses.value)());
/** How often the user has shared a class column. */
export const shares = signal(0);
export const hoveredClass = signal<number | null>(null);

const muting = signal({ title: "", classes: new Set<number>() });
/** The classes that are filtered out. A filter belongs to the column that it was set on. */
export const mutedClasses = computed<ReadonlySet<number>>(() =>
  muting.value.title === classes.value?.title ? muting.value.classes : new Set(),
);

export function muteClasses(positions: Iterable<number>) {
  muting.value = { title: classes.value?.title ?? "", classes: new Set(positions) };
}

/** 1 for each row that passes the class filter; null when there is no filter. */
export const shownRows = computed(() => {
  const muted = mutedClasses.value;
  if (!muted.size || !classes.value) return null;
  return rowsOf(classes.value, (position) => position >= 0 && !muted.has(position));
});

export function rowsOf({ codes, items }: ClassColumn, wanted: (position: number) => boolean) {
  const kept = Uint8Array.from({ length: items.length + 1 }, (_, at) => +wanted(at - 1));
  const mask = new Uint8Array(codes.length);
  for (let row = 0; row < codes.length; row++) mask[row] = kept[codes[row] + 1];
  return mask;
}

export function share(source: ClassSource | null) {
  batch(() => {
    sharedClasses.value = source;
    muting.value = { title: "", classes: new Set() };
    hoveredClass.value = null;
    if (source) shares.value++;
  });
}

export function openRound(number: number) {
  const before = round.value;
  batch(() => {
    roundNumber.value = number;
    screen.value = "explore";
    if (before?.rowsKey !== round.value?.rowsKey) {
      select(null);
      share(null);
    }
  });
}

/** A message shown for a moment at the foot of the page. */
export const notice = signal<{ text: string; failed?: boolean } | null>(null);

export function complain(error: unknown) {
  notice.value = { text: error instanceof Error ? error.message : String(error), failed: true };
}

/** The one state that links all views. */
import { batch, computed, type Signal, signal } from "@preact/signals";
import { answer } from "./answers";
import type { ClassColumn } from "./types";

export { colours, theme } from "./theme";

export const study = computed(() => answer("study"));
export const screen = signal<"summary" | "final" | "explore">("explore");
export const roundNumber = signal<number | undefined>(undefined);
/** The rounds that are not put away. */
export const rounds = computed(() => study.value?.rounds.filter(({ away }) => !away) ?? []);
export const round = computed(() => {
  const wanted = roundNumber.value ?? study.value?.leading;
  return study.value?.rounds.find((each) => each.number === wanted) ?? rounds.value.at(-1);
});

/** A signal for each round, so that it is found as it was left and nothing leaks into another. */
export function perRound<T>(initial: T, key = () => `${round.value?.number}`): () => Signal<T> {
  const signals = new Map<string, Signal<T>>();
  return () => {
    if (!signals.has(key())) signals.set(key(), signal(initial));
    return signals.get(key()) as Signal<T>;
  };
}

/** As `perRound`, for what rounds over the very same rows have in common. */
export const perRows = <T>(initial: T) => perRound(initial, () => `${round.value?.rowsKey}`);

const selected = perRows<Uint8Array | null>(null);
/** 1 for each selected row; null when nothing is selected. */
export const selection = computed(() => selected().value);
export const selectedCount = computed(() => selection.value?.reduce((a, b) => a + b, 0) ?? 0);

export function select(mask: Uint8Array | null) {
  selected().value = mask?.includes(1) ? mask : null;
}

/** 1 for each of these rows, out of `count`. */
export function maskOf(rows: Iterable<number>, count: number): Uint8Array {
  const mask = new Uint8Array(count);
  for (const row of rows) mask[row] = 1;
  return mask;
}

type ClassSource = () => ClassColumn | undefined;

/** Functions, so that the column follows changes of colour mode and of group names. */
const shared = perRound<ClassSource | null>(null);
export const sharedClasses = computed(() => shared().value);
export const defaultClasses = signal<ClassSource>(() => undefined);
export const classes = computed(() => (sharedClasses.value ?? defaultClasses.value)());
/** How often the user has shared a class column. */
export const shares = perRound(0);
/** What shades the dots of the maps on show in place of the class column, if anything does. */
export const shadedBy = signal<string | null>(null);
export const hoveredClass = signal<number | null>(null);

const muting = perRound<{ of?: Int32Array; title?: string; classes: Set<number> }>({
  classes: new Set(),
});
/** The classes that are filtered out. A filter belongs to the very classes that it was set on. */
export const mutedClasses = computed<ReadonlySet<number>>(() => {
  const [{ of, title, classes: muted }, now] = [muting().value, classes.value];
  const same = now && title === now.title && of?.every((code, row) => code === now.codes[row]);
  return same ? muted : new Set();
});

export function muteClasses(positions: Iterable<number>) {
  const { codes, title } = classes.value ?? {};
  muting().value = { of: codes, title, classes: new Set(positions) };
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
    shared().value = source;
    muting().value = { classes: new Set() };
    hoveredClass.value = null;
    if (source) shares().value++;
  });
}

export function openRound(number: number, on: typeof screen.value = "explore") {
  batch(() => {
    roundNumber.value = number;
    screen.value = on;
    hoveredClass.value = null;
  });
}

/** A message shown for a moment at the foot of the page. */
export const notice = signal<{ text: string; failed?: boolean } | null>(null);

export function complain(error: unknown) {
  notice.value = { text: error instanceof Error ? error.message : String(error), failed: true };
}

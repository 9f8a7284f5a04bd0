/** What the shell can show. Views and kinds of round add themselves here. */
import { batch, computed, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { defaultClasses, round, screen } from "./state";
import type { ClassColumn, RoundInfo } from "./types";

/** A tab of the rail beside the main area. */
export interface View {
  id: string;
  title: string;
  /** A stroked path on a 24 x 24 grid. */
  icon: string;
  order: number;
  when(round: RoundInfo): boolean;
  View: ComponentType;
}

interface RoundKind {
  /** The main area of the explorer. */
  Main: ComponentType;
  /** The round's section of the summary, where it need not be the current round. */
  Summary: ComponentType<{ round: RoundInfo }>;
  /** A form that starts a round of this kind on the current round's data. */
  NewRound: ComponentType<{ close(): void }>;
  /** What that form does, such as "Tune a map". */
  action: string;
  /** The final groups, which stand beside a view of the rows when a study opens. */
  Final?: ComponentType;
  /** A strip above the main area and the views. */
  Guide?: ComponentType;
  /** The class column until another is shared. */
  classes?(round: RoundInfo): ClassColumn | undefined;
}

const views: View[] = [];
export const roundKinds = new Map<string, RoundKind>();

export const addView = (view: View) => void views.push(view);
export const addRoundKind = (name: string, kind: RoundKind) => void roundKinds.set(name, kind);

defaultClasses.value = () =>
  round.value && roundKinds.get(round.value.kind)?.classes?.(round.value);

export const availableViews = computed(() => {
  const current = round.value;
  return views.filter((view) => current && view.when(current)).sort((a, b) => a.order - b.order);
});

/** The view that is open; null when the user has closed it, undefined until they choose. */
export const activeView = signal<string | null | undefined>(undefined);
/** A view that stays open above the active one. */
export const pinnedView = signal<string | null>(null);
export const maximised = signal(false);

export const openViews = computed(() => {
  const available = availableViews.value;
  const named = (id?: string | null) => available.find((view) => view.id === id);
  const active = activeView.value === null ? undefined : (named(activeView.value) ?? available[0]);
  return [...new Set([named(pinnedView.value), active])].filter((view) => view !== undefined);
});

/** The view of the rows that goes beside the final groups. */
export const besideFinal = computed(() =>
  ["map", "embedding", "words", "profiles"]
    .map((id) => availableViews.value.find((view) => view.id === id))
    .find(Boolean),
);

/** Opens the first of these views that the round has. */
export function openView(...ids: string[]) {
  batch(() => {
    screen.value = "explore";
    const id = ids.find((each) => availableViews.value.some((view) => view.id === each));
    if (id) activeView.value = id;
  });
}

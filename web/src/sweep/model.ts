/** A sweep, with how it is shown. Each round keeps its own, so that it is found as it was left. */
import { batch, computed, signal } from "@preact/signals";
import { answer, type Given, type Name, offered, optional } from "../core/answers";
import { working } from "../core/jobs";
import { decisions, entries } from "../core/journal";
import { colours, round, screen, study } from "../core/state";
import type { GroupRef, Setting } from "../core/types";
import { groupColours } from "./shades";
import {
  type Flow,
  type Group,
  type Iteration,
  type Layout,
  NOISE,
  type Sentence,
  type SweepData,
} from "./types";

export type Mode = "bars" | "dots" | "violins";
type ViolinMode = "membership" | "outlier" | "split" | "overlaid";

export class Sweep {
  readonly iterations: Iteration[];
  /** Every group but noise. */
  readonly pool: Group[] = [];
  readonly rows: number;

  readonly hidden = signal<ReadonlySet<number>>(new Set());
  /** "setting", "similarity" or the key of a metric. */
  readonly sequence = signal("setting");
  readonly mode = signal<Mode>("bars");
  readonly violinMode = signal<ViolinMode>("split");
  readonly colourBy = signal<"distinct" | "archetype" | "item">("distinct");
  readonly sizeBy = signal("size");
  readonly thinnest = signal(1);
  readonly foldAbove = signal(50);
  readonly showNoise = signal(true);
  readonly threshold = signal<number | null>(null);
  readonly layoutNames = { 1: signal<string | null>(null), 2: signal<string | null>(null) };

  readonly hoveredAt = signal<number | null>(null);
  readonly hoveredGroup = signal<Group | null>(null);
  readonly hoveredFlow = signal<Flow | null>(null);
  readonly hoveredArchetype = signal<number | null>(null);
  readonly picked = signal<Group | null>(null);
  /** Groups whose rows are traced together, such as those of one named change. */
  readonly marked = signal<Group[]>([]);
  /** What the guide says: the advice of a phase, or a sentence of the verdict that was followed. */
  readonly guidance = signal<number | Sentence | null>(null);
  private readonly pickedAt = signal<number | null>(null);

  constructor(
    readonly round: number,
    readonly data: SweepData,
  ) {
    this.iterations = data.iterations.map((iteration, at) => {
      const groups = Array.from(iteration.attributes.size, (size, slot) => {
        const noise = slot === iteration.count;
        const id = `${iteration.label}:${noise ? "noise" : slot}`;
        const pooled = noise ? -1 : this.pool.length + slot;
        return { at, group: noise ? NOISE : slot, id, size, pooled };
      });
      this.pool.push(...groups.slice(0, iteration.count));
      const named = typeof iteration.setting === "string";
      const title = named ? iteration.label : `${data.parameter} = ${iteration.label}`;
      return { ...iteration, at, groups, title };
    });
    this.rows = this.iterations[0].groups.reduce((sum, group) => sum + group.size, 0);
  }

  /** An answer about this round that the views can do without. */
  extra<N extends Name>(name: N, args: Given<N> = {}) {
    return optional(name, { round: this.round, ...args });
  }

  /** An answer about this round whose failure is shown in place of the view that needs it. */
  need<N extends Name>(name: N, args: Given<N> = {}) {
    return answer(name, { round: this.round, ...args });
  }

  readonly evidence = computed(() => this.extra("evidence"));
  readonly paths = computed(() => this.extra("paths"));
  // It builds on the archetypes, and must not hold them up.
  readonly verdict = computed(() =>
    this.data.finished && this.evidence.value ? this.extra("verdict") : undefined,
  );

  readonly final = computed(() => (this.verdict.value ? this.extra("final") : undefined));

  /** The final groups, where they are other than the verdict's. */
  readonly overruling = computed(() => {
    const final = this.final.value?.summary;
    return final && (!final.recommended || final.splits.length) ? final : undefined;
  });

  /** Whether the order of the settings means nothing, as with seeds. */
  get unordered() {
    return this.data.parameter === "seed" || typeof this.iterations[0].setting === "string";
  }

  readonly order = computed(() => {
    const all = this.iterations.map(({ at }) => at);
    const by = this.sequence.value;
    return (by === "similarity" ? this.extra("similarity")?.order : this.data.orders[by]) ?? all;
  });

  readonly visible = computed(() => this.order.value.filter((at) => !this.hidden.value.has(at)));

  readonly level = computed(() => {
    const evidence = this.evidence.value;
    const threshold = this.threshold.value ?? evidence?.threshold;
    return evidence?.levels.find((level) => level.threshold === threshold);
  });

  /** For each iteration, the archetypes that none of its groups belongs to. */
  readonly lacking = computed(() => {
    const level = this.level.value;
    if (!level?.count) return undefined;
    return this.iterations.map(({ at }) =>
      [...level.colours.keys()].filter((archetype) => level.lacks[at * level.count + archetype]),
    );
  });

  readonly complete = computed(
    () => new Set(this.lacking.value?.flatMap((lacks, at) => (lacks.length ? [] : [at]))),
  );

  readonly recommended = computed(() => this.position(this.verdict.value?.summary.setting));

  readonly decisions = computed(
    () => new Map([...decisions(this.round)].map(([at, entry]) => [this.position(at), entry])),
  );

  /** The iteration that is being looked at. */
  readonly current = computed(() => {
    const chosen = [...this.decisions.value].find(([, entry]) => entry.kind === "choice")?.[0];
    const middle = (this.iterations.length - 1) >> 1;
    const final = this.position(this.final.value?.summary.setting);
    return (
      (this.showsFinal.value ? null : this.pickedAt.value) ??
      chosen ??
      final ??
      this.recommended.value ??
      middle
    );
  });

  /** Rows show the final groups until a setting is picked. */
  readonly showsFinal = computed(() => this.pickedAt.value === null || screen.value === "final");

  readonly colourOf = computed(() => {
    const [by, { distinct = [], colours: own = [] } = {}] = [
      this.colourBy.value,
      this.evidence.value,
    ];
    const level = by === "archetype" ? this.level.value : undefined;
    const inks = by === "distinct" ? distinct : groupColours(this.iterations, own, level);
    const { noise } = colours.value;
    return ({ pooled }: Group) => inks[pooled] ?? noise;
  });

  private readonly names = computed(() => {
    const names = new Map<Group | undefined, string>();
    for (const { kind, round, setting, group, text } of entries.value) {
      const at = kind === "name" && round === this.round ? this.position(setting) : undefined;
      if (at !== undefined && group !== null) names.set(this.group({ at, group }), text);
    }
    return names;
  });

  /** The name that the analyst gave a group, or that it was imported with, if any. */
  nameOf(group: Group) {
    const imported = this.iterations[group.at].names?.[group.group];
    return this.names.value.get(group) || (imported !== `${group.group}` && imported) || "";
  }

  group({ at, group }: GroupRef) {
    return this.iterations[at].groups.at(group) as Group;
  }

  position(setting?: Setting | null) {
    return this.iterations.find((iteration) => iteration.setting === setting)?.at;
  }

  /** The nearest visible iteration before (-1) or after (1) one. */
  neighbour(at: number, side: 1 | -1): number | undefined {
    const order = side > 0 ? this.order.value : this.order.value.toReversed();
    return order.slice(order.indexOf(at) + 1).find((each) => !this.hidden.value.has(each));
  }

  layouts(dimensions: 1 | 2) {
    if (!this.evidence.value) return undefined;
    return this.extra("layouts", { dimensions });
  }

  layout(dimensions: 1 | 2): Layout | undefined {
    const method = this.layoutNames[dimensions].value;
    if (!method && dimensions === 1) return this.evidence.value?.line;
    const ranked = this.layouts(dimensions)?.ranked;
    return ranked?.find((layout) => layout.method === method) ?? ranked?.[0];
  }

  offers<N extends Name>(name: N, args: Given<N> = {}) {
    return offered(name, { round: this.round, ...args });
  }

  lookAtFinal() {
    batch(() => {
      this.pickedAt.value = this.picked.value = null;
    });
  }

  lookAt(at: number) {
    batch(() => {
      this.pickedAt.value = at;
      if (this.picked.value?.at !== at) this.picked.value = null;
      this.marked.value = [];
    });
  }

  pick(group: Group | null) {
    batch(() => {
      this.lookAt(group?.at ?? this.current.value);
      this.picked.value = group;
    });
  }

  toggle(at: number) {
    const hidden = new Set(this.hidden.value);
    if (!hidden.delete(at)) hidden.add(at);
    this.hidden.value = hidden;
  }

  /** Hides every other axis; with no argument, shows them all. */
  showOnly(shown: number[] = this.order.value) {
    this.hidden.value = new Set(this.order.value.filter((at) => !shown.includes(at)));
  }

  /** Shows an iteration and `reach` neighbours on either side. */
  showAround(at: number, reach: number) {
    const place = this.order.value.indexOf(at);
    this.showOnly(this.order.value.slice(Math.max(0, place - reach), place + reach + 1));
  }
}

const models = new WeakMap<SweepData, Sweep>();

export function sweepOf(number: number): Sweep | undefined {
  const finished = study.value?.rounds.find((each) => each.number === number)?.finished;
  // Asking about a running round would score its fits again after every one.
  if (!finished && working.value) return undefined;
  const data = answer("sweep", { round: number });
  if (data && !models.has(data)) models.set(data, new Sweep(number, data));
  return data && models.get(data);
}

/** The current round, once it is loaded, if it is a sweep with at least one iteration. */
export const sweep = computed(() =>
  round.value?.kind === "sweep" && round.value.steps ? sweepOf(round.value.number) : undefined,
);

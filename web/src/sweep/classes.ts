/** Class columns made from a sweep's labels. */

import { once } from "../core/once";
import { screen } from "../core/state";
import { colours } from "../core/theme";
import { flowEnds, transitions } from "../core/twins";
import type { ClassColumn, ClassItem } from "../core/types";
import type { Sweep } from "./model";
import { toldApart } from "./shades";
import { fullName } from "./terms";
import { type Group, NOISE, type Paths } from "./types";

type Described = Omit<ClassItem, "count">;

const rowCodes = new WeakMap<Paths, { key: string; codes: Int32Array }[]>();
const COLUMNS_KEPT = 3;
const CLEARLY_APART = 22;

/** `classOf` gives each path's position in `described`, or -1. Classes with no rows are dropped. */
function column(
  sweep: Sweep,
  kind: ClassColumn["origin"]["kind"],
  title: string,
  described: Described[],
  classOf: (labels: Paths["labels"]) => Int32Array,
): ClassColumn | undefined {
  const paths = sweep.paths.value;
  if (!paths) return undefined;
  const ofPath = classOf(paths.labels);
  const counts = new Int32Array(described.length + 1);
  ofPath.forEach((at, path) => {
    counts[at + 1] += paths.sizes[path];
  });
  const items: ClassItem[] = [];
  const kept = described.map((item, at) =>
    counts[at + 1] || kind === "flow" ? items.push({ ...item, count: counts[at + 1] }) - 1 : -1,
  );
  // A change of colours or names leaves the codes as they are, so they are not made again.
  const key = `${kind} ${title}`;
  const recent = rowCodes.get(paths) ?? [];
  let codes = recent.find((each) => each.key === key)?.codes;
  if (!codes) {
    const codeOf = ofPath.map((at) => (at < 0 ? -1 : kept[at]));
    codes = new Int32Array(paths.ofRow.length);
    for (let row = 0; row < codes.length; row++) codes[row] = codeOf[paths.ofRow[row]];
    rowCodes.set(paths, [{ key, codes }, ...recent].slice(0, COLUMNS_KEPT));
  }
  return { title, codes, items, origin: { kind, round: sweep.round } };
}

function describe(sweep: Sweep, group: Group): Described {
  return {
    name: fullName(sweep, group),
    colour: sweep.colourOf.value(group),
    noise: group.group === NOISE,
    order: sweep.layout(1)?.coordinates[group.pooled] ?? Number.MAX_VALUE,
    from: group,
  };
}

/** A class for each group of an iteration. */
export function iterationClasses(sweep: Sweep, at: number) {
  const { groups, title, count } = sweep.iterations[at];
  const described = groups.map((group) => describe(sweep, group));
  return column(sweep, "iteration", `Groups at ${title}`, described, (labels) =>
    Int32Array.from(labels[at], (label) => (label === NOISE ? count : label)),
  );
}

const codesOf = once((codes: ArrayLike<number>) => Int32Array.from(codes));

/** The final groups under their names. Their order is that of the summary, then those in none. */
export function finalClasses(sweep: Sweep): ClassColumn | undefined {
  const { summary, codes, colours: inks = [] } = sweep.final.value ?? {};
  if (!summary) return undefined;
  if (!codes) {
    const own = iterationClasses(sweep, sweep.position(summary.setting) as number);
    // Elsewhere the rows go by the numbers that the flows show.
    if (screen.value !== "final") return own;
    const named = (item: ClassItem, at: number) => ({
      ...item,
      name: summary.groups[at]?.name ?? item.name,
    });
    return own && { ...own, title: "Final groups", items: own.items.map(named) };
  }
  const items: ClassItem[] = summary.groups.map(({ name, size }, order) => ({
    name,
    colour: inks[order],
    count: size,
    noise: false,
    order,
  }));
  if (summary.ungrouped) {
    const [colour, count] = [colours.value.noise, summary.ungrouped];
    items.push({ name: "No group", colour, count, noise: true, order: items.length });
  }
  const origin = { kind: "column", round: sweep.round } as const;
  return { title: "Final groups", codes: codesOf(codes), items, origin };
}

/** The rows of a group, by where they go in another iteration ("from") or come from ("to"). */
export function transitionClasses(sweep: Sweep, kind: "from" | "to", group: Group, other: number) {
  const { groups, label, count } = sweep.iterations[other];
  const described = groups.map((each) => {
    const [from, to] = kind === "from" ? [group, each] : [each, group];
    return { ...describe(sweep, each), name: `${from.id} → ${to.id}`, from, to };
  });
  const title = kind === "from" ? `From ${group.id} to ${label}` : `From ${label} to ${group.id}`;
  const made = column(sweep, kind, title, described, (labels) =>
    transitions(labels[group.at], group.group, labels[other], count),
  );
  if (sweep.colourBy.value === "distinct") return made;
  // Rows pass to similar groups, which have similar colours, and must still differ on a map.
  const items = made?.items.filter(({ noise }) => !noise).sort((a, b) => b.count - a.count) ?? [];
  const shades = toldApart(
    items.map(({ colour }) => colour),
    CLEARLY_APART,
  );
  for (const [at, item] of items.entries()) item.colour = shades[at];
  return made;
}

/** The rows at the two ends of one flow. */
export function flowClasses(sweep: Sweep, from: Group, to: Group) {
  const { membership, good, outgoing } = colours.value;
  const described = [
    { name: "left only", colour: membership, noise: false, order: 0, from },
    { name: "shared", colour: good, noise: false, order: 1, from, to },
    { name: "right only", colour: outgoing, noise: false, order: 2, from: to },
  ];
  return column(sweep, "flow", `${from.id} → ${to.id}`, described, (labels) =>
    flowEnds(labels[from.at], from.group, labels[to.at], to.group),
  );
}

/** The members of one group. */
export function memberClasses(sweep: Sweep, group: Group) {
  return column(sweep, "members", `Members of ${group.id}`, [describe(sweep, group)], (labels) =>
    Int32Array.from(labels[group.at], (label) => (label === group.group ? 0 : -1)),
  );
}

function rowsWhere({ ofRow, sizes }: Paths, holds: (path: number) => boolean): Uint8Array {
  const inside = Uint8Array.from(sizes, (_, path) => Number(holds(path)));
  const mask = new Uint8Array(ofRow.length);
  for (let row = 0; row < mask.length; row++) mask[row] = inside[ofRow[row]];
  return mask;
}

/** 1 for each row that is in all of these groups. */
export const rowsIn = (paths: Paths, ...groups: Group[]) =>
  rowsWhere(paths, (path) => groups.every(({ at, group }) => paths.labels[at][path] === group));

/** 1 for each row that goes from one of the sources to one of the targets. */
export const rowsOfChange = (
  paths: Paths,
  left: number,
  right: number,
  from: number[],
  to: number[],
) =>
  rowsWhere(
    paths,
    (path) => from.includes(paths.labels[left][path]) && to.includes(paths.labels[right][path]),
  );

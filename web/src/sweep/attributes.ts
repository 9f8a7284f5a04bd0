/** The numbers that describe a group, for tooltips and for the size of dots. */
import { extent } from "d3-array";
import { number, titled } from "../core/format";
import type { Sweep } from "./model";
import type { Group } from "./types";

const PROBABILITY = "archetype_probability";
const TITLES: Record<string, string> = {
  size: "Rows",
  membership: "Mean membership",
  outlier: "Mean outlier score",
  dbcv: "DBCV",
  coherence_cv: "Coherence (C_V)",
  coherence_npmi: "Coherence (NPMI)",
};

function keysOf(sweep: Sweep): string[] {
  const keys = Object.keys(sweep.iterations[0].attributes);
  return [...keys.filter((key) => key !== "prevalence"), PROBABILITY];
}

function attribute(sweep: Sweep, group: Group, key: string): number {
  if (key === PROBABILITY) return sweep.level.value?.probabilities[group.pooled] ?? Number.NaN;
  return sweep.iterations[group.at].attributes[key]?.at(group.group) ?? Number.NaN;
}

const attributeTitle = (key: string) => TITLES[key] ?? titled(key);

export const sizeOptions = (sweep: Sweep) =>
  [["", "Equal"], ...keysOf(sweep).map((key) => [key, attributeTitle(key)])] as [string, string][];

/** A group's measures as names and values, without its size. */
export function measuresOf(sweep: Sweep, group: Group): [string, string][] {
  return keysOf(sweep)
    .filter((key) => key !== "size" && Number.isFinite(attribute(sweep, group, key)))
    .map((key) => [attributeTitle(key), number(attribute(sweep, group, key))]);
}

/** Gives each group a radius whose area grows with the chosen attribute. */
export function radii(sweep: Sweep, least: number, most: number): (group: Group) => number {
  const key = sweep.sizeBy.value;
  const [low = 0, high = 0] = extent(sweep.pool, (group) => attribute(sweep, group, key));
  if (low === high) return () => (2 * least + most) / 3;
  return (group) => {
    const share = Math.min(1, (attribute(sweep, group, key) - low) / (high - low) || 0);
    return Math.sqrt(least ** 2 + Math.max(0, share) * (most ** 2 - least ** 2));
  };
}

export function archetypeText(sweep: Sweep, group: Group): string {
  const archetype = sweep.level.value?.labels[group.pooled];
  if (archetype === undefined) return "";
  return archetype < 0 ? "no archetype" : `archetype A${archetype}`;
}

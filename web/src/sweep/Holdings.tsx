import { counted, percent } from "../core/format";
import { Swatch } from "../ui/controls";
import type { Sweep } from "./model";
import { caption } from "./terms";
import type { Group, Level } from "./types";

const MOST_LISTED = 150;

export const summary = ({ count, noisePct }: Level) =>
  `${counted(count, "archetype")}; ${percent(noisePct / 100)} of groups are in none`;

export function Holdings({ sweep, level }: { sweep: Sweep; level: Level }) {
  const { at, title, groups, count } = sweep.iterations[sweep.current.value];
  const complete = sweep.order.value.filter((each) => sweep.complete.value.has(each));
  const lacks = sweep.lacking.value?.[at] ?? [];
  const archetypeOf = (group: Group) => level.labels[group.pooled];
  const own = groups.slice(0, count).sort((a, b) => archetypeOf(a) - archetypeOf(b));
  // An archetype that is lacking is shown by its group in the nearest iteration.
  const nearest = new Map<number, Group>();
  for (const group of sweep.pool.toSorted((a, b) => Math.abs(b.at - at) - Math.abs(a.at - at))) {
    nearest.set(archetypeOf(group), group);
  }
  const chips = (heading: string, listed: Group[]) =>
    listed.length > 0 && (
      <section class="stack" aria-label={heading}>
        <h3>{heading}</h3>
        <div class="chips" onPointerLeave={() => (sweep.hoveredArchetype.value = null)}>
          {listed.slice(0, MOST_LISTED).map((group) => {
            const archetype = archetypeOf(group);
            return (
              <button
                type="button"
                onPointerEnter={() =>
                  (sweep.hoveredArchetype.value = archetype < 0 ? null : archetype)
                }
                onClick={() => sweep.pick(group)}
              >
                <Swatch colour={sweep.colourOf.value(group)} />
                {archetype >= 0 && <b>A{archetype}</b>} {group.at === at ? "" : "as in "}
                {group.id} <small>{caption(sweep, group, 1)}</small>
              </button>
            );
          })}
          {listed.length > MOST_LISTED && <small>and {listed.length - MOST_LISTED} more</small>}
        </div>
      </section>
    );
  const strays = own.filter((group) => archetypeOf(group) < 0);
  return (
    <>
      <section class="stack">
        <h3>{summary(level)}.</h3>
        <p class="row">
          <span class="muted">{complete.length ? "Complete at" : "No setting is complete."}</span>
          {complete.map((each) => (
            <button type="button" class="link" onClick={() => sweep.lookAt(each)}>
              {sweep.iterations[each].label}
            </button>
          ))}
        </p>
      </section>
      {chips(
        `${title} lacks ${counted(lacks.length, "archetype")}`,
        lacks.map((each) => nearest.get(each) as Group),
      )}
      {chips(
        `${title} has ${counted(level.count - lacks.length, "archetype")}`,
        own.slice(strays.length),
      )}
      {chips(`${counted(strays.length, "group")} in no archetype`, strays)}
    </>
  );
}

/** The answer: the groups that the analyst chose and edited, or else the recommended ones. */
import { count, counted, percent } from "../core/format";
import { finalClasses } from "./classes";
import type { Sweep } from "./model";

const MOST_LISTED = 40;

/** Without `traits` it fits a side panel. */
export function FinalGroups({ sweep, traits }: { sweep: Sweep; traits?: boolean }) {
  const final = sweep.final.value?.summary;
  if (!final?.groups.length) return null;
  const own = finalClasses(sweep)?.items;
  const at = sweep.position(final.setting);
  const listed = final.groups
    .map((group, place) => ({
      ...group,
      colour: own
        ? own[place].colour
        : sweep.colourOf.value(sweep.group({ at: at ?? 0, group: group.group })),
    }))
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.group - b.group);
  const more = final.groups.length - listed.length;
  return (
    <>
      <table class="rows final-groups" aria-label="Final groups">
        <thead>
          <tr>
            <th>Group</th>
            <th class="number">Rows</th>
            {traits && <th class="number">Share</th>}
            <th>Trust</th>
            {traits && <th>Set apart by</th>}
          </tr>
        </thead>
        <tbody>
          {listed.map((group) => (
            <tr>
              <td class="words">
                <span class="swatch" style={{ background: group.colour }} />{" "}
                <span class="muted">{group.group}</span> <bdi>{group.name}</bdi>
              </td>
              <td class="number">{count(group.size)}</td>
              {traits && <td class="number">{percent(group.share)}</td>}
              <td>{group.trust}</td>
              {traits && <td class="words">{group.set_apart_by.join(", ")}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <small>And {counted(more, "smaller group")}.</small>}
      {final.ungrouped > 0 && <small>In no group: {counted(final.ungrouped, "row")}.</small>}
    </>
  );
}

export function FinalSection({ sweep }: { sweep: Sweep }) {
  const final = sweep.final.value?.summary;
  if (!final) return null;
  return (
    <section aria-label="The groups">
      <h2>{final.headline}</h2>
      {final.reason && <p dir="auto">{final.reason}</p>}
      {!final.chosen && sweep.verdict.value?.summary.separated === false && (
        <p>The rows form a continuum, so these are segments and not natural groups.</p>
      )}
      <FinalGroups sweep={sweep} traits />
    </section>
  );
}

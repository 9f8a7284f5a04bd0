/** The answer: the groups that the analyst chose and edited, or else the recommended ones. */
import { useSignal } from "@preact/signals";
import { live } from "../../core/answers";
import { count, counted, percent } from "../../core/format";
import { openView } from "../../core/registry";
import { Button, Swatch } from "../../ui/controls";
import { showMenu } from "../../ui/floating";
import { ICONS } from "../../ui/icons";
import { Panel } from "../../ui/Panel";
import { finalClasses } from "../classes";
import type { Sweep } from "../model";
import { WaitingForVerdict } from "../verdict/Waiting";
import { editsOf, selectFinal, Undo } from "./edits";

const HINT = `The groups that you chose and edited, or else those that the verdict recommends. Click
  one to select its rows; its menu names, merges or splits it.`;
const MOST_LISTED = 40;

interface Props {
  sweep: Sweep;
  /** Without them, the table fits a side panel. */
  traits?: boolean;
  actions?: boolean;
}

export function FinalGroups({ sweep, traits, actions }: Props) {
  const all = useSignal(false);
  const { summary: final, colours = [] } = sweep.final.value ?? {};
  if (!final?.groups.length) return null;
  const items = finalClasses(sweep)?.items;
  const listed = final.groups
    .map((group, place) => ({ ...group, place, colour: items?.[place]?.colour ?? colours[place] }))
    .sort((a, b) => b.size - a.size)
    .slice(0, all.value ? undefined : MOST_LISTED)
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
            {actions && live() && <td />}
          </tr>
        </thead>
        <tbody>
          {listed.map((group) => (
            <tr>
              <td class="words">
                <button type="button" onClick={() => selectFinal(sweep, group.place)}>
                  <Swatch colour={group.colour} /> <span class="muted">{group.group}</span>{" "}
                  <bdi>{group.name}</bdi>
                </button>
              </td>
              <td class="number">{count(group.size)}</td>
              {traits && <td class="number">{percent(group.share)}</td>}
              <td>{group.trust}</td>
              {traits && <td class="words muted">{group.set_apart_by.join(", ")}</td>}
              {actions && live() && (
                <td class="actions">
                  <Button
                    icon={ICONS.edit}
                    label={`Edit group ${group.group}`}
                    onClick={(event) => showMenu(event, group.name, editsOf(sweep, group))}
                  />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && (
        <button type="button" class="link" onClick={() => (all.value = true)}>
          Show {counted(more, "smaller group")}
        </button>
      )}
      {final.ungrouped > 0 && <small>In no group: {counted(final.ungrouped, "row")}.</small>}
    </>
  );
}

export function FinalSection({ sweep, actions }: Omit<Props, "traits">) {
  const final = sweep.final.value?.summary;
  if (!final) return null;
  return (
    <section class="stack" aria-label="The groups">
      <h2>{final.headline}</h2>
      {final.reason && <p dir="auto">{final.reason}</p>}
      {!final.chosen && sweep.verdict.value?.summary.separated === false && (
        <p>The rows form a continuum, so these are segments and not natural groups.</p>
      )}
      <FinalGroups sweep={sweep} traits actions={actions} />
    </section>
  );
}

export function FinalPanel({ sweep }: { sweep: Sweep }) {
  const ready = sweep.verdict.value && sweep.need("final");
  const tools = (
    <>
      <Button onClick={() => openView("tree")}>Coarser or finer…</Button>
      <Undo />
    </>
  );
  return (
    <Panel title="Final groups" hint={HINT} tools={tools} plain>
      <div class="scroll">
        {ready ? <FinalSection sweep={sweep} actions /> : <WaitingForVerdict sweep={sweep} />}
      </div>
    </Panel>
  );
}

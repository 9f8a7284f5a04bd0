/** The groups that a sentence of the verdict speaks of, each with its share and its first markers. */
import { count } from "../../core/format";
import type { Sweep } from "../model";
import { topTerms } from "../terms";
import { GroupName } from "../tips";
import type { Group } from "../types";
import { rounded } from "../verdict/Figures";

const WORDS = 3;

export function Marked({ sweep }: { sweep: Sweep }) {
  const marked = sweep.marked.value;
  if (marked.length < 2) return null;
  const words = (group: Group) => {
    if (sweep.data.can.terms) return topTerms(sweep, group, WORDS).map(([term]) => term);
    const markers = sweep.extra("groups", { at: group.at })?.markers[group.group] ?? [];
    return markers
      .slice(0, WORDS)
      .map(({ name, effect }) => `${effect < 0 ? "low" : "high"} ${name}`);
  };
  return (
    <table class="rows final-groups" aria-label="Marked groups">
      <tbody>
        {marked.map((group) => (
          <tr onClick={() => (sweep.picked.value = group)}>
            <td>
              <GroupName sweep={sweep} group={group} />
            </td>
            <td class="number">{count(group.size)}</td>
            <td class="number">{rounded(group.size / sweep.rows)}</td>
            <td class="words">{words(group).join(", ")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import { count, truncated } from "../../core/format";
import { type Bar, Bars } from "../../ui/Bars";
import type { Sweep } from "../model";
import { fullName } from "../terms";
import type { Group } from "../types";

const MOST_BARS = 40;

/** A bar for each of the largest groups, the lowest value last. */
export function GroupBars(props: {
  sweep: Sweep;
  title: string;
  ticks: number[];
  format?(value: number): string;
  rows: [Group, number | null, string][];
}) {
  const { sweep, title, ticks, rows } = props;
  const meant = new Set([sweep.picked.value, ...sweep.marked.value]);
  const shown = rows
    .toSorted(([a], [b]) => Number(meant.has(b)) - Number(meant.has(a)) || b.size - a.size)
    .slice(0, MOST_BARS);
  const which = shown.some(([group]) => meant.has(group))
    ? "the marked ones, then the largest"
    : "the largest";
  const bars = shown.map(
    ([group, value, words]): Bar => ({
      name: fullName(sweep, group),
      value: value ?? 0,
      colour: sweep.colourOf.value(group),
      note: `${words} ${(props.format ?? truncated)(value ?? Number.NaN)}`,
      onClick: () => sweep.pick(group),
    }),
  );
  return (
    <>
      {rows.length > MOST_BARS && (
        <small>
          {MOST_BARS} of {count(rows.length)} groups: {which}.
        </small>
      )}
      <Bars
        title={title}
        bars={bars.sort((a, b) => b.value - a.value)}
        domain={[0, 1]}
        ticks={ticks}
        format={props.format ?? ((tick) => `${tick}`.replace("0.", "."))}
      />
    </>
  );
}

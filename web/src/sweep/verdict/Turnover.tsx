/** How many rows each kind of change involves, at each step of the sweep. */
import { max, sum } from "d3-array";
import { count, percent } from "../../core/format";
import { Facts } from "../../ui/controls";
import type { Sweep } from "../model";
import { StepChart } from "./StepChart";

/** Each kind of change but "persists": the tone of its badge, and its colour in the chart. */
export const KINDS: Record<string, { tone: string; colour: string }> = {
  "clean split": { tone: "good", colour: "#35a873" },
  merge: { tone: "accent", colour: "#5b86e8" },
  wastebasket: { tone: "bad", colour: "#e25650" },
  reshuffle: { tone: "warn", colour: "#ecb545" },
  "born from noise": { tone: "", colour: "#a9aeb8" },
  "lost to noise": { tone: "", colour: "#6d7480" },
};

export function Turnover({ sweep }: { sweep: Sweep }) {
  const kinds = Object.entries(KINDS).map(([name, { colour }]) => {
    const moved = sweep.data.flows.map((flows) =>
      sum(flows.kinds ?? [], (kind, at) => (kind === name ? flows.count[at] : 0)),
    );
    return { name, colour, rows: [0, ...moved] };
  });
  const seen = kinds.filter(({ rows }) => rows.some(Boolean));
  const shareAt = (at: number, some: typeof seen) => sum(some, ({ rows }) => rows[at]) / sweep.rows;
  if (!seen.length || sweep.unordered) return null;
  return (
    <section class="stack">
      <h3>Rows involved in a change, on the step to each setting</h3>
      <StepChart
        sweep={sweep}
        label="Rows that change"
        keys={seen}
        most={max(sweep.iterations, ({ at }) => shareAt(at, seen)) ?? 1}
        format={percent}
        column={(at, width, y) =>
          seen.map(({ colour }, level) => {
            const [low, high] = [level, level + 1].map((end) => y(shareAt(at, seen.slice(0, end))));
            return <rect x={-width / 2} width={width} y={high} height={low - high} fill={colour} />;
          })
        }
        tip={(at) => (
          <>
            <h3>Rows, on the step to {sweep.iterations[at].title}</h3>
            <Facts rows={seen.map(({ name, rows }) => [name, count(rows[at])])} />
          </>
        )}
      />
    </section>
  );
}

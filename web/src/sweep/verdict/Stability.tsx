/** Whether groups come back under resampling, how well they are separated, and the ranking. */
import { useSignal } from "@preact/signals";
import { scaleLinear } from "d3-scale";
import { clipped, count, counted, number } from "../../core/format";
import { colours } from "../../core/theme";
import { Axis } from "../../ui/Axis";
import { type Bar, Bars } from "../../ui/Bars";
import { Chart, type Size } from "../../ui/Chart";
import { Button, Empty } from "../../ui/controls";
import { hideTip, showTip } from "../../ui/floating";
import { Guard, Panel } from "../../ui/Panel";
import type { Sweep } from "../model";
import { fullName } from "../terms";
import type { Group, Verdict } from "../types";
import { WaitingForVerdict } from "./Verdict";

interface Resampled {
  jaccard: (number | null)[];
  trust: string[];
  resamples: number;
  rows: number;
}

const HINT = `Each setting is refitted on subsamples of the rows. A group's Jaccard is its overlap
  with its best match in a refit: from 0.75 it is stable, and below 0.6 not to be trusted.`;
const MOST_BARS = 40;

export function Stability({ sweep }: { sweep: Sweep }) {
  const verdict = sweep.verdict.value;
  return (
    <Panel title="Stability" hint={HINT}>
      <div class="scroll">
        {verdict ? (
          <>
            <section class="stack">
              <h3>Support for each setting</h3>
              <Chart label="Support" height={110}>
                {(size) => <Support sweep={sweep} verdict={verdict} {...size} />}
              </Chart>
            </section>
            <Guard key={sweep.current.value}>
              <Jaccards sweep={sweep} verdict={verdict} />
            </Guard>
            <Separation sweep={sweep} verdict={verdict} />
          </>
        ) : (
          <WaitingForVerdict sweep={sweep} />
        )}
      </div>
    </Panel>
  );
}

interface Props {
  sweep: Sweep;
  verdict: Verdict;
}

function Support({ sweep, verdict, width, height }: Props & Size) {
  const order = sweep.order.value;
  const x = scaleLinear([-0.5, order.length - 0.5], [30, width - 6]);
  const y = scaleLinear([0, 1], [height - 34, 6]);
  const step = x(1) - x(0);
  const labelOf = (index: number) => clipped(sweep.iterations[order[index]].label, 9);
  const every = Math.ceil((labelOf(order.length - 1).length * 7 + 18) / step);
  const ticks = [...order.keys()].filter((index) => index % every === 0);
  const { accent, faint, line } = colours.value;
  return (
    <svg
      width={width}
      height={height}
      aria-label="Support for each setting"
      onPointerLeave={hideTip}
    >
      <Axis scale={y} side="left" at={30} grid={width - 36} ticks={[0, 0.5, 1]} />
      <Axis
        scale={x}
        side="bottom"
        at={y(0)}
        ticks={ticks}
        format={labelOf}
        title={sweep.data.parameter}
      />
      {order.map((at, index) => {
        const support = verdict.support[at] ?? 0;
        const box = { x: x(index) - 0.4 * step, width: 0.8 * step };
        const usual = verdict.resampled.includes(at) ? faint : line;
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut to the setting picker.
          <g
            class="node"
            onClick={() => sweep.lookAt(at)}
            onPointerMove={(event) =>
              showTip(event, `${sweep.iterations[at].title}: support ${number(support)}`)
            }
          >
            <rect {...box} y={y(1)} height={y(0) - y(1)} fill="transparent" />
            <rect
              {...box}
              y={y(support)}
              height={y(0) - y(support)}
              fill={at === sweep.current.value ? accent : usual}
            />
          </g>
        );
      })}
    </svg>
  );
}

/** A bar for each of the largest groups, the lowest value last. */
function GroupBars(props: {
  sweep: Sweep;
  title: string;
  ticks: number[];
  rows: [Group, number | null, string][];
}) {
  const { sweep, title, ticks, rows } = props;
  const shown = rows.toSorted(([a], [b]) => b.size - a.size).slice(0, MOST_BARS);
  const bars = shown.map(
    ([group, value, words]): Bar => ({
      name: fullName(sweep, group),
      value: value ?? 0,
      colour: sweep.colourOf.value(group),
      note: `${words} ${value?.toFixed(2) ?? "–"}`,
      onClick: () => sweep.pick(group),
    }),
  );
  return (
    <>
      <Bars
        title={title}
        bars={bars.sort((a, b) => b.value - a.value)}
        domain={[0, 1]}
        ticks={ticks}
      />
      {rows.length > MOST_BARS && (
        <small>
          The {MOST_BARS} largest of {count(rows.length)} groups.
        </small>
      )}
    </>
  );
}

function Jaccards({ sweep, verdict }: Props) {
  const { at, title, groups } = sweep.iterations[sweep.current.value];
  const asked = useSignal(false);
  if (!verdict.resampled.includes(at) && !asked.value) {
    return (
      <div class="card stack">
        <p>{title} was not among the candidates that were resampled.</p>
        <div class="row">
          {verdict.resampled.map((each) => (
            <Button onClick={() => sweep.lookAt(each)}>{sweep.iterations[each].title}</Button>
          ))}
          {sweep.offers("stability", { at }) && (
            <Button kind="primary" onClick={() => (asked.value = true)}>
              Resample {title}
            </Button>
          )}
        </div>
      </div>
    );
  }
  const found = sweep.need<Resampled>("stability", { at });
  if (!found) return <Empty busy>Refitting {title} on subsamples…</Empty>;
  return (
    <section class="stack" aria-label="Under resampling">
      <h3 class="spread">
        {title} under resampling
        <small>
          {counted(found.resamples, "refit")} on {counted(found.rows, "row")}
        </small>
      </h3>
      <GroupBars
        sweep={sweep}
        title="Jaccard with the best match in a refit"
        ticks={[0, 0.6, 0.75, 0.85]}
        rows={found.jaccard.map((value, group) => [groups[group], value, found.trust[group]])}
      />
    </section>
  );
}

function Separation({ sweep, verdict }: Props) {
  const { title, groups } = sweep.iterations[sweep.recommended.value ?? 0];
  if (verdict.groups.every(({ separation }) => separation === null)) return null;
  return (
    <section class="stack" aria-label="Separation">
      <h3>Separation at {title}</h3>
      <GroupBars
        sweep={sweep}
        title="Fall in density towards the nearest group (0: no gap, 1: empty)"
        ticks={[0, 0.5, 1]}
        rows={verdict.groups.map(({ group, separation, bimodal }) => [
          groups[group],
          separation,
          bimodal ? "bimodal" : "",
        ])}
      />
    </section>
  );
}

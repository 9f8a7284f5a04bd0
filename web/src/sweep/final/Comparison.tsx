/** This round's final groups beside another's, joined by the rows that they share. */
import type { Compared, FinalRows, Shared } from "#answers";
import { act, live, optional } from "../../core/answers";
import { count, counted, percent, roundTitle } from "../../core/format";
import { colours, complain, maskOf, perRound, rounds, select } from "../../core/state";
import { fitted } from "../../domain/fitted";
import { Chart, type Size } from "../../ui/Chart";
import { Empty, Facts, Select } from "../../ui/controls";
import { hideTip, showTip } from "../../ui/floating";
import { Panel } from "../../ui/Panel";
import type { Sweep } from "../model";
import { WaitingForVerdict } from "../verdict/Waiting";
import { type Block, GAP, layOut, type Side } from "./blocks";

const HINT = `The final groups of two rounds. A band holds the rows that two groups share, and is
  strong where they are the same group: an overlap (Jaccard) of 80% or more. Groups that two methods
  find alike are the ones to trust. Click a band to select its rows.`;
const [BAR, TOP, LEAST_ROW] = [9, 22, 20];

const chosen = perRound<number | null>(null);

export const rivalsOf = (own: number) =>
  rounds.value.filter(
    ({ kind, finished, number }) => kind === "sweep" && finished && number !== own,
  );

export function Comparison({ sweep }: { sweep: Sweep }) {
  const rivals = rivalsOf(sweep.round);
  const { number: other } = rivals.find(({ number }) => number === chosen().value) ?? rivals[0];
  const compared = sweep.verdict.value && sweep.need("comparison", { other });
  const [own, theirs] = [sweep.final.value, compared && optional("final", { round: other })];
  const tools = (
    <Select
      label="With round"
      value={other}
      options={rivals.map((each) => [each.number, `${each.number} · ${roundTitle(each)}`] as const)}
      onChange={(number) => (chosen().value = number)}
    />
  );
  const ready = compared && own && theirs;
  const counts = [own, theirs].map((final) => final?.summary.groups.length ?? 0);
  const footer = ready && compared.rows > 0 && (
    <span>
      {counted(compared.shared.filter(({ same }) => same).length, "group")} in common, of{" "}
      {counts.join(" and ")}. Adjusted Rand index {compared.ari?.toFixed(2)}, on the{" "}
      {counted(compared.rows, "row")} that both rounds have.
    </span>
  );
  return (
    <Panel title="Rounds compared" hint={HINT} tools={tools} footer={footer}>
      {!ready && <WaitingForVerdict sweep={sweep} />}
      {ready && !compared.rows && <Empty>These rounds have no row in common.</Empty>}
      {ready && compared.rows > 0 && (
        <div class="tall-chart comparing">
          <Chart
            label="Groups of two rounds"
            height={Math.max(440, LEAST_ROW * Math.max(...counts))}
          >
            {(size) => <Bands {...{ size, sweep, compared }} finals={{ own, other: theirs }} />}
          </Chart>
        </div>
      )}
    </Panel>
  );
}

interface BandsProps {
  size: Size;
  sweep: Sweep;
  compared: Compared;
  finals: Record<Side, FinalRows>;
}

function Bands({ size, sweep, compared, finals }: BandsProps) {
  const { blocks, bands } = layOut(compared.shared, TOP, size.height - GAP);
  const room = Math.min(220, 0.33 * size.width);
  const [left, right] = [room + BAR, size.width - room - BAR];
  const nameOf = (side: Side, place: number) =>
    finals[side].summary.groups[place]?.name ?? "No group";
  const inkOf = (side: Side, place: number) => finals[side].colours[place] ?? colours.value.noise;
  const pick = ({ own, other }: Shared) =>
    act("shared_rows", {
      round: sweep.round,
      other: finals.other.summary.round,
      left: own,
      right: other,
    })
      .then((rows) => select(maskOf(rows, sweep.rows)))
      .catch(complain);
  const tip = ({ own, other, rows, jaccard }: Shared) => (
    <>
      <b>
        {nameOf("own", own)} → {nameOf("other", other)}
      </b>
      <Facts
        rows={[
          ["Shared rows", count(rows)],
          ["Overlap", percent(jaccard)],
        ]}
      />
    </>
  );
  const block = (side: Side) => {
    const [x, text] = side === "own" ? [room, room - 5] : [right, right + BAR + 5];
    const { round, title } = finals[side].summary;
    const bar = ({ place, top, height, middle }: Block) => (
      <>
        <rect
          x={x}
          y={top}
          width={BAR}
          height={Math.max(1, height)}
          rx={2}
          fill={inkOf(side, place)}
        />
        <text class="name" x={text} y={middle} dy="0.32em">
          {fitted(nameOf(side, place), room - 12)}
        </text>
      </>
    );
    return (
      <g text-anchor={side === "own" ? "end" : "start"}>
        <text class="axis-title" x={side === "own" ? left : right} y={12}>
          {fitted(`Round ${round}: ${title}`, room, 11, 500)}
        </text>
        {blocks[side].map(bar)}
      </g>
    );
  };
  const bend = (left + right) / 2;
  return (
    <svg {...size} aria-label="Shared rows" onPointerLeave={hideTip}>
      {bands.map(({ shared, from, to, width }) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: the table of groups selects by keyboard
        <path
          class={`shared ${shared.same ? "same" : ""}`}
          aria-label={`${nameOf("own", shared.own)} → ${nameOf("other", shared.other)}: ${count(shared.rows)}`}
          d={`M${left} ${from}C${bend} ${from} ${bend} ${to} ${right} ${to}v${width}C${bend} ${to + width} ${bend} ${from + width} ${left} ${from + width}Z`}
          fill={inkOf("own", shared.own)}
          onPointerMove={(event) => showTip(event, tip(shared))}
          onClick={() => live() && pick(shared)}
        />
      ))}
      {block("own")}
      {block("other")}
    </svg>
  );
}

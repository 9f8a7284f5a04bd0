/** Any two trials side by side, with one camera, one selection and one colouring. */
import { batch } from "@preact/signals";
import { sum } from "d3-array";
import { ask, optional } from "../core/answers";
import { counted, number } from "../core/format";
import { classes, complain, maskOf, perRound, select, selection } from "../core/state";
import { Caption } from "../domain/Beside";
import { ColourBy, chosenShade, chosenShading } from "../domain/embedding/ColourBy";
import { type Drawn, MapControls, RowMap } from "../domain/embedding/RowMap";
import type { Shading } from "../domain/embedding/shades";
import { type Camera, type Frame, placed, union, withRoom } from "../domain/plane/frame";
import { Chart } from "../ui/Chart";
import { Button, Empty, Select } from "../ui/controls";
import { Panel } from "../ui/Panel";
import {
  mapOf,
  pairOf,
  type Side,
  scoreText,
  shownAt,
  type Trial,
  type Tuning,
  trialName,
} from "./model";
import { SIDE_MARKS } from "./Timeline";

const QUALITIES = {
  Reliability: { key: "reliability", low: true },
  "Neighbour recall": { key: "neighbor_recall", low: true },
  LOF: { key: "lof", low: false },
} as const;
const SIDES = ["left", "right"] as const;

const mapsCamera = perRound<Camera | null>(null);
/** The row whose neighbours are shown. It lapses when the selection is no longer its own. */
const focus = perRound<{ row: number; neighbours: Int32Array; made: Uint8Array } | null>(null);

const HINT =
  "Maps are turned and scaled to lie on the baseline's, which changes none of their metrics. " +
  "Click a point to join it to its true neighbours: long lines are neighbours that the map has " +
  "pulled apart. Drag to pan, scroll to zoom, shift and drag to select.";

const focused = () => (focus().value?.made === selection.value ? focus().value : null);

const rowScores = ({ round }: Tuning, { index }: Trial) =>
  optional("trial_rows", { round: round.number, trial: index });

function shadingOf(tuning: Tuning, trial: Trial): Shading | undefined {
  const chosen = chosenShade();
  if (chosen?.kind !== "own") return chosenShading();
  const { key, low } = QUALITIES[chosen.name as keyof typeof QUALITIES];
  const [values, scaleBy] = [trial, tuning.baseline].map((each) => rowScores(tuning, each)?.[key]);
  return values && scaleBy && { title: chosen.name, values, scaleBy, low };
}

async function showNeighbours({ round }: Tuning, row: number | null) {
  if (row === null) return select(null);
  const all = await ask("neighbors", { round: round.number });
  const k = all.length / round.rows;
  const neighbours = all.subarray(row * k, (row + 1) * k);
  const made = maskOf([row, ...neighbours], round.rows);
  batch(() => {
    select(made);
    focus().value = { row, neighbours, made };
  });
}

export function Maps({ tuning }: { tuning: Tuning }) {
  const pair = pairOf(tuning);
  const drawn = SIDES.map((side) => mapOf(tuning, pair[side]));
  const home = withRoom(union(drawn.flatMap((points) => (points ? [points.bounds] : []))));
  const options = tuning.trials.map((trial) => [trial.index, trialName(trial)] as const);
  const dubious = rowScores(tuning, pair.right)?.dubious;
  const tools = (
    <>
      {SIDES.map((side) => (
        <Select
          label={SIDE_MARKS[side]}
          value={pair[side].index}
          options={options}
          onChange={(index) => (shownAt[side]().value = index)}
        />
      ))}
      <ColourBy own={Object.keys(QUALITIES)} />
      {dubious?.includes(1) && (
        <Button
          label="Select the rows that map B has placed among strangers"
          onClick={() => select(Uint8Array.from(dubious))}
        >
          {counted(sum(dubious), "dubious row")}
        </Button>
      )}
      <MapControls dimensions={tuning.dimensions} />
    </>
  );
  return (
    <Panel legend={!chosenShade()} title="Maps" class="trial-maps" hint={HINT} tools={tools}>
      <div class="panes">
        {SIDES.map((side, at) => {
          const [trial, points] = [pair[side], drawn[at]];
          if (!points) return <Empty busy />;
          const scores = rowScores(tuning, trial);
          return (
            <Chart label={`Map ${SIDE_MARKS[side]}: ${trialName(trial)}`}>
              {(size) => (
                <RowMap
                  {...{ size, points, home }}
                  camera={mapsCamera()}
                  column={classes.value}
                  shading={shadingOf(tuning, trial)}
                  action="Click to show its true neighbours"
                  facts={(row) =>
                    Object.entries(QUALITIES).map(([title, { key }]) => [
                      title,
                      number(scores?.[key][row]),
                    ])
                  }
                  onPick={(row) => showNeighbours(tuning, row).catch(complain)}
                >
                  {(frame) => <Overlay {...{ frame, points, side, trial, scores }} />}
                </RowMap>
              )}
            </Chart>
          );
        })}
      </div>
    </Panel>
  );
}

interface OverlayProps {
  frame: Frame;
  points: Drawn;
  side: Side;
  trial: Trial;
  scores: ReturnType<typeof rowScores>;
}

function Overlay({ frame, points, side, trial, scores }: OverlayProps) {
  const shown = focused();
  const at = (row: number) => placed(frame.matrix, points.x[row], points.y[row]);
  const k = shown?.neighbours.length ?? 0;
  return (
    <>
      {shown && (
        <g class="neighbours">
          {[...shown.neighbours].map((row) => (
            <path d={`M${at(shown.row)}L${at(row)}`} />
          ))}
          <circle class="ring" r={6} transform={`translate(${at(shown.row)})`} />
        </g>
      )}
      <Caption>
        {SIDE_MARKS[side]} · {trialName(trial)}
        <tspan dx={8}>
          {shown && scores
            ? `${Math.round(k * scores.neighbor_recall[shown.row])} of its ${counted(k, "true neighbour")} kept nearest`
            : `${trial.title}, score ${scoreText(trial.score)}`}
        </tspan>
      </Caption>
    </>
  );
}

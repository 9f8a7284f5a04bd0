/** The scores over the trials, and each raw metric beside them. */
import { extent, least } from "d3-array";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { fitted } from "../domain/fitted";
import { Axis } from "../ui/Axis";
import { pointer, type Size } from "../ui/Chart";
import { Facts } from "../ui/controls";
import { hideTip, showTip } from "../ui/floating";
import { textWidth } from "../ui/font";
import {
  type Measure,
  metricText,
  type Side,
  scoreText,
  type Trial,
  type Tuning,
  trialName,
} from "./model";

interface Box extends Size {
  x: number;
  y: number;
}

interface TrajectoryProps {
  tuning: Tuning;
  pair: Record<Side, Trial>;
  onPick?(trial: Trial, side: Side): void;
}

type Of = (trial: Trial) => number | null;

const SCORES_SHARE = 0.36;
const COLUMNS = 3;
const ARROWS: Record<string, string> = { higher: "↑", lower: "↓", "near 1": "≈1" };
/** The least range of a metric's axis, so that rounding noise does not look like a trend. */
const LEAST_RANGE = { score: 0.1, metric: 0.02 };

export function Trajectory({ size, ...props }: TrajectoryProps & { size: Size }) {
  const { measures } = props.tuning;
  const split = SCORES_SHARE * size.width;
  const [width, height] = [
    (size.width - split) / COLUMNS,
    (size.height - 4) / Math.ceil(measures.length / COLUMNS),
  ];
  return (
    <svg class="trajectory" {...size} aria-label="Scores and metrics by trial">
      <Scores {...props} box={{ x: 52, y: 22, width: split - 76, height: size.height - 58 }} />
      {measures.map((measure, at) => (
        <Metric
          {...props}
          measure={measure}
          box={{
            x: split + (at % COLUMNS) * width,
            y: Math.floor(at / COLUMNS) * height + 20,
            width: width - 16,
            height: height - 28,
          }}
        />
      ))}
    </svg>
  );
}

function scalesOf({ trials }: Tuning, box: Box, series: Of[], leastRange: number) {
  const [low = 0, high = 0] = extent(
    series.flatMap((of) => trials.map(of)),
    (value) => value,
  );
  const slack = Math.max(0, leastRange - (high - low)) / 2;
  return {
    x: scaleLinear(
      [0, Math.max(1, trials[trials.length - 1].index)],
      [box.x + 4, box.x + box.width - 4],
    ),
    y: scaleLinear([low - slack, high + slack], [box.y + box.height, box.y]),
  };
}

type Scales = ReturnType<typeof scalesOf>;

function Series({
  tuning,
  pair,
  of,
  x,
  y,
  small,
  kind,
}: TrajectoryProps & Scales & { of: Of; small?: boolean; kind: string }) {
  const trials = tuning.trials.filter((trial) => of(trial) != null);
  const place = (trial: Trial): [number, number] => [x(trial.index), y(of(trial) as number)];
  return (
    <g class={`series ${kind}`}>
      <path d={line()(trials.map(place)) ?? ""} />
      {trials.map((trial) => {
        const side = trial === pair.right ? "right" : trial === pair.left ? "left" : "";
        const r = (side ? 4 : 2.4) * (small ? 0.75 : 1);
        return <circle class={side} r={r} transform={`translate(${place(trial)})`} />;
      })}
    </g>
  );
}

function Hits({
  tuning,
  onPick,
  box,
  x,
  facts,
}: TrajectoryProps & Pick<Scales, "x"> & { box: Box; facts(trial: Trial): [string, string][] }) {
  const under = (event: MouseEvent) =>
    least(tuning.trials, ({ index }) => Math.abs(x(index) - box.x - pointer(event)[0])) as Trial;
  const tip = (trial: Trial) => (
    <>
      <b>{trialName(trial)}</b>
      <Facts rows={facts(trial)} />
    </>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the timeline does the same by keyboard
    <rect
      {...box}
      fill="transparent"
      cursor={onPick ? "pointer" : undefined}
      onPointerMove={(event) => showTip(event, tip(under(event)))}
      onPointerLeave={hideTip}
      onClick={(event) => onPick?.(under(event), event.shiftKey ? "left" : "right")}
    />
  );
}

function Scores({ box, ...props }: TrajectoryProps & { box: Box }) {
  const { trials, final } = props.tuning;
  const judged = trials.filter(({ model_score }) => model_score !== null);
  const [composite, model]: Of[] = [(trial) => trial.composite, (trial) => trial.model_score];
  const { x, y } = scalesOf(props.tuning, box, [composite, model], LEAST_RANGE.score);
  y.nice(4);
  const gap = area<Trial>(
    ({ index }) => x(index),
    (trial) => y(trial.composite),
    (trial) => y(trial.model_score as number),
  );
  const facts = (trial: Trial): [string, string][] => [
    ["Composite", scoreText(trial.composite)],
    ...(judged.length ? [["Model's score", scoreText(trial.model_score)] as [string, string]] : []),
  ];
  return (
    <g aria-label="Scores">
      <Axis
        scale={y}
        side="left"
        at={box.x}
        grid={box.width}
        title="Score, out of 10"
        ticks={y.ticks(4)}
        format={y.tickFormat(4)}
      />
      <Axis
        scale={x}
        side="bottom"
        at={box.y + box.height}
        title="Trial"
        ticks={x.ticks(8).filter(Number.isInteger)}
      />
      <path class="final" d={`M${x(final.index)} ${box.y}v${box.height}`} />
      {judged.length > 0 && <path class="gap" d={gap(judged) ?? ""} />}
      <Series {...props} {...{ x, y }} of={composite} kind="composite" />
      <Series {...props} {...{ x, y }} of={model} kind="model" />
      <text x={box.x} y={box.y - 10}>
        <tspan class="composite">● Composite</tspan>
        {judged.length > 0 && (
          <tspan class="model" dx={8}>
            ● Model's score
          </tspan>
        )}
        <tspan class="final-key" dx={8}>
          ¦ final
        </tspan>
      </text>
      <Hits {...props} {...{ box, x, facts }} />
    </g>
  );
}

function Metric({ box, measure, ...props }: TrajectoryProps & { box: Box; measure: Measure }) {
  const { tuning, pair } = props;
  const { key, title, better } = measure;
  const of: Of = (trial) => trial.metrics[key];
  const { x, y } = scalesOf(tuning, box, [of], LEAST_RANGE.metric);
  const facts = (trial: Trial): [string, string][] => [
    [
      title,
      metricText(of(trial)) +
        (trial.errors[key] ? ` ± ${metricText(trial.errors[key])}, from a sample` : ""),
    ],
    ["Better when", better],
    ["Weight in the composite", tuning.weights[key]?.toFixed(2) ?? "none"],
  ];
  const [before, after] = [metricText(of(pair.left)), metricText(of(pair.right))];
  const room = box.width - textWidth(after, 11, 600) - 8;
  return (
    <g aria-label={title}>
      <text x={box.x} y={box.y - 8} class={tuning.weights[key] ? "name" : ""}>
        {fitted(`${title} ${ARROWS[better]}`, room)}
      </text>
      <text class="name" x={box.x + box.width} y={box.y - 8} text-anchor="end" font-weight={600}>
        {after}
      </text>
      {of(pair.left) != null && (
        <path
          class="level"
          d={`M${box.x} ${y(of(pair.left) as number)}h${box.width}`}
          aria-label={`A: ${before}`}
        />
      )}
      <Series {...props} {...{ x, y, of }} small kind="metric" />
      <Hits {...props} {...{ box, x, facts }} />
    </g>
  );
}

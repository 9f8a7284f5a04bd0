import { useSignal } from "@preact/signals";
import { count, counted } from "../../core/format";
import { colours } from "../../core/theme";
import { Button, bound, Check, Segmented, Select, Slider, Swatch } from "../../ui/controls";
import { ICONS, Icon } from "../../ui/icons";
import type { Key } from "../../ui/legend";
import { Panel } from "../../ui/Panel";
import { ColourChoice, LayoutChoice, SizeChoice } from "../choices";
import { trace } from "../flows";
import { axesMenu, groupMenu } from "../menus";
import type { Sweep } from "../model";
import { fitsBeside } from "../SettingLabels";
import { FlowChart } from "./FlowChart";
import { halves, violinsOf } from "./Violins";

const HINT = `Each axis is one setting, and each bar a group. A band carries the rows that two
  groups share. Level bands mean groups that persist; forks are splits and merges. Click a setting
  to hide its axis, a group to follow its rows, and right-click either for more.`;
const MOST_VIOLIN_AXES = 7;
const MODES = [
  ["bars", "Bars"],
  ["dots", "Dots"],
  ["violins", "Violins"],
] as const;
const VIOLIN_MODES = [
  ["split", "Split"],
  ["overlaid", "Overlaid"],
  ["membership", "Membership"],
  ["outlier", "Outlier"],
] as const;
const FOLDS = [
  [20, "20 groups"],
  [50, "50 groups"],
  [100, "100 groups"],
  [Infinity, "Never"],
] as const;
const ROUND_NUMBERS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) =>
  [1, 2, 3, 5].map((n) => n * 10 ** power),
);

export function FlowPanel({ sweep }: { sweep: Sweep }) {
  const more = useSignal(false);
  return (
    <Panel
      title="Flows"
      hint={HINT}
      tools={
        <>
          <Tools sweep={sweep} />
          <Button
            icon={ICONS.sliders}
            kind="quiet"
            pressed={more.value}
            onClick={() => (more.value = !more.value)}
          >
            Options
          </Button>
        </>
      }
      footer={<Footer sweep={sweep} />}
    >
      {more.value && <Options sweep={sweep} />}
      <FlowChart sweep={sweep} />
    </Panel>
  );
}

function Tools({ sweep }: { sweep: Sweep }) {
  const { mode, violinMode, thinnest } = sweep;
  const steps = ROUND_NUMBERS.filter((rows) => rows <= Math.max(5, sweep.rows / 10));
  const shown = sweep.visible.value.length;
  return (
    <>
      <Segmented label="Draw groups as" options={MODES} {...bound(mode)} />
      {mode.value === "violins" && (
        <Select bare label="Violins show" options={VIOLIN_MODES} {...bound(violinMode)} />
      )}
      {mode.value === "dots" && <SizeChoice sweep={sweep} />}
      <Button onClick={(event) => axesMenu(event, sweep)} label="Choose the axes to show">
        {shown === sweep.iterations.length
          ? "All axes"
          : `${shown} of ${sweep.iterations.length} axes`}
        <Icon path={ICONS.down} size={14} />
      </Button>
      {mode.value !== "dots" && (
        <Slider
          label="Thinnest band"
          min={0}
          max={steps.length - 1}
          value={steps.indexOf(thinnest.value)}
          shown={counted(thinnest.value, "row")}
          onChange={(at) => (thinnest.value = steps[at])}
        />
      )}
    </>
  );
}

function Options({ sweep }: { sweep: Sweep }) {
  const sequences = [
    ["setting", sweep.data.parameter],
    ["similarity", "Similarity"],
    ...sweep.data.measures.map(({ key, title }) => [key, title]),
  ] as [string, string][];
  return (
    <div class="options">
      <ColourChoice sweep={sweep} />
      <LayoutChoice sweep={sweep} dimensions={1} />
      {sweep.unordered && (
        <Select label="Order axes by" options={sequences} {...bound(sweep.sequence)} />
      )}
      <Select<number> label="Fold above" options={FOLDS} {...bound(sweep.foldAbove)} />
      {sweep.iterations.some(({ groups, count }) => groups.length > count) && (
        <Check to={sweep.showNoise}>Show noise</Check>
      )}
    </div>
  );
}

/** The colours that do not stand for a group. */
function keysOf(sweep: Sweep): Key[] {
  const shown = sweep.visible.value.map((at) => sweep.iterations[at]);
  const scores = sweep.mode.value === "violins" ? halves(sweep).map(([score]) => score) : [];
  const folds = shown.some(({ count }) => count > sweep.foldAbove.value);
  const noise = sweep.showNoise.value && shown.some(({ groups, count }) => groups.length > count);
  return [
    ...(fitsBeside(sweep) ? [] : [{ name: `Axes: ${sweep.data.parameter}`, colour: "none" }]),
    ...scores.map((name) => ({ name, colour: colours.value[name] })),
    ...(folds ? [{ name: "small groups, folded", colour: colours.value.folded }] : []),
    ...(noise ? [{ name: "noise", colour: colours.value.noise }] : []),
  ];
}

function Footer({ sweep }: { sweep: Sweep }) {
  const [picked, traced] = [sweep.picked.value, trace(sweep)];
  const violins = sweep.mode.value === "violins" && violinsOf(sweep);
  const bandwidths = violins
    ? halves(sweep).map(([score]) => violins[score].bandwidth.toFixed(3))
    : [];
  return (
    <>
      {picked && (
        <button type="button" class="link" onClick={(event) => groupMenu(event, sweep, picked)}>
          Actions for {picked.id}…
        </button>
      )}
      {traced && <span>Strong colour follows the {traced.what}.</span>}
      {(picked || sweep.marked.value.length > 0) && (
        <button type="button" class="link" onClick={() => sweep.pick(null)}>
          Let go
        </button>
      )}
      {!traced && !violins && (
        <span class="tip">Click a group to follow its rows; right-click for more.</span>
      )}
      {keysOf(sweep).map(({ name, colour }) => (
        <span class="group-name">
          {colour !== "none" && <Swatch colour={colour} />} {name}
        </span>
      ))}
      {violins && sweep.visible.value.length > MOST_VIOLIN_AXES && (
        <button type="button" class="link" onClick={() => sweep.showAround(sweep.current.value, 1)}>
          Widen them: show only {sweep.iterations[sweep.current.value].title} and its neighbours
        </button>
      )}
      {violins && <span>Ticks: quartiles. Bandwidth {bandwidths.join(", ")}.</span>}
      {sweep.thinnest.value > 1 && (
        <span>Bands under {count(sweep.thinnest.value)} rows are hidden.</span>
      )}
    </>
  );
}

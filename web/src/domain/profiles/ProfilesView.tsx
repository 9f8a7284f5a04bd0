import { signal } from "@preact/signals";
import { sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { answer } from "../../core/answers";
import { count, counted } from "../../core/format";
import { once } from "../../core/once";
import { classes, perRound, round } from "../../core/state";
import type { RoundInfo } from "../../core/types";
import { Chart } from "../../ui/Chart";
import { bound, Empty, Segmented } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { Coverage } from "../Coverage";
import { useClassPaint } from "../plane/paint";
import { type Values, VariableSearch, variable } from "../variables";
import { Parallel } from "./Parallel";
import { sampleOf } from "./statistics";

const MOST_LINES = 2_000;

const missingIn = once((values: Values) => sum(values, (value) => +Number.isNaN(value)));
const chosenAxes = perRound<string[] | null>(null);
const drawn = signal<"both" | "means" | "rows">("both");

const HINT =
  "A thin line for each row and a thick one for each class's mean. Distinct classes take " +
  "different paths. Drag along an axis to select rows; brushes on several axes combine. Click an " +
  "axis's name to move or remove it.";

/** Places alone are better seen on the map. */
export function hasProfiles({ basis, columns, roles, place, steps }: RoundInfo) {
  const measured = columns.some(
    ({ name, kind }) => kind === "number" && name !== roles.id && !place.includes(name),
  );
  return steps > 0 && basis !== "none" && (basis !== "places" || measured);
}

export function ProfilesView() {
  const { number, rows } = round.value as RoundInfo;
  const variables = answer("variables", { round: number });
  const chosen = chosenAxes();
  const names = chosen.value ?? variables?.axes ?? [];
  const loaded = names.map(variable).filter((values) => values !== undefined);
  const missing = sum(loaded, missingIn);
  const column = classes.value;
  const paint = useClassPaint(column, rows);
  const lines = drawn.value !== "means";
  const sample = useMemo(() => sampleOf(paint, lines ? MOST_LINES : 0), [paint, lines]);
  const tools = variables && (
    <>
      <Segmented
        label="Draw"
        {...bound(drawn)}
        options={[
          ["both", "Both"],
          ["means", "Means"],
          ["rows", "Rows"],
        ]}
      />
      {names.length < variables.names.length && (
        <VariableSearch
          variables={variables}
          label={variables.genes ? "Add a gene" : "Add an axis"}
          onPick={(name) => (chosen.value = [...new Set([...names, name])])}
        />
      )}
    </>
  );
  const footer = variables && (
    <>
      <Coverage rows={rows} />
      {lines && sample.rows.length < sample.of && (
        <span>
          Lines are a sample of {count(sample.rows.length)}; means and brushes use all rows
        </span>
      )}
      {missing > 0 && <span>Lines and means leave out {counted(missing, "missing value")}</span>}
      {names.length < variables.total && (
        <span>
          {names.length} of {counted(variables.total, variables.genes ? "gene" : "feature")}
          {variables.genes && ", as log-normalised expression"}
        </span>
      )}
    </>
  );
  return (
    <Panel legend title="Parallel coordinates" hint={HINT} tools={tools} footer={footer}>
      {(!variables || loaded.length < names.length) && <Empty busy />}
      {variables && names.length < 2 && (
        <Empty>Parallel coordinates need two or more features.</Empty>
      )}
      {names.length > 1 && loaded.length === names.length && (
        <Chart label={`Parallel coordinates of ${column?.title ?? "the rows"}`}>
          {(size) => (
            <Parallel
              {...{ size, names, column, paint }}
              axes={loaded}
              lines={sample.rows}
              means={drawn.value !== "rows"}
              onArrange={(next) => (chosen.value = next)}
            />
          )}
        </Chart>
      )}
    </Panel>
  );
}

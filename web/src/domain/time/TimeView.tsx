import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { counted } from "../../core/format";
import { classes, colours, mutedClasses, selection } from "../../core/state";
import { Chart } from "../../ui/Chart";
import { bound, Empty, Segmented, Select, Slider } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { Coverage } from "../Coverage";
import { Prevalence } from "./Prevalence";
import { periodsOf, times, type Unit, usualUnit, zoneNote } from "./periods";
import { seriesOf } from "./series";

const stacked = signal(true);
const shares = signal(true);
const deviation = signal(1);
const chosenUnit = signal<Unit | null>(null);

const HINT =
  "How common each class is over time. A real group has a history that you can explain. Hover " +
  "for the counts as they are, without smoothing; drag to select the rows of some periods.";

export function TimeView() {
  const [found, column] = [times(), classes.value];
  const dated = found && found.missing < found.values.length ? found : undefined;
  const unit = dated && (dated.units.find((each) => each === chosenUnit.value) ?? usualUnit(dated));
  const periods = dated && unit && periodsOf(dated)(unit);
  const series = useMemo(
    () => column && periods && seriesOf(column, mutedClasses.value, periods, selection.value),
    [column, periods, mutedClasses.value, selection.value, colours.value],
  );
  const tools = dated && unit && (
    <>
      <Segmented
        label="Marks"
        {...bound(stacked)}
        options={[
          [true, "Areas"],
          [false, "Lines"],
        ]}
      />
      <Segmented
        label="Measure"
        {...bound(shares)}
        options={[
          [true, "Shares"],
          [false, "Counts"],
        ]}
      />
      <Select
        label="By"
        value={unit}
        options={dated.units.map((each) => [each, each.name] as const)}
        onChange={(value) => (chosenUnit.value = value)}
      />
      <Slider label="Smooth" min={0} max={6} step={0.5} {...bound(deviation)} />
    </>
  );
  const footer = dated && unit && (
    <>
      <Coverage rows={dated.values.length} />
      {dated.missing > 0 && <span>{counted(dated.missing, "row")} with no time</span>}
      {zoneNote() && <span>{zoneNote()}</span>}
      <span>
        {deviation.value
          ? `Gaussian smoothing, σ = ${deviation.value} ${unit.name}${deviation.value > 1 ? "s" : ""}`
          : "Not smoothed"}
      </span>
    </>
  );
  return (
    <Panel title="Prevalence over time" hint={HINT} tools={tools} footer={footer}>
      {found && !dated && <Empty>None of these rows has a time.</Empty>}
      {(!found || (dated && !series)) && <Empty busy />}
      {series?.length === 0 && <Empty>Every class is hidden.</Empty>}
      {column && periods && series && series.length > 0 && (
        <Chart label={`Prevalence of ${column.title} by ${periods.unit.name}`}>
          {(size) => (
            <Prevalence
              {...{ size, column, periods, series }}
              stacked={stacked.value}
              shares={shares.value}
              deviation={deviation.value}
            />
          )}
        </Chart>
      )}
    </Panel>
  );
}

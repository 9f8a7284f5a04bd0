import { max } from "d3-array";
import { useMemo } from "preact/hooks";
import { count } from "../../core/format";
import { selection, shownRows } from "../../core/state";
import { Axis } from "../../ui/Axis";
import { Chart } from "../../ui/Chart";
import { type Interval, type Periods, zoneNote } from "../time/periods";
import { PeriodBrush, tickName, timeScale } from "../time/TimeAxis";

const BOX = { side: 24, top: 16, bottom: 48, height: 68 };

interface TimeFilterProps {
  periods: Periods;
  interval: Interval | null;
  onChange(interval: Interval | null): void;
}

/** The selected rows, or else those on show, as a bar for each period, with a brush over them. */
export function TimeFilter({ periods, interval, onChange }: TimeFilterProps) {
  const shown = selection.value ?? shownRows.value;
  const counts = useMemo(() => {
    const found = new Int32Array(periods.edges.length - 1);
    periods.ofRow.forEach((period, row) => {
      if (period >= 0 && (!shown || shown[row])) found[period]++;
    });
    return [...found];
  }, [periods, shown]);
  const unit = (BOX.bottom - BOX.top - 2) / (max(counts) || 1);
  return (
    <Chart label="Time filter" height={BOX.height}>
      {(size) => {
        const x = timeScale(periods, [BOX.side, size.width - BOX.side]);
        const bar = (rows: number, at: number) => {
          const [left, right] = [x(periods.edges[at]), x(periods.edges[at + 1])];
          const gap = Math.min(1, (right - left) / 5);
          return `M${left + gap} ${BOX.bottom}v${-rows * unit}H${right}V${BOX.bottom}Z`;
        };
        return (
          <svg {...size} aria-hidden="true">
            <Axis scale={x} side="bottom" at={BOX.bottom} format={tickName} />
            <path class="histogram" d={counts.map(bar).join("")} />
            <text class="halo tick" x={BOX.side} y={BOX.top - 4}>
              {selection.value ? "Selected rows" : "Rows"} per {periods.unit.name}, up to{" "}
              {count(max(counts) ?? 0)}
              {zoneNote() && `. ${zoneNote()}`}
            </text>
            <PeriodBrush
              label="Periods to show"
              scale={x}
              top={BOX.top}
              bottom={BOX.bottom}
              {...{ periods, interval, onChange }}
            />
          </svg>
        );
      }}
    </Chart>
  );
}

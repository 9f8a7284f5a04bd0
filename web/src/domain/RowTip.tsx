/** What every view of rows says of the row under the pointer, and does when it is clicked. */
import type { ComponentChildren } from "preact";
import { optional } from "../core/answers";
import { valueText } from "../core/columns";
import { clipped, counted } from "../core/format";
import { round, rowsOf, select, selection } from "../core/state";
import type { ClassColumn, RoundInfo } from "../core/types";
import { Facts, Swatch } from "../ui/controls";

export type Fact = [ComponentChildren, ComponentChildren];

const NAMING = /^(name|title)$/i;
const LONGEST = 140;

interface RowTipProps {
  row: number;
  column: ClassColumn | undefined;
  facts?: Fact[];
  /** What a click does. */
  action?: string;
}

export function RowTip({ row, column, facts = [], action }: RowTipProps) {
  const { number, roles, columns } = round.value as RoundInfo;
  const entry = (request: "column" | "ids", name?: string) => {
    const found = optional(request, { round: number, name });
    return found ? clipped(valueText(found, row), LONGEST) : "…";
  };
  const heading = columns.find(({ name }) => NAMING.test(name))?.name ?? roles.text[0];
  const named = [roles.label, roles.time].filter((name) => name !== null);
  const item = column?.items[column.codes[row]];
  return (
    <>
      {heading && (
        <p>
          <b>{entry("column", heading)}</b>
        </p>
      )}
      {item && (
        <div class="row">
          <Swatch colour={item.colour} />
          <b>{clipped(item.name, LONGEST)}</b>
          <small>{counted(item.count, "row")}</small>
        </div>
      )}
      <Facts
        rows={[
          [roles.id ?? "id", entry("ids")],
          ...named
            .filter((name) => name !== column?.title)
            .map((name): Fact => [name, entry("column", name)]),
          ...facts,
        ]}
      />
      {(action || item) && <small>{action ?? "Click to select its class"}</small>}
    </>
  );
}

/** Selects the class of a row. A click on nothing, or on that class again, clears the selection. */
export function selectClassOf(column: ClassColumn | undefined, row: number | null) {
  if (!column || row === null || column.codes[row] < 0) return select(null);
  selectClass(column, column.codes[row]);
}

export function selectClass(column: ClassColumn, position: number) {
  const [mask, before] = [rowsOf(column, (each) => each === position), selection.value];
  select(before?.every((flag, row) => flag === mask[row]) ? null : mask);
}

import { type Column, valueText } from "./columns";
import { defused } from "./twins";
import type { ClassColumn } from "./types";

function field(text: string): string {
  const safe = defused(text);
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export type Table = [name: string, values: Column][];

export const asColumn = ({ codes, items }: ClassColumn): Column => ({
  kind: "category",
  codes,
  names: items.map(({ name }) => name),
});

export function csvOf(table: Table, rows: Iterable<number>): Blob {
  const lines = [table.map(([name]) => field(name)).join(",")];
  for (const row of rows) {
    const cells = table.map(([, values]) => {
      const text = valueText(values, row, "");
      return values.kind === "number" ? text : field(text);
    });
    lines.push(cells.join(","));
  }
  // The byte order mark tells spreadsheets that the text is UTF-8.
  return new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
}

/** A line for each row, by id, with its class and whether it is selected. */
export function classTable(
  idName: string,
  ids: Column,
  classes: ClassColumn,
  selection: Uint8Array | null,
): Blob {
  const table: Table = [
    [idName, ids],
    [classes.title, asColumn(classes)],
  ];
  if (selection) {
    const codes = Int32Array.from(selection);
    table.push(["selected", { kind: "category", codes, names: ["false", "true"] }]);
  }
  return csvOf(table, classes.codes.keys());
}

import { type Column, valueText } from "./columns";
import { defused } from "./twins";
import type { ClassColumn } from "./types";

function field(text: string): string {
  const safe = defused(text);
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** A line for each row, by id, with its class and whether it is selected. */
export function classTable(
  idName: string,
  ids: Column,
  classes: ClassColumn,
  selection: Uint8Array | null,
): Blob {
  const names = classes.items.map((item) => field(item.name));
  const lines = [[idName, classes.title, ...(selection ? ["selected"] : [])].map(field).join(",")];
  classes.codes.forEach((code, row) => {
    const selected = selection ? `,${selection[row] === 1}` : "";
    lines.push(`${field(valueText(ids, row, ""))},${names[code] ?? ""}${selected}`);
  });
  // The byte order mark tells spreadsheets that the text is UTF-8.
  return new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
}

import { type Column, cellText } from "./columns";
import type { ClassColumn } from "./types";

// The rule of data/formulas.py, so that a download joins back by id as an export does.
const FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;
const NUMBER = /^[-+]\d+(\.\d+)?$/;

/** Text that a spreadsheet would run as a formula gets an apostrophe, as in the exported tables. */
function field(text: string): string {
  const safe = FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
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
    lines.push(`${field(cellText(ids, row, ""))},${names[code] ?? ""}${selected}`);
  });
  // The byte order mark tells spreadsheets that the text is UTF-8.
  return new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" });
}

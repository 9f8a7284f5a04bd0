/** Which rows the table lists, and in what order. */
import type { Column } from "../core/columns";
import { once } from "../core/once";

/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i" };

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
/** Without case or accents, so that "koln" finds Köln. */
const folded = (text: string) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßøłđæœı]/g, (letter) => PLAIN[letter]);
const lowered = once((names: string[]) => names.map(folded));

/** 1 for each row with a text that holds the query, or with the number that it is. */
export function matching(columns: Column[], rows: number, query: string): Uint8Array {
  const [wanted, value] = [folded(query), Number(query)];
  const found = new Uint8Array(rows);
  for (const column of columns) {
    if (column.kind === "category") {
      const hits = lowered(column.names).map((name) => name.includes(wanted));
      for (let row = 0; row < rows; row++) if (hits[column.codes[row]]) found[row] = 1;
    } else if (column.kind === "number") {
      for (let row = 0; row < rows; row++) if (column.values[row] === value) found[row] = 1;
    } else if (/^\d{4}(-\d\d){0,2}$/.test(query)) {
      const [year, month, day] = query.split("-").map(Number);
      const start = Date.parse(query);
      const end = day ? start + 86_400_000 : Date.UTC(year, month || 12);
      for (let row = 0; row < rows; row++) {
        if (column.values[row] >= start && column.values[row] < end) found[row] = 1;
      }
    }
  }
  return found;
}

/** The positions of the rows that are in every mask. */
export function rowsWithin(rows: number, masks: (Uint8Array | null)[]): Int32Array {
  const given = masks.filter((mask) => mask !== null);
  const kept = new Int32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) if (given.every((mask) => mask[row])) kept[count++] = row;
  return kept.subarray(0, count);
}

function sortKeys(column: Column): Float64Array {
  if (column.kind !== "category") return column.values;
  const { names, codes } = column;
  const ranks: number[] = [];
  const sorted = [...names.keys()].sort((a, b) => collator.compare(names[a], names[b]));
  for (const [rank, code] of sorted.entries()) ranks[code] = rank;
  return new Float64Array(codes).map((code) => ranks[code]);
}

/** Missing values come last in either direction. */
export function sortedBy(column: Column, rows: Int32Array, sign: number): Int32Array {
  const keys = sortKeys(column).map((key) => (Number.isNaN(key) ? Infinity : sign * key));
  return rows.toSorted((a, b) => keys[a] - keys[b] || a - b);
}

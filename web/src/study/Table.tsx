import type { Signal } from "@preact/signals";
import { type Column, valueText } from "../core/columns";
import { clipped } from "../core/format";
import { classes } from "../core/state";
import { Swatch } from "../ui/controls";
import { openRow } from "./RowDetails";

/** The first column names the row, and the second is its class. */
const CLASS = 1;

interface TableProps {
  table: [string, Column | undefined][];
  rows: number[];
  sort: Signal<{ name: string; sign: number }>;
}

export function Table({ table, rows, sort }: TableProps) {
  const entry = (values: Column, at: number, row: number) => {
    const item = at === CLASS && classes.value?.items[classes.value.codes[row]];
    const text = clipped(valueText(values, row), 120);
    if (at === 0) {
      return (
        <button type="button" class="link">
          {text}
        </button>
      );
    }
    return item ? (
      <>
        <Swatch colour={item.colour} /> {text}
      </>
    ) : (
      text
    );
  };
  const heading = (name: string, values: Column, at: number) => {
    const key = `${at} ${name}`;
    const sign = sort.value.name === key ? sort.value.sign : 0;
    return (
      <th
        class={values.kind}
        aria-sort={sign ? (sign > 0 ? "ascending" : "descending") : undefined}
      >
        <button type="button" onClick={() => (sort.value = { name: key, sign: -sign || 1 })}>
          {name}
        </button>
      </th>
    );
  };
  return (
    <div class="table-box">
      <table class="rows">
        <thead>
          <tr>{table.map(([name, values], at) => values && heading(name, values, at))}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr onClick={() => openRow(row)}>
              {table.map(
                ([, values], at) => values && <td class={values.kind}>{entry(values, at, row)}</td>,
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** One row in full, and the link that opens it. */
import { rowIds, valueText, writtenColumn } from "../core/columns";
import { clipped } from "../core/format";
import { classes, round } from "../core/state";
import type { RoundInfo } from "../core/types";
import { Facts } from "../ui/controls";
import { showDialog } from "../ui/Dialog";

const MOST_COLUMNS = 200;
const PREVIEW_COLUMNS = 3;

function textIn(name: string, row: number): string {
  const values = writtenColumn(name);
  return values ? valueText(values, row) : "…";
}

export function openRow(row: number) {
  const ids = rowIds();
  showDialog(`Row ${ids ? valueText(ids, row) : ""}`, <RowDetails row={row} />);
}

function RowDetails({ row }: { row: number }) {
  const { columns, roles } = round.value as RoundInfo;
  const others = columns.filter(({ name }) => !roles.text.includes(name)).slice(0, MOST_COLUMNS);
  const own = classes.value?.items[classes.value.codes[row]];
  const facts = others.map(({ name }): [string, string] => [name, textIn(name, row)]);
  return (
    <div class="row-details">
      {roles.text.map((name) => (
        <section>
          <small>{name}</small>
          <p dir="auto">{textIn(name, row)}</p>
        </section>
      ))}
      <Facts rows={own ? [[classes.value?.title, own.name], ...facts] : facts} />
    </div>
  );
}

/** A row by its id and by what says most about it: its text, or else its first words. */
export function RowLink({ row }: { row: number }) {
  const { columns, roles } = round.value as RoundInfo;
  const wordy = columns.filter(
    ({ name, kind }) => ["text", "category"].includes(kind) && name !== roles.id,
  );
  const names = roles.text.length ? roles.text.slice(0, 1) : wordy.map(({ name }) => name);
  const preview = names.slice(0, PREVIEW_COLUMNS).map((name) => clipped(textIn(name, row), 160));
  const ids = rowIds();
  return (
    <button type="button" class="row-link" onClick={() => openRow(row)}>
      {!roles.text.length && ids && <span class="link">{valueText(ids, row)} </span>}
      {preview.join(" · ")}
    </button>
  );
}

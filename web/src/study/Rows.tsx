/** The table of rows: searched, sorted, and narrowed by the class column and the selection. */
import { type Signal, useComputed, useSignal } from "@preact/signals";
import { optional } from "../core/answers";
import { type Column, cellText, rowIds, writtenColumn } from "../core/columns";
import { clipped, count, counted } from "../core/format";
import { classes, round, rowsOf, select, selection, sharedClasses, shownRows } from "../core/state";
import type { RoundInfo } from "../core/types";
import { sweep } from "../sweep/model";
import { Button, Empty, Select, Swatch, typed } from "../ui/controls";
import { ICONS } from "../ui/icons";
import { Panel } from "../ui/Panel";
import { openRow } from "./RowDetails";
import { matching, rowsWithin, sortedBy } from "./rowOrder";

const HINT = `The rows that are selected, or else those of the classes on show. Click a heading to
  sort, and a row to read it in full. Membership is how clearly a row belongs to its group at the
  current setting; the outlier score is how far out it lies.`;
const PAGE = 50;
const FIRST_COLUMNS = 24;
const CLASS = 1;

/** Each row's scores at the current setting of a sweep. */
function scoreColumns(): [string, Column][] {
  const about = sweep.value && { round: sweep.value.round, at: sweep.value.current.value };
  const hundredths = about && optional<Record<string, Uint8Array>>("row_scores", about);
  return Object.entries(hundredths ?? {}).map(([name, values]) => [
    name,
    { kind: "number", values: new Float64Array(values).map((value) => value / 100) },
  ]);
}

export function Rows() {
  const { columns, roles, rows } = round.value as RoundInfo;
  const [query, added] = [useSignal(""), useSignal<string[]>([])];
  const sort = useSignal({ name: "", sign: 1 });
  const paging = useSignal<{ of?: Int32Array; start: number }>({ start: 0 });
  const [title] = roles.text;
  const names = columns
    .map(({ name }) => name)
    .filter((name) => name !== roles.id && name !== title);
  const scores = useComputed(scoreColumns);
  const table = useComputed((): [string, Column | undefined][] => {
    const shared = classes.value;
    const ids: [string, Column | undefined] = [roles.id ?? "id", rowIds()];
    const classNames = shared?.items.map(({ name }) => name) ?? [];
    return [
      title ? [title, writtenColumn(title)] : ids,
      ["class", shared && { kind: "category", codes: shared.codes, names: classNames }],
      ...(title ? [ids] : []),
      ...[...added.value, ...names.slice(0, FIRST_COLUMNS)].map(
        (name) => [name, writtenColumn(name)] as [string, Column],
      ),
      ...scores.value,
    ];
  });
  const listed = useComputed(() => {
    const loaded = table.value.flatMap(([, values]) => values ?? []);
    const found = query.value.trim() ? matching(loaded, rows, query.value.trim()) : null;
    const classed =
      sharedClasses.value && classes.value ? rowsOf(classes.value, (at) => at >= 0) : null;
    const kept = rowsWithin(rows, [found, selection.value ?? shownRows.value ?? classed]);
    const by = table.value.find(([name], at) => `${at} ${name}` === sort.value.name)?.[1];
    return by ? sortedBy(by, kept, sort.value.sign) : kept;
  }).value;
  const start = paging.value.of === listed ? paging.value.start : 0;
  const turn = (by: number, icon: string, label: string) => (
    <Button
      icon={icon}
      label={label}
      disabled={start + by < 0 || start + by >= listed.length}
      onClick={() => (paging.value = { of: listed, start: start + by })}
    />
  );
  const selectListed = () => {
    const mask = new Uint8Array(rows);
    for (const row of listed) mask[row] = 1;
    select(mask);
  };
  const unshown = names.slice(FIRST_COLUMNS).filter((name) => !added.value.includes(name));
  const tools = (
    <>
      <input
        type="search"
        class="grow"
        placeholder="Search"
        aria-label="Search the rows"
        {...typed(query)}
      />
      {query.value && listed.length > 0 && <Button onClick={selectListed}>Select these</Button>}
      {unshown.length > 0 && (
        <Select
          bare
          label="Add a column"
          value=""
          options={[
            ["", `${count(unshown.length)} more columns`],
            ...unshown.map((name) => [name, name] as const),
          ]}
          onChange={(name) => (added.value = [name, ...added.value])}
        />
      )}
    </>
  );
  const footer = (
    <>
      <span class="grow">
        {listed.length > PAGE &&
          `${count(start + 1)}–${count(Math.min(start + PAGE, listed.length))} of `}
        {counted(listed.length, selection.value ? "selected row" : "row")}
      </span>
      {turn(-PAGE, ICONS.left, "Previous page")}
      {turn(PAGE, ICONS.right, "Next page")}
    </>
  );
  return (
    <Panel title="Rows" hint={HINT} tools={tools} footer={footer} plain>
      <Table table={table.value} rows={[...listed.subarray(start, start + PAGE)]} sort={sort} />
      {!listed.length && <Empty>No row matches.</Empty>}
    </Panel>
  );
}

interface TableProps {
  table: [string, Column | undefined][];
  rows: number[];
  sort: Signal<{ name: string; sign: number }>;
}

function Table({ table, rows, sort }: TableProps) {
  const cell = (values: Column, at: number, row: number) => {
    const item = at === CLASS && classes.value?.items[classes.value.codes[row]];
    const text = clipped(cellText(values, row), 120);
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
                ([, values], at) => values && <td class={values.kind}>{cell(values, at, row)}</td>,
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

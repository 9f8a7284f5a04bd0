/** The table of rows: searched, sorted, and narrowed by the class column and the selection. */

import { useComputed, useSignal } from "@preact/signals";
import { asNumbers, type Column, rowIds, writtenColumn } from "../core/columns";
import { count, counted } from "../core/format";
import {
  classes,
  maskOf,
  round,
  rowsOf,
  select,
  selection,
  sharedClasses,
  shownRows,
} from "../core/state";
import type { RoundInfo } from "../core/types";
import { sweep } from "../sweep/model";
import { Button, Empty, Select, typed } from "../ui/controls";
import { ICONS } from "../ui/icons";
import { Panel } from "../ui/Panel";
import { matching, rowsWithin, sortedBy } from "./rowOrder";
import { Table } from "./Table";

const HINT = `The rows that are selected, or else those of the classes on show. Click a heading to
  sort, and a row to read it in full. Membership is how clearly a row belongs to its group at the
  current setting; the outlier score is how far out it lies; consistency is how often refits keep
  it with its group.`;
const PAGE = 50;
const FIRST_COLUMNS = 24;

/** Each row's scores at the current setting of a sweep. */
function scoreColumns(): [string, Column][] {
  const of = sweep.value;
  if (!of) return [];
  const at = of.current.value;
  const hundredths: Record<string, ArrayLike<number>> = { ...of.extra("row_scores", { at }) };
  const resampled = of.verdict.value?.resampled.includes(at) && of.extra("stability", { at });
  if (resampled) hundredths.consistency = resampled.consistency;
  return Object.entries(hundredths).map(([name, values]) => [
    name,
    asNumbers(Float64Array.from(values, (value) => (value < 0 ? Number.NaN : value / 100))),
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
  const selectListed = () => select(maskOf(listed, rows));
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

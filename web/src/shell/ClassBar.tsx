/** The legend of the class column that colours every view of rows, and its filter. */
import { ask } from "../core/answers";
import { asWritten } from "../core/columns";
import { asColumn, classTable, csvOf, type Table } from "../core/csv";
import { clipped, count, counted } from "../core/format";
import {
  classes,
  complain,
  hoveredClass,
  muteClasses,
  mutedClasses,
  rowsOf,
  select,
  selectedCount,
  selection,
  shadedBy,
  share,
  sharedClasses,
} from "../core/state";
import type { ClassColumn, RoundInfo } from "../core/types";
import { Button, Swatch } from "../ui/controls";
import { showMenu } from "../ui/floating";
import { ICONS } from "../ui/icons";
import { download, fileName } from "../ui/save";

async function saveSelected({ number, roles, columns }: RoundInfo) {
  const [selected, shown] = [selection.value ?? [], classes.value];
  const names = columns.map(({ name }) => name).filter((name) => name !== roles.id);
  const [ids, ...values] = await Promise.all([
    ask("ids", { round: number }),
    ...names.map((name) => ask("column", { round: number, name }).then(asWritten)),
  ]);
  const table: Table = [
    [roles.id ?? "id", ids],
    ...names.map((name, at): Table[0] => [name, values[at]]),
  ];
  if (shown) table.push([shown.title, asColumn(shown)]);
  download(
    "selected-rows.csv",
    csvOf(
      table,
      [...selected.keys()].filter((row) => selected[row]),
    ),
  );
}

export function ClassBar({ round }: { round: RoundInfo }) {
  const column = classes.value;
  if (!column && !selection.value && round.kind !== "sweep") return null;
  const save = async (shown: ClassColumn) => {
    const ids = await ask("ids", { round: round.number });
    const table = classTable(round.roles.id ?? "id", ids, shown, selection.value);
    download(fileName(shown.title, "csv"), table);
  };
  return (
    <section class="class-bar" aria-label="Class column">
      {column && (
        <>
          {shadedBy.value && (
            <>
              <span class="muted">Dots shaded by</span>
              <b>{shadedBy.value}</b>
            </>
          )}
          <span class="muted">{shadedBy.value ? "· Classes:" : "Rows coloured by"}</span>
          <h2>{column.title}</h2>
          {sharedClasses.value && (
            <Button icon={ICONS.close} label="Stop sharing" onClick={() => share(null)} />
          )}
          <Legend column={column} />
          {mutedClasses.value.size > 0 && (
            <Button onClick={() => muteClasses([])}>Show all classes</Button>
          )}
          <Button
            icon={ICONS.save}
            label="Download the class column by row id"
            onClick={() => save(column).catch(complain)}
          />
        </>
      )}
      {selection.value && (
        <>
          <Button
            icon={ICONS.close}
            label="Clear the selection"
            pressed
            onClick={() => select(null)}
          >
            {counted(selectedCount.value, "row")} selected
          </Button>
          <Button
            icon={ICONS.save}
            label="Download the selected rows"
            onClick={() => saveSelected(round).catch(complain)}
          />
        </>
      )}
    </section>
  );
}

function Legend({ column }: { column: ClassColumn }) {
  const muted = mutedClasses.value;
  const positions = [...column.items.keys()];
  const menu = (event: MouseEvent, at: number) => {
    event.preventDefault();
    const { name, count: rows } = column.items[at];
    showMenu(event, `${name} · ${counted(rows, "row")}`, [
      { title: "Select its rows", run: () => select(rowsOf(column, (each) => each === at)) },
      {
        title: "Show only this class",
        run: () => muteClasses(positions.filter((each) => each !== at)),
      },
      {
        title: muted.has(at) ? "Show this class" : "Hide this class",
        run: () => muteClasses(positions.filter((each) => muted.has(each) !== (each === at))),
      },
    ]);
  };
  return (
    <ul
      onWheel={(event) => {
        event.currentTarget.scrollLeft += event.deltaY;
      }}
      onPointerLeave={() => (hoveredClass.value = null)}
    >
      {column.items.map((item, at) => (
        <li>
          <button
            type="button"
            class={muted.has(at) ? "hidden-class" : ""}
            aria-haspopup="menu"
            onPointerEnter={() => (hoveredClass.value = at)}
            onClick={(event) => menu(event, at)}
            onContextMenu={(event) => menu(event, at)}
          >
            <Swatch colour={item.colour} />
            <span class="name">{clipped(item.name, 48)}</span> <small>{count(item.count)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

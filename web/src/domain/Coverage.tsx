import { count, counted } from "../core/format";
import { classes, mutedClasses } from "../core/state";

/** How many rows the class column colours, after its filter. */
export function Coverage({ rows, thing = "row" }: { rows: number; thing?: string }) {
  const muted = mutedClasses.value;
  const coloured = classes.value?.items.reduce(
    (sum, item, at) => sum + (muted.has(at) ? 0 : item.count),
    0,
  );
  if (coloured === undefined || coloured === rows) return <span>{counted(rows, thing)}</span>;
  return (
    <span>
      {count(coloured)} of {counted(rows, thing)} in colour
    </span>
  );
}

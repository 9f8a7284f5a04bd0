/** Places two columns of groups and the bands between them, so that few bands cross. */
import { greatest, groups, sum } from "d3-array";
import type { Shared } from "#answers";

export type Side = "own" | "other";

export interface Block {
  place: number;
  top: number;
  height: number;
  middle: number;
}

export const GAP = 4;
/** The room that even the smallest group gets, for its name. */
const NAME = 9;

export function layOut(all: Shared[], top: number, bottom: number) {
  const rows = (some: Shared[]) => sum(some, (each) => each.rows);
  const own = groups(all, (each) => each.own).sort(
    ([a, one], [b, two]) => Number(a < 0) - Number(b < 0) || rows(two) - rows(one),
  );
  const rank = (side: [number, Shared[]][], place: number) =>
    side.findIndex(([at]) => at === place);
  const source = (some: Shared[]) => rank(own, (greatest(some, (each) => each.rows) as Shared).own);
  const other = groups(all, (each) => each.other).sort(
    ([a, one], [b, two]) =>
      Number(a < 0) - Number(b < 0) || source(one) - source(two) || rows(two) - rows(one),
  );
  const scale = (bottom - top - (NAME + GAP) * Math.max(own.length, other.length)) / rows(all);
  const ends = { own: new Map<Shared, number>(), other: new Map<Shared, number>() };
  const stack = (side: Side, column: typeof own, across: (each: Shared) => number) => {
    const gap = (bottom - top - scale * rows(all)) / column.length;
    let y = top + gap / 2;
    return column.map(([place, some]): Block => {
      const start = y;
      for (const each of some.toSorted((a, b) => across(a) - across(b))) {
        ends[side].set(each, y);
        y += scale * each.rows;
      }
      const height = y - start;
      y += gap;
      return { place, top: start, height, middle: start + height / 2 };
    });
  };
  const blocks = {
    own: stack("own", own, (each) => rank(other, each.other)),
    other: stack("other", other, (each) => rank(own, each.own)),
  };
  const bands = all.map((shared) => ({
    shared,
    from: ends.own.get(shared) as number,
    to: ends.other.get(shared) as number,
    width: scale * shared.rows,
  }));
  return { blocks, bands };
}

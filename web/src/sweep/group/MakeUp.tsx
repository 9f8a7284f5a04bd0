/** A group's rows by any column, beside all rows. */
import { signal } from "@preact/signals";
import { extent, ticks } from "d3-array";
import { useMemo } from "preact/hooks";
import { type Column, valueText, writtenColumn } from "../../core/columns";
import { count, number, percent } from "../../core/format";
import { round } from "../../core/state";
import type { RoundInfo } from "../../core/types";
import { Bars } from "../../ui/Bars";
import { Select } from "../../ui/controls";
import { rowsIn } from "../classes";
import type { Sweep } from "../model";
import type { Group } from "../types";

const MOST_BARS = 10;

const chosen = signal("");

/** A column as categories: its own, or ranges of its numbers or times. */
function binned(of: Column): { names: string[]; codes: ArrayLike<number> } {
  if (of.kind === "category") return of;
  const [low = 0, high = 0] = extent(of.values.filter(Number.isFinite));
  const step = (high - low) / (MOST_BARS - 2);
  const even = Array.from({ length: MOST_BARS - 3 }, (_, at) => low + (at + 1) * step);
  const cuts = of.kind === "time" ? even : ticks(low, high, MOST_BARS - 4);
  const edges = [low, ...cuts.filter((cut) => cut > low && cut < high), high];
  const ends = { ...of, values: Float64Array.from(edges) };
  const shown = (at: number) =>
    of.kind === "time" || Number.isInteger(edges[at])
      ? valueText(ends, at).replace(/ \d\d:.*/, "")
      : number(edges[at]);
  const last = edges.length - 2;
  return {
    names: edges.slice(1).map((_, at) => `${shown(at)} to ${shown(at + 1)}`),
    codes: of.values.map((value) =>
      Math.min(
        last,
        edges.findLastIndex((edge) => value >= edge),
      ),
    ),
  };
}

function tally(of: Column, members: Uint8Array) {
  const { names, codes } = binned(of);
  const bins = ["(missing)", ...names].map((name) => ({ name, here: 0, all: 0 }));
  for (let row = 0; row < members.length; row++) {
    bins[codes[row] + 1].here += members[row];
    bins[codes[row] + 1].all++;
  }
  if (of.kind !== "category") return bins.filter((bin) => bin.all);
  const present = bins.filter((bin) => bin.here).sort((a, b) => b.here - a.here);
  const rest = present.splice(present.length > MOST_BARS ? MOST_BARS - 1 : MOST_BARS);
  const total = (key: "here" | "all") => rest.reduce((sum, bin) => sum + bin[key], 0);
  const others = { name: `${count(rest.length)} others`, here: total("here"), all: total("all") };
  return rest.length ? [...present, others] : present;
}

export function MakeUp({ sweep, group }: { sweep: Sweep; group: Group }) {
  const { columns, roles } = round.value as RoundInfo;
  const categories = columns.filter(({ kind }) => kind === "category");
  const wanted = [chosen.value, roles.label, roles.batch, categories[0]?.name, roles.time];
  const name =
    wanted.find((each) => columns.some((info) => info.name === each)) ?? columns[0]?.name;
  const [values, paths] = [name ? writtenColumn(name) : undefined, sweep.paths.value];
  const bins = useMemo(
    () => values && paths && tally(values, rowsIn(paths, group)),
    [values, paths, group],
  );
  if (!name || !group.size) return null;
  const agreement = categories.some((info) => info.name === name)
    ? sweep.extra("agreement", {
        at: group.at,
        column: name,
      })
    : undefined;
  const batch = name === roles.batch && agreement?.singleBatch[group.group];
  return (
    <section class="stack" aria-label="Make-up">
      <h3 class="row">
        Make-up by
        <Select
          bare
          label="Make-up by"
          value={name}
          options={columns.map((info) => [info.name, info.name] as const)}
          onChange={(each) => (chosen.value = each)}
        />
        {batch && <span class="badge warn">a single batch: {batch}</span>}
      </h3>
      {bins && (
        <Bars
          title="Share of the group (tick: share of all rows)"
          format={percent}
          bars={bins.map(({ name, here, all }) => ({
            name,
            value: here / group.size,
            reference: all / sweep.rows,
            colour: sweep.colourOf.value(group),
            note: count(here),
          }))}
        />
      )}
      {agreement?.ari != null && (
        <small>
          All groups at {sweep.iterations[group.at].title} agree with {name} at an adjusted Rand
          index of {number(agreement.ari)}, where 1 is identical and 0 is chance.
        </small>
      )}
    </section>
  );
}

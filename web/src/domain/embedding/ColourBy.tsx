/** Chooses what colours a map of the rows. A category becomes the class column of all views. */
import { useEffect } from "preact/hooks";
import { optional } from "../../core/answers";
import { type Column, categoryColour, column } from "../../core/columns";
import { once } from "../../core/once";
import {
  classes,
  defaultClasses,
  perRound,
  round,
  shadedBy,
  share,
  sharedClasses,
  shares,
} from "../../core/state";
import type { ClassColumn, RoundInfo } from "../../core/types";
import { Select } from "../../ui/controls";
import { VariableSearch, variable } from "../variables";
import type { Shading } from "./shades";

interface Choice {
  kind: "own" | "column" | "variable";
  name: string;
}

/** `since` counts the class columns shared before it, because a later one takes its place. */
const choice = perRound<(Choice & { since: number }) | null>(null);

export const chosenShade = (): Choice | null =>
  choice().value?.since === shares().value ? choice().value : null;

export function categoryClasses(
  title: string,
  {
    codes,
    names,
    colours,
  }: { codes: ArrayLike<number>; names: string[]; colours?: string[] | null },
): ClassColumn {
  const items = names.map((name, at) => ({
    name,
    colour: colours?.[at] ?? categoryColour(at),
    count: 0,
    noise: false,
    order: at,
  }));
  const all = Int32Array.from(codes);
  for (const code of all) if (code >= 0) items[code].count++;
  return { title, codes: all, items, origin: { kind: "column", round: 0 } };
}

/** The shading by the chosen column or gene, once it is loaded. */
export function chosenShading(): Shading | undefined {
  const { kind, name = "" } = chosenShade() ?? {};
  if (kind === "variable") {
    const values = variable(name);
    const { genes } = optional("variables", { round: round.value?.number }) ?? {};
    return values && { title: name, values, unit: genes ? "log-normalised expression" : undefined };
  }
  const found = kind === "column" ? column(name) : undefined;
  if (found && found.kind !== "category")
    return { title: name, values: found.values, time: found.kind === "time", counts: found.counts };
}

function shareColumn(name: string) {
  const classesOf = once((found: Column) =>
    found.kind === "category" ? categoryClasses(name, found) : undefined,
  );
  const { number } = round.value as RoundInfo;
  share(() => {
    const found = column(name, number);
    return found && classesOf(found);
  });
}

interface ColourByProps {
  /** Shadings that the caller makes itself, by name. */
  own?: string[];
}

export function ColourBy({ own = [] }: ColourByProps) {
  const { number, columns, roles, basis } = round.value as RoundInfo;
  const variables = basis === "none" ? undefined : optional("variables", { round: number });
  const picked = chosenShade();
  const chosen = picked?.kind === "own" && !own.length ? null : picked;
  const usual = defaultClasses.value()?.title ?? "nothing";
  useEffect(() => {
    shadedBy.value = chosen?.name ?? null;
    return () => {
      shadedBy.value = null;
    };
  }, [chosen]);
  const shade = (kind: Choice["kind"], name: string) => () => {
    choice().value = { kind, name, since: shares().value };
  };
  const reset = () => {
    share(null);
    choice().value = null;
  };
  const usable = columns.filter(
    ({ name, kind }) => kind !== "text" && name !== roles.id && name !== usual,
  );
  const actions = new Map<string, () => void>([
    [usual, reset],
    ...own.map((name) => [name, shade("own", name)] as const),
    ...usable.map(
      ({ name, kind }) =>
        [name, kind === "category" ? () => shareColumn(name) : shade("column", name)] as const,
    ),
  ]);
  const current = chosen?.name ?? (sharedClasses.value && classes.value?.title) ?? usual;
  const titles = [...new Set([...actions.keys(), current])];
  return (
    <>
      <Select
        label="Colour"
        value={current}
        options={titles.map((title) => [title, title] as const)}
        onChange={(title) => actions.get(title)?.()}
      />
      {variables && basis !== "columns" && basis !== "places" && (
        <VariableSearch
          variables={variables}
          label={variables.genes ? "Gene" : "Feature"}
          onPick={(name) => shade("variable", name)()}
        />
      )}
    </>
  );
}

/** Rounds, as text for the form's fields. */
import type { NextRound } from "#answers";
import type { Sweep } from "../model";

export type Fields = Record<string, string>;

const tidy = (value: number) => Number(value.toPrecision(12));

/** Settings as a:b:step where they are evenly spaced, and otherwise as a list. */
function rangeText(values: number[]): string {
  const step = tidy(values[1] - values[0]);
  const even = values.every((value, at) => tidy(values[0] + at * step) === value);
  if (values.length < 3 || !even) return values.join(",");
  return `${values[0]}:${values.at(-1)}${step === 1 ? "" : `:${step}`}`;
}

export function asFields(options: Record<string, unknown>): Fields {
  const text = (value: unknown) => {
    if (!Array.isArray(value)) return `${value ?? ""}`;
    return typeof value[0] === "number" ? rangeText(value) : value.join("\n");
  };
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, text(value)]));
}

/** The round as it was planned. */
export function sameRound({ data }: Sweep): Fields {
  const swept = typeof data.planned[0] === "number" ? { [data.parameter]: data.planned } : {};
  return asFields({ ...data.fixed, ...swept });
}

/** The verdict's next round. If that tests another parameter, it does so at the current setting. */
export function proposedRound(sweep: Sweep, { method, parameter, options }: NextRound): Fields {
  const { data, iterations, current } = sweep;
  const holds = method === data.method && parameter !== data.parameter;
  return asFields({
    ...options,
    ...(holds && { [data.parameter]: iterations[current.value].label }),
  });
}

/** Starting points for the next round, as text for the form's fields. */
import { tickStep } from "d3-array";
import type { Sweep } from "../model";

export interface Parameter {
  name: string;
  kind: "int" | "float" | "bool" | "choice" | "text" | "texts";
  meaning: string;
  default: unknown;
  low: number | null;
  choices: string[];
  varies: boolean;
}

export type Fields = Record<string, string>;

const STEPS = 10;
const SEEDS = "1:20";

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

/** The round as it was run. */
export function sameRound({ data, iterations }: Sweep): Fields {
  const settings = iterations.map(({ setting }) => setting);
  const swept = typeof settings[0] === "number" ? { [data.parameter]: settings } : {};
  return asFields({ ...data.fixed, ...swept });
}

function span({ kind, low }: Parameter, first: number, last: number): string {
  const step = Math.max(kind === "int" ? 1 : 0, tickStep(first, last, STEPS));
  const start = Math.max(low ?? 0, step, tidy(Math.ceil(first / step) * step));
  return `${start}:${Math.max(start, tidy(Math.floor(tidy(last / step)) * step))}:${step}`.replace(
    /^(.+:.+):1$/,
    "$1",
  );
}

/** Finer steps over the axes on show, or else around the current setting. */
function narrower(sweep: Sweep, swept: Parameter): Fields {
  const settings = sweep.iterations.map(({ setting }) => Number(setting));
  const [at, shown] = [sweep.current.value, sweep.visible.value];
  const reach = swept.kind === "int" && settings[1] - settings[0] === 1 ? 3 : 1;
  const narrowed = sweep.hidden.value.size > 0 && shown.length > 1;
  const ends = narrowed ? [Math.min(...shown), Math.max(...shown)] : [at - reach, at + reach];
  const [first, last] = ends.map(
    (end) => settings[Math.max(0, Math.min(settings.length - 1, end))],
  );
  return { [swept.name]: span(swept, first, last) };
}

/** Each has its title, and the fields that differ from the round as it was run. */
export function drafts(sweep: Sweep, parameters: Parameter[]): [string, Fields][] {
  const { parameter, fixed } = sweep.data;
  const swept = parameters.find(({ name }) => name === parameter);
  if (!swept?.varies) return [];
  const held = { [parameter]: sweep.iterations[sweep.current.value].label };
  const others = parameters
    .filter(({ name, varies }) => varies && name !== parameter && (name === "seed" || fixed[name]))
    .map((other): [string, Fields] => {
      const value = Number(fixed[other.name]);
      if (other.name === "seed") return ["Seed check", { ...held, seed: SEEDS }];
      return [
        `Sweep ${other.name}`,
        { ...held, [other.name]: span(other, value / 2, 1.5 * value) },
      ];
    });
  const narrows = parameter !== "seed" && sweep.iterations.length > 1;
  return [
    ...(narrows ? [["Narrower range", narrower(sweep, swept)] as [string, Fields]] : []),
    ...others,
  ];
}

/** The rows' times, cut into calendar periods. */
import {
  type TimeInterval,
  utcDay,
  utcHour,
  utcMinute,
  utcMonday,
  utcMonth,
  utcSecond,
  utcYear,
} from "d3-time";
import { column } from "../../core/columns";
import { moment } from "../../core/format";
import { once } from "../../core/once";
import { round } from "../../core/state";

export interface Unit {
  name: string;
  interval: TimeInterval;
  milliseconds: number;
  /** How many characters of an ISO time name a period. */
  digits: number;
}

export interface Periods {
  unit: Unit;
  /** The start of each period, then the end of the last. */
  edges: number[];
  /** Each row's period; -1 for a row with no time. */
  ofRow: Int32Array;
}

export interface Times {
  values: Float64Array;
  first: number;
  last: number;
  missing: number;
  /** The units that suit these times, coarsest first. */
  units: Unit[];
}

const DAY = 86_400_000;
const every = (interval: typeof utcYear, step: number) => interval.every(step) as TimeInterval;
const UNITS: Unit[] = [
  { name: "century", interval: every(utcYear, 100), milliseconds: 36_525 * DAY, digits: 4 },
  { name: "decade", interval: every(utcYear, 10), milliseconds: 3_652 * DAY, digits: 4 },
  { name: "year", interval: utcYear, milliseconds: 365 * DAY, digits: 4 },
  { name: "month", interval: utcMonth, milliseconds: 30 * DAY, digits: 7 },
  { name: "week", interval: utcMonday, milliseconds: 7 * DAY, digits: 10 },
  { name: "day", interval: utcDay, milliseconds: DAY, digits: 10 },
  { name: "hour", interval: utcHour, milliseconds: DAY / 24, digits: 16 },
  { name: "minute", interval: utcMinute, milliseconds: 60_000, digits: 16 },
  { name: "second", interval: utcSecond, milliseconds: 1000, digits: 19 },
];
const PERIODS = { fewest: 3, usual: 140, most: 1500 };
const PROBES = 500;

const read = once((values: Float64Array): Times => {
  let [first, last, missing] = [Infinity, -Infinity, 0];
  for (const time of values) {
    if (time < first) first = time;
    if (time > last) last = time;
    if (Number.isNaN(time)) missing++;
  }
  // Times that are all the start of a year have no months to tell apart, and so on down.
  const stride = Math.ceil(values.length / PROBES);
  const probes = [
    first,
    last,
    ...values.filter((time, row) => row % stride === 0 && time >= first),
  ];
  const exact = UNITS.findIndex(({ interval }) =>
    probes.every((time) => +interval.floor(new Date(time)) === time),
  );
  const possible = UNITS.slice(0, exact < 0 ? undefined : exact + 1).filter(
    (unit, at) => !at || (last - first) / unit.milliseconds <= PERIODS.most,
  );
  const units = possible.filter((unit) => (last - first) / unit.milliseconds >= PERIODS.fewest);
  return { values, first, last, missing, units: units.length ? units : possible.slice(-1) };
});

export function times(): Times | undefined {
  const given = column(round.value?.roles.time as string);
  return given?.kind === "time" ? read(given.values) : undefined;
}

function timeColumn() {
  const name = round.value?.roles.time;
  const given = name ? column(name as string) : undefined;
  return given?.kind === "time" ? given : undefined;
}

/** The unit that the round's times count, if they have no date. */
export const timeCounts = () => timeColumn()?.counts;

/** What to say of times that the file gave in another zone. */
export const zoneNote = () => (timeColumn()?.utc ? "Times are in UTC" : "");

export const usualUnit = ({ units, first, last }: Times) =>
  units.findLast((unit) => (last - first) / unit.milliseconds <= PERIODS.usual) ?? units[0];

export const periodsOf = once(({ values, first, last }: Times) =>
  once((unit: Unit): Periods => {
    const { interval } = unit;
    const end = interval.offset(interval.floor(new Date(last)));
    const edges = [...interval.range(interval.floor(new Date(first)), end), end].map(Number);
    const length = (+end - edges[0]) / (edges.length - 1);
    const ofRow = new Int32Array(values.length);
    for (let row = 0; row < values.length; row++) {
      const time = values[row];
      // Months and years are nearly even, so the guess is at most a step or two off.
      let at = time >= first ? Math.floor((time - edges[0]) / length) : -1;
      while (time < edges[at]) at--;
      while (time >= edges[at + 1]) at++;
      ofRow[row] = at;
    }
    return { unit, edges, ofRow };
  }),
);

export const periodName = ({ unit, edges }: Periods, at: number) =>
  timeCounts()
    ? moment(edges[at], timeCounts())
    : `${moment(edges[at])} 00:00:00`.slice(0, unit.digits);

/** Whole periods, both ends included. */
export type Interval = [first: number, last: number];

export const intervalName = (periods: Periods, [first, last]: Interval) =>
  [...new Set([periodName(periods, first), periodName(periods, last)])].join(" to ");

import { format } from "d3-format";

export const MISSING = "–";

export const count = format(",d");

/** A measured value to about three significant digits, whole numbers in full. */
export function number(value: number | null | undefined): string {
  if (value == null || !Number.isFinite(value)) return MISSING;
  if (Number.isInteger(value) || Math.abs(value) >= 1000) {
    return format(Math.abs(value) < 1e9 ? ",d" : ".3~e")(value);
  }
  return format(Math.abs(value) < 1e-4 ? ".2~e" : Math.abs(value) < 10 ? ".3~r" : ".1f")(value);
}

/** Two values side by side, with enough digits to tell them apart. */
export function contrasted(one: number, other: number): string {
  const ways = [number, ...[4, 5, 6].map((digits) => format(`,.${digits}r`))];
  const shown = ways.find((way) => way(one) !== way(other)) ?? number;
  return `${shown(one)} / ${shown(other)}`;
}

export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return format(share < 0.1 || (share > 0.99 && share < 1) ? ".1~%" : ".0%")(share);
}

export const counted = (amount: number, thing: string, things = `${thing}s`) =>
  `${count(amount)} ${amount === 1 ? thing : things}`;

const SECONDS: Record<string, number> = {
  second: 1,
  minute: 60,
  hour: 3600,
  day: 86_400,
  week: 604_800,
};

/** The unit of times that have no date. They count from the start of 1970, which is never shown. */
export type Counts = string;

/** A moment in milliseconds, in ISO order, without a time of day if it is midnight. */
export function moment(time: number, counts?: Counts | null): string {
  if (!Number.isFinite(time)) return MISSING;
  if (counts === "month") {
    const date = new Date(time);
    const years = date.getUTCFullYear() - 1970;
    const name = date.toLocaleString("en", { month: "short", timeZone: "UTC" });
    return years ? `month ${12 * years + date.getUTCMonth() + 1}` : name;
  }
  if (counts) return `${counts} ${Number((time / 1000 / SECONDS[counts]).toFixed(2))}`;
  return new Date(time).toISOString().slice(0, 19).replace("T00:00:00", "").replace("T", " ");
}

export const clipped = (text: string, most: number) =>
  text.length > most ? `${[...text.slice(0, 2 * most)].slice(0, most - 1).join("")}…` : text;

/** `mean_distance` as "Mean distance". */
export const titled = (key: string) =>
  key.charAt(0).toUpperCase() + key.slice(1).replace(/_/g, " ");

/** A round's title, with which rows it has if those were picked. */
export const roundTitle = ({ title, part }: { title: string; part: string }) =>
  part ? `${title} · ${part}` : title;

/** To two places, never rounded up: 0.745 must not seem to reach a threshold of 0.75. */
export const truncated = (value: number | null | undefined) =>
  value == null || Number.isNaN(value)
    ? MISSING
    : (Math.floor(100 * value + 1e-9) / 100).toFixed(2);

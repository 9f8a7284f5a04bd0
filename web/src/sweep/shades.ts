import { groups as grouped } from "d3-array";
import { type LabColor, lab } from "d3-color";
import type { Iteration, Level } from "./types";

/** Changes of lightness, in the order that they are tried. */
const STEPS = [0, 14, -13, 26, -24, 7, -7, 20, -19];
const LIGHTNESS = { least: 24, most: 88 };

const distance = (a: LabColor, b: LabColor) => Math.hypot(a.l - b.l, a.a - b.a, a.b - b.b);

/** The colours, each made lighter or darker if it is within `least` (CIELAB) of an earlier one. */
export function toldApart(colours: string[], least: number): string[] {
  const taken: LabColor[] = [];
  return colours.map((colour) => {
    const own = lab(colour);
    const shades = STEPS.map((step) => own.copy({ l: own.l + step })).filter(
      ({ l }) => l === own.l || (l >= LIGHTNESS.least && l <= LIGHTNESS.most),
    );
    const shade =
      shades.find((each) => taken.every((other) => distance(each, other) >= least)) ?? own;
    taken.push(shade);
    return shade.formatHex();
  });
}

/** A colour for each pooled group. Where an iteration has an archetype twice, the smaller is shaded. */
export function groupColours(iterations: Iteration[], own: string[], level?: Level): string[] {
  if (!level) return own;
  const inks = own.map((colour, pooled) => level.colours[level.labels[pooled]] ?? colour);
  for (const { groups } of iterations) {
    for (const [archetype, kin] of grouped(groups, ({ pooled }) => level.labels[pooled] ?? -1)) {
      if (archetype < 0 || kin.length < 2) continue;
      kin.sort((a, b) => b.size - a.size);
      const shades = toldApart(
        kin.map(({ pooled }) => inks[pooled]),
        1,
      );
      for (const [at, { pooled }] of kin.entries()) inks[pooled] = shades[at];
    }
  }
  return inks;
}

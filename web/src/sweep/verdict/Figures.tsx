/** The figures that the verdict's sentences quote, for a few settings side by side. */
import { count, MISSING, number, percent } from "../../core/format";
import type { Sweep } from "../model";

export const rounded = (share: number) => `${Math.round(100 * share)}%`;

export function Figures({ sweep, positions }: { sweep: Sweep; positions: number[] }) {
  const verdict = sweep.verdict.value;
  const shown = positions.map((at) => sweep.iterations[at]);
  const overlap = (at: number) => verdict?.jaccards[at] ?? null;
  const rows: [string, string[]][] = [
    ["Groups", shown.map((each) => count(each.count))],
    ["Stable groups", shown.map(({ at }) => `${verdict?.stable[at] ?? MISSING}`)],
    [
      "Overlap in refits",
      shown.map(({ at }) => overlap(at)).map((each) => (each === null ? MISSING : rounded(each))),
    ],
    [
      "Noise",
      shown.map(({ groups, count }) =>
        groups[count] ? percent(groups[count].size / sweep.rows) : MISSING,
      ),
    ],
    ["Support", shown.map(({ at }) => number(verdict?.support[at]))],
    ...sweep.data.measures.map(({ key, title }): [string, string[]] => [
      title,
      shown.map(({ metrics }) => number(metrics[key])),
    ]),
  ];
  const said = new Map(rows.filter(([, values]) => values.some((value) => value !== MISSING)));
  return (
    <table class="rows final-groups" aria-label="Figures">
      <thead>
        <tr>
          <th>{sweep.data.parameter}</th>
          {shown.map(({ label }) => (
            <th class="number words">{label}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...said].map(([title, values]) => (
          <tr>
            <th>{title}</th>
            {values.map((value) => (
              <td class="number">{value}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What a tuned map does to a sweep's stable groups. See explorer/answers/map_check.py. */
import type { MapCheck as Check } from "#answers";
import { optional } from "../../core/answers";
import { maskOf, openRound, round, screen, select } from "../../core/state";
import type { RoundInfo } from "../../core/types";

/** `source` is the tuning's round; `trial` is by default its final one. */
export const mapCheckOf = ({ number }: RoundInfo, source: number, trial?: number) =>
  optional("map_check", { round: number, source, trial });

export function MapCheck({ check, of }: { check: Check; of: RoundInfo }) {
  const show = (rows: Iterable<number>) => {
    if (screen.value === "summary" || round.value?.number !== of.number) openRound(of.number);
    select(maskOf(rows, of.rows));
  };
  return (
    <section class="stack map-check" aria-label="Stable groups on this map">
      <h3>
        Stable groups on this map{" "}
        {check.sweep !== of.number && <small>from round {check.sweep}</small>}
      </h3>
      <p>{check.summary}</p>
      {check.findings.length > 0 && (
        <ul class="bullets">
          {check.findings.map(({ text, rows }) => (
            <li>
              {text}{" "}
              <button type="button" class="link" onClick={() => show(rows)}>
                Show
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

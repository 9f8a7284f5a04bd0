import { batch, signal } from "@preact/signals";
import { openView } from "../core/registry";
import { sweep as current } from "./model";
import { arrange, PHASES } from "./phases";

const phase = signal<number | null>(null);

/** The phases, in any order, and beside them what to look for; before any, the verdict. */
export function Guide() {
  const sweep = current.value;
  const enter = (at: number) =>
    batch(() => {
      phase.value = phase.value === at ? null : at;
      if (!sweep || phase.value === null) return;
      arrange(sweep, PHASES[at]);
      openView(...PHASES[at].views(sweep.data.family));
    });
  const advice = sweep && phase.value !== null && PHASES[phase.value].advice[sweep.data.family];
  const headline = sweep?.verdict.value?.headline;
  return (
    <nav class="guide" aria-label="Guide">
      <ol>
        {PHASES.map(({ title }, at) => (
          <li>
            <button type="button" aria-pressed={phase.value === at} onClick={() => enter(at)}>
              <span class="phase-number">{at}</span> {title}
            </button>
          </li>
        ))}
      </ol>
      <p aria-live="polite">
        {advice ||
          headline ||
          "Take the phases in any order. Each sets up the views and says what to look for."}{" "}
        {!advice && headline && (
          <button type="button" class="link" onClick={() => openView("verdict")}>
            See why
          </button>
        )}
      </p>
    </nav>
  );
}

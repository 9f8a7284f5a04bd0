import { batch } from "@preact/signals";
import { maximised, openView } from "../core/registry";
import { sweep as current, type Sweep } from "./model";
import { arrange, PHASES, workflow } from "./phases";

const WELCOME = "Take the phases in any order. Each sets up the views and says what to look for.";

/** The phases, in any order, and beside them what to look for; before any, the verdict. */
export function Guide() {
  const sweep = current.value;
  const enter = (at: number) =>
    batch(() => {
      if (!sweep) return;
      sweep.guidance.value = at;
      sweep.marked.value = [];
      maximised.value = false;
      arrange(sweep, PHASES[at]);
      openView(...PHASES[at].views(workflow(sweep)));
    });
  return (
    <nav class="guide" aria-label="Guide">
      <ol>
        {PHASES.map(({ title }, at) => (
          <li>
            <button
              type="button"
              aria-pressed={sweep?.guidance.value === at}
              onClick={() => enter(at)}
            >
              <span class="phase-number">{at}</span> {title}
            </button>
          </li>
        ))}
      </ol>
      <p aria-live="polite">{sweep ? <Advice sweep={sweep} /> : WELCOME}</p>
    </nav>
  );
}

function Advice({ sweep }: { sweep: Sweep }) {
  const guidance = sweep.guidance.value;
  if (typeof guidance === "number") return PHASES[guidance].advice[workflow(sweep)];
  const final = sweep.final.value?.summary;
  const own = final?.chosen ? final : sweep.overruling.value;
  const sentence = guidance?.text ?? (own ?? (final && sweep.verdict.value?.summary))?.headline;
  if (!sentence) return WELCOME;
  return (
    <>
      {sentence}{" "}
      <button type="button" class="link" onClick={() => openView("verdict")}>
        {guidance ? "Back to the verdict" : own ? "See the groups" : "See why"}
      </button>
    </>
  );
}

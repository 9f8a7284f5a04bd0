/** The trials in order, each as a small map. */
import { useEffect, useRef } from "preact/hooks";
import { live } from "../core/answers";
import { job } from "../core/jobs";
import { classes } from "../core/state";
import { Button } from "../ui/controls";
import { showDialog } from "../ui/Dialog";
import { hideTip, showTip } from "../ui/floating";
import { ICONS } from "../ui/icons";
import { Changes } from "./Changes";
import { ContinueForm } from "./forms";
import {
  mapOf,
  pairOf,
  type Side,
  scoreText,
  shownAt,
  type Trial,
  type Tuning,
  trialName,
} from "./model";
import { StillMap } from "./StillMap";

const THUMBNAIL = { width: 77, height: 58 };

export const SIDE_MARKS: Record<Side, string> = { left: "A", right: "B" };

export function Timeline({ tuning }: { tuning: Tuning }) {
  const list = useRef<HTMLOListElement>(null);
  const steps = [...tuning.trials, ...tuning.failed].sort((a, b) => a.index - b.index);
  const running = job.value && tuning.cutShort;
  const right = pairOf(tuning).right.index;
  useEffect(() => {
    const [strip, card] = [
      list.current as HTMLElement,
      list.current?.querySelector<HTMLElement>(".right"),
    ];
    if (card)
      strip.scrollLeft = Math.max(
        Math.min(strip.scrollLeft, card.offsetLeft),
        card.offsetLeft + card.offsetWidth - strip.clientWidth,
      );
  }, [right]);
  return (
    <section class="timeline" aria-label="Trials">
      <ol ref={list}>
        {steps.map((step) => (
          <li key={step.index}>
            {"error" in step ? (
              <div class="trial vacant" title={step.error}>
                Trial {step.index} <span class="badge bad">failed</span>
              </div>
            ) : (
              <Card tuning={tuning} trial={step} />
            )}
          </li>
        ))}
        {running && (
          <li class="trial vacant" aria-label="Running">
            <span class="spinner" />
          </li>
        )}
      </ol>
      {live() && (
        <Button
          icon={ICONS.plus}
          label="Continue the tuning"
          kind="plain"
          disabled={job.value !== null}
          onClick={() => showDialog("Continue the tuning", <ContinueForm tuning={tuning} />)}
        />
      )}
    </section>
  );
}

function Card({ tuning, trial }: { tuning: Tuning; trial: Trial }) {
  const [pair, points] = [pairOf(tuning), mapOf(tuning, trial)];
  const sides = (["left", "right"] as const).filter((side) => pair[side] === trial);
  const tip = (
    <>
      <b>
        {trialName(trial)} · {trial.title}
      </b>
      <Changes trial={trial} />
      <small>Click to show as B, shift and click to show as A</small>
    </>
  );
  return (
    <button
      type="button"
      class={`trial ${sides.join(" ")}`}
      aria-label={trialName(trial)}
      aria-pressed={sides.length > 0}
      onClick={(event) => (shownAt[event.shiftKey ? "left" : "right"]().value = trial.index)}
      onPointerEnter={(event) => showTip(event, tip)}
      onPointerLeave={hideTip}
    >
      <span
        class="thumbnail"
        style={{ width: `${THUMBNAIL.width}px`, height: `${THUMBNAIL.height}px` }}
      >
        {points && <StillMap points={points} size={THUMBNAIL} column={classes.value} />}
      </span>
      {sides.length > 0 && (
        <span class="side">{sides.map((side) => SIDE_MARKS[side]).join("")}</span>
      )}
      {trial === tuning.final && <span class="badge good">final</span>}
      <span class="spread">
        <small>{trialName(trial)}</small>
        <b title={trial.score === null ? "The model gave no score" : undefined}>
          {scoreText(trial.score)}
        </b>
      </span>
    </button>
  );
}

import { useState } from "preact/hooks";
import { live } from "../core/answers";
import { cancelJob, job, startJob } from "../core/jobs";
import { roundKinds } from "../core/registry";
import { complain, theme } from "../core/state";
import type { RoundInfo, Study } from "../core/types";
import { Button, Segmented } from "../ui/controls";
import { closeDialog, showDialog } from "../ui/Dialog";
import { ICONS } from "../ui/icons";
import { Strip } from "./Strip";

export function TopBar({ study, round }: { study: Study; round: RoundInfo }) {
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <header class="top-bar">
      <svg class="logo" viewBox="0 0 24 24" aria-label="Sweepscope" role="img">
        <path d="M2 9c9 0 11-5 20-5" stroke="#e8730c" />
        <path d="M2 12h20" stroke="#3ca98a" />
        <path d="M2 15c9 0 11 5 20 5" stroke="#4269d0" />
      </svg>
      <h1 title={study.source}>{study.name}</h1>
      <Strip study={study} round={round} />
      {live() && <Work round={round} />}
      <Button
        icon={ICONS.theme}
        label={`Use the ${other} theme`}
        onClick={() => (theme.value = other)}
      />
    </header>
  );
}

function Work({ round }: { round: RoundInfo }) {
  if (!job.value) {
    const resume = () => startJob("resume", { round: round.number }).catch(complain);
    return (
      <>
        {round.kind === "sweep" && !round.finished && (
          <Button kind="primary" label="Fit the settings that this round lacks" onClick={resume}>
            Resume
          </Button>
        )}
        <Button
          icon={ICONS.plus}
          onClick={() => showDialog("New round", <NewRound first={round.kind} />)}
        >
          New round
        </Button>
      </>
    );
  }
  const { title, progress, state } = job.value;
  const secondsLeft = progress?.seconds_left ?? null;
  return (
    <div class="job" role="status">
      <span>{state === "cancelling" ? "Stopping…" : (progress?.title ?? title)}</span>
      {progress ? (
        <progress value={progress.done} max={progress.total} />
      ) : (
        <span class="spinner" />
      )}
      {secondsLeft !== null && <small>{Math.ceil(secondsLeft)} s left</small>}
      <Button onClick={cancelJob} disabled={state === "cancelling"}>
        Cancel
      </Button>
    </div>
  );
}

function NewRound({ first }: { first: string }) {
  const [kind, setKind] = useState(first);
  const Form = roundKinds.get(kind)?.NewRound;
  const options = [...roundKinds].map(([name, { action }]) => [name, action] as const);
  return (
    <div class="form">
      <div>
        <Segmented label="Kind of round" value={kind} options={options} onChange={setKind} />
      </div>
      {Form && <Form close={closeDialog} />}
    </div>
  );
}

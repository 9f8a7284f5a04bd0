/** The study as a document: findings and decisions first, each a click from its evidence. */
import "./summary.css";
import { live, optional } from "../core/answers";
import { counted } from "../core/format";
import { entries } from "../core/journal";
import { roundKinds } from "../core/registry";
import { openRound, rounds } from "../core/state";
import type { RoundInfo, Study } from "../core/types";
import { Findings } from "../study/Findings";
import { Entries } from "../study/Journal";
import { FinalSection } from "../sweep/final/FinalGroups";
import { sweepOf } from "../sweep/model";
import { Button } from "../ui/controls";
import { Guard } from "../ui/Panel";

const COLUMNS_LISTED = 300;

export function Summary({ study }: { study: Study }) {
  const leading = study.leading !== null && sweepOf(study.leading);
  return (
    <main class="summary">
      <article>
        <header>
          <h1>{study.name}</h1>
          <p class="muted">
            {counted(study.rows, "row")} from {study.source} ·{" "}
            {counted(rounds.value.length, "round")} · Sweepscope {study.version}
          </p>
        </header>
        <Guard>{leading && <FinalSection sweep={leading} />}</Guard>
        {entries.value.length > 0 && (
          <section aria-label="Decisions and notes">
            <h2>Decisions and notes</h2>
            <Entries entries={entries.value} />
          </section>
        )}
        {rounds.value.map((round) => (
          <RoundSection key={round.number} round={round} />
        ))}
        {!live() && <Contents study={study} />}
      </article>
    </main>
  );
}

function RoundSection({ round }: { round: RoundInfo }) {
  const kind = roundKinds.get(round.kind);
  return (
    <section aria-label={`Round ${round.number}`}>
      <div class="spread">
        <h2 class="row">
          <span class="round-number">{round.number}</span> {round.title}
          <small>{round.part || counted(round.rows, "row")}</small>
          {!round.finished && <span class="badge warn">unfinished</span>}
        </h2>
        <Button kind="primary" onClick={() => openRound(round.number)}>
          Explore this round
        </Button>
      </div>
      <Guard>{kind && <kind.Summary round={round} />}</Guard>
      <section class="stack">
        <h3>Data check</h3>
        <Guard>
          <Findings round={round.number} />
        </Guard>
      </section>
    </section>
  );
}

/** What someone who is handed the file is handed. */
function Contents({ study }: { study: Study }) {
  const names = [
    ...new Set(study.rounds.flatMap(({ columns }) => columns.map(({ name }) => name))),
  ];
  const maps = [...new Set(study.rounds.flatMap(({ embeddings }) => embeddings))];
  const variables = study.rounds.flatMap(
    ({ number }) => optional("variables", { round: number })?.names ?? [],
  );
  const measured = [...new Set(variables)].filter((name) => !names.includes(name));
  return (
    <section aria-label="What this file holds">
      <h2>What this file holds</h2>
      <p>
        Each row's {study.rounds.some(({ named }) => named) ? "id" : "number"}, groups and scores,
        and summaries of the groups.
        {study.rounds.some(({ roles }) => roles.text.length) && " Each row's term counts."}
        {measured.length > 0 && ` Each row's values of ${measured.join(", ")}.`}
        {maps.length > 0 && ` The maps that came with the data: ${maps.join(", ")}.`}{" "}
        {names.length ? `Every row of ${counted(names.length, "column")}:` : "No other column."}
      </p>
      <div class="row">
        {names.slice(0, COLUMNS_LISTED).map((name) => (
          <code>{name}</code>
        ))}
        {names.length > COLUMNS_LISTED && `and ${counted(names.length - COLUMNS_LISTED, "other")}`}
      </div>
      <p class="muted">
        {study.leftOut > 0 &&
          `Left out: ${counted(study.leftOut, "column")}, with the terms, means and sentences drawn from ${study.leftOut > 1 ? "them" : "it"}. `}
        The file requests nothing from any network.
      </p>
    </section>
  );
}

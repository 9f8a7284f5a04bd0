"""Runs a tuning, saving each step as it finishes; continues one; replays one."""

from contextlib import suppress
from functools import cached_property, partial

from sweepscope import limits
from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import option
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError, ModelError
from sweepscope.llm import Call, Chat, Endpoint
from sweepscope.rounds.round import Done, Round
from sweepscope.study.folder import PathLike, StoredStudy
from sweepscope.study.journal import Entry
from sweepscope.study.vectors import recall_vectors
from sweepscope.tuning.history import Budget, History, TuningSpec
from sweepscope.tuning.ledger import Interruption, Ledger
from sweepscope.tuning.loop import Loop
from sweepscope.tuning.records import Trial
from sweepscope.tuning.spec import MORE_TRIALS, find_endpoint, require_tunable


class TuningRound(Round):
    kind = "tuning"

    @cached_property
    def spec(self) -> TuningSpec:
        return self.get("plan", TuningSpec)

    @cached_property
    def history(self) -> History | None:
        """All that has happened so far. None until the baseline is in."""
        proposed = self.numbered("proposals")
        history = Ledger(self, self.spec).history()
        # Only the last proposal of a tuning that has not ended can lack its trial.
        expected = proposed if history and history.ending else proposed[:-1]
        if (self.finished and history is None) or not set(expected) <= set(self.attempted):
            raise InputError(
                f"Round {self.number} of the study {self.study.path} is damaged: some of its "
                "trials are gone. Restore it from a copy, or run the round again."
            )
        return history

    @property
    def attempted(self) -> list[int]:
        """The indices of the trials, failed or not."""
        return self.numbered("trials") + self.numbered("failures")

    @cached_property
    def reference(self) -> Reference:
        """The space that every trial is made from and measured against."""
        return Reference.of(self.data.prepared)

    def snippet(self, trial: Trial) -> str:
        """Python that gives a trial's setting in the method's own library."""
        method = find_method(trial.method)
        return method.snippet(self.reference, trial.params, trial.seed, self.spec.dimensions)

    @property
    def final(self) -> Trial:
        """The trial that the analyst chose, or else the best."""
        history, chosen = read_history(self), self.study.journal.choice(self.number)
        return history.trial(int(chosen.setting or 0)) if chosen else history.best

    def choose(self, index: int, reason: str = "") -> None:
        """Make another trial the final one."""
        trial = read_history(self).trial(index)
        self.study.journal.add(Entry("choice", reason, self.number, trial.index))


def read_history(round: TuningRound) -> History:
    if round.history is None:
        raise InputError(
            f"Round {round.number} has no finished trial yet. Run the same command to resume it."
        )
    return round.history


def run_tuning(
    study: StoredStudy | PathLike | None,
    data: Dataset,
    spec: TuningSpec,
    endpoint: Endpoint | None = None,
) -> TuningRound:
    """Add a tuning to the study, or finish the unfinished one that has the same specification.

    If a model fails after the baseline, the round is left unfinished and its history says why.
    """
    recall_vectors(study, data)
    require_tunable(data, spec)
    if not isinstance(study, StoredStudy):
        study = StoredStudy.for_source(data.source, study)
    try:
        with TuningRound.running(study, data, spec) as round:
            round.keep_features()
            _run(round, endpoint)
    except ModelError:
        if round.history is None:
            raise
    return round


def finished_tuning(study: StoredStudy, data: Dataset, spec: TuningSpec) -> TuningRound | None:
    """The study's latest finished tuning with this specification."""
    return next(TuningRound.alike(study, data, spec, finished=True), None)


def continue_tuning(
    round: TuningRound, trials: int, base_url: str | None = None, timeout: float | None = None
) -> TuningRound:
    """Add up to `trials` trials. A tuning that was cut short is finished instead."""
    spec, more = round.spec, MORE_TRIALS.check(trials)
    assert isinstance(more, int)
    # A study may come from anyone, so it never decides where a key is sent.
    if spec.server is not None and base_url is None:
        raise InputError(
            f"This tuning called a model at {spec.server}. A study does not keep the full "
            f"address, so give {option('base_url')} again."
        )
    endpoint = find_endpoint(spec.model, base_url, timeout)
    round = TuningRound(round.study, round.number, round.data)
    with round.lock(wait=False) as held:
        if not held:
            raise InputError(f"Round {round.number} is running. Wait for it to finish.")
        ledger = Ledger(round, spec)
        if ledger.ending is not None:
            first = len(round.attempted)
            limits.require_within(first + more, limits.TRIALS, "trials", "Start a new tuning.")
            ledger.append("extensions", Budget(first, first + more))
        with suppress(ModelError):
            _run(round, endpoint)
            round.put("done", Done())
    return round


def replay_tuning(round: TuningRound) -> TuningRound:
    """Compute a tuning again, in memory, with the stored replies in place of the model."""
    stored = Ledger(round, round.spec)
    study = StoredStudy.for_source(round.study.source, None)
    with suppress(ModelError), TuningRound.running(study, round.data, round.spec) as replay:
        ledger = Ledger(replay, round.spec)
        for call in stored.series("calls", Call):
            ledger.append("calls", call)
        _run(replay, None)
        for budget in stored.budgets[1:]:
            ledger.append("extensions", budget)
            _run(replay, None)
    return replay


def _run(round: TuningRound, endpoint: Endpoint | None) -> None:
    ledger = Ledger(round, round.spec)
    chat = None
    if round.spec.model is not None:
        chat = Chat(endpoint, ledger.series("calls", Call), partial(ledger.append, "calls"))
    try:
        Loop(round.data, round.reference, ledger, chat).run()
    except ModelError as error:
        ledger.append(f"interruptions/{len(ledger.budgets) - 1}", Interruption(str(error)))
        raise

"""Has a model judge each trial and choose the next, and checks what it says."""

from dataclasses import replace

from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.llm import Answer, Chat, Question, QuotedNumber, check_quotes
from sweepscope.tuning.agent import tasks
from sweepscope.tuning.agent.briefing import SAMPLE, about_the_task, about_the_trial, labels_sent
from sweepscope.tuning.agent.schema import report_for
from sweepscope.tuning.agent.suggestions import read_suggestions
from sweepscope.tuning.follow_ups import MOST_FOLLOW_UPS, fault_in
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.labels import objective_for
from sweepscope.tuning.metrics import REPORTED
from sweepscope.tuning.objective import BEST_SCORE, TERMS, Objective, normalised
from sweepscope.tuning.planner import SearchState
from sweepscope.tuning.records import Diagnosis, Labels, Proposal
from sweepscope.tuning.report import Report, Weighting

LONGEST_LIST = 8
LONGEST_TEXT = 600


class Agent:
    def __init__(self, chat: Chat, spec: TuningSpec) -> None:
        self.chat, self.spec = chat, spec

    def choose_weights(
        self, reference: Reference, labels: Labels, fallback: Objective
    ) -> tuple[Objective, tuple[str, ...]]:
        """The model's objective, and notes on what had to be corrected."""

        def objective(reply: Weighting) -> Objective:
            weights = normalised({each.metric: each.weight for each in reply.weights})
            return objective_for(Objective("model", weights, reply.rationale), labels)

        def faults(reply: Weighting) -> list[str]:
            try:
                objective(reply)
            except InputError as error:
                return [str(error)]
            return []

        usable = [term for term in TERMS if term != "silhouette" or labels.origin == "given"]
        evidence = about_the_task(self.spec, reference, labels) | {"metrics_to_weigh": usable}
        question = Question("weights", tasks.WEIGHTS, evidence, None, len(TERMS), LONGEST_TEXT)
        answer = self.chat.ask(question, Weighting, faults)
        notes = tuple(f"The model's weights were sent back: {fault}" for fault in answer.sent_back)
        if faults(answer.reply):
            fell_back = f"The model set no usable weights. The {fallback.name} ones are a fallback."
            return fallback, (*notes, fell_back)
        return objective(answer.reply), notes

    def review(self, state: SearchState) -> Diagnosis:
        """The model's report on the latest trial, with our checks of it."""
        trial = state.trials[-1]
        question = self._question(f"trial {trial.index}", state)
        answer = self._ask(question, state)
        report = answer.reply
        score = min(report.quality_score, BEST_SCORE) if report.quality_score > 0 else 0.0
        reading = read_suggestions(report.recommendations, state)
        unsound = [fault_in(request, state.labels) for request in report.follow_up_metrics]
        corrections = [
            *(f"Sent back: {fault}" for fault in answer.sent_back),
            *(f"Dropped: {fault}" for fault in [*reading.faults, *unsound] if fault),
            *reading.clamps,
        ]
        if unsound.count(None) > MOST_FOLLOW_UPS:
            corrections.append(f"Only the first {MOST_FOLLOW_UPS} follow-up metrics are measured.")
        if score != report.quality_score:
            corrections.append(f"The score of {report.quality_score:g} was clamped to {score:g}.")
        return Diagnosis(
            **report.model_copy(update={"quality_score": score}).model_dump(),
            author=str(self.spec.model),
            findings=trial.diagnosis.findings,
            quotes=_quotes(report, question),
            corrections=tuple(corrections),
        )

    def propose(self, state: SearchState) -> Proposal | None:
        """What the latest report recommends. If that failed or is not enough, ask again."""
        latest = state.trials[-1]
        proposal = read_suggestions(latest.diagnosis.recommendations, state).proposal
        index = max(state.tried) + 1
        if proposal or (index == latest.index + 1 and not state.insist):
            return proposal
        question = self._question(f"setting for trial {index}", state)
        question = replace(question, task=f"{question.task}\n\n{tasks.ANOTHER}")
        answer = self._ask(question, state)
        reading = read_suggestions(answer.reply.recommendations, state)
        if reading.proposal is None:
            return None
        return replace(
            reading.proposal, reason=" ".join([reading.proposal.reason, *reading.clamps])
        )

    def _question(self, topic: str, state: SearchState) -> Question:
        image = None
        if self.spec.vision:
            from sweepscope.embedding.plot import map_image

            labels = labels_sent(state.labels)
            image = map_image(state.trials[-1].embedding, labels.codes, labels.names)
        task = tasks.review_task(self.spec.scoring, self.spec.vision)
        evidence = about_the_trial(self.spec, state)
        return Question(topic, task, evidence, image, LONGEST_LIST, LONGEST_TEXT)

    def _ask(self, question: Question, state: SearchState) -> Answer[Report]:
        def faults(report: Report) -> list[str]:
            # With no trial left, a better suggestion is not worth another call.
            reading = read_suggestions(report.recommendations, state)
            found = reading.faults if state.remaining else []
            if not 0 <= report.quality_score <= BEST_SCORE:
                found.append(f"quality_score must be from 0 to 10, not {report.quality_score:g}.")
            return found

        return self.chat.ask(question, report_for(state), faults)


def _quotes(report: Report, question: Question) -> tuple[QuotedNumber, ...]:
    """Check the numbers in what the report states. The next trial checks what it predicts."""
    assessment, seen = report.overall_assessment, report.visual_inspection
    statements = [
        report.score_rationale,
        *assessment.key_strengths,
        *assessment.key_weaknesses,
        *(f"{each.metric}: {each.comment}" for each in assessment.metric_analysis),
        *report.dendrogram_comparison.key_differences,
        *seen.artifacts,
        *seen.patterns,
        report.outlier_forensics.assessment,
        *report.outlier_forensics.concerns,
        *(each.rationale for each in report.recommendations),
    ]
    own = [report.quality_score, *(each.suggested_value for each in report.recommendations)]
    patterns = {name: metric.pattern for name, metric in REPORTED.items()}
    # Almost any short number is somewhere in the sample of coordinates.
    summary = question.evidence["coordinates"] | {SAMPLE: None}
    evidence = question.evidence | {"coordinates": summary, "its_own": own}
    return check_quotes(statements, evidence, patterns)

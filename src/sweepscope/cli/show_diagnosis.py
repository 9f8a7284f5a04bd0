"""The report on one map, in the terminal."""

from typing import TYPE_CHECKING

from sweepscope.cli import terminal

if TYPE_CHECKING:
    from sweepscope.tuning.records import Diagnosis


def show_diagnosis(diagnosis: Diagnosis) -> None:
    assessment, trees = diagnosis.overall_assessment, diagnosis.dendrogram_comparison
    outliers = diagnosis.outlier_forensics
    sections = {
        "Strengths": assessment.key_strengths,
        "Weaknesses": assessment.key_weaknesses,
        "Artefacts": diagnosis.visual_inspection.artifacts,
        "Patterns": diagnosis.visual_inspection.patterns,
        f"Dendrograms (agreement: {trees.agreement_level})": trees.key_differences,
        "Outliers": [outliers.assessment, *outliers.concerns],
    }
    if diagnosis.author != "built-in":
        sections["Measured by Sweepscope"] = [finding.text for finding in diagnosis.findings]
    for title, lines in sections.items():
        if lines:
            terminal.say(title)
            terminal.bullets(lines)


def warnings_about(diagnosis: Diagnosis) -> list[str]:
    """What a model got wrong in its report."""
    lines = list(diagnosis.corrections)
    for quote in diagnosis.quotes:
        if not quote.supported:
            truth = "no such number was measured"
            if quote.measured is not None:
                truth = f"{quote.metric} is {quote.measured:g}"
            lines.append(f'The model wrote {quote.quoted:g} in "{quote.text}", but {truth}.')
    return lines

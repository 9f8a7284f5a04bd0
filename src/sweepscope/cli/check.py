"""`sweepscope check`: how the data is read, and what would distort a result."""

from sweepscope.cli import terminal
from sweepscope.cli.data_options import DataInput, with_data
from sweepscope.cli.options import AsJson


@with_data
def check(data: DataInput, as_json: AsJson = False) -> None:
    """Look for duplicates, gaps, redundant columns and boilerplate, before any run.

    Roles that you do not name are guessed, as by `explore`.
    """
    from sweepscope.data import check as checking
    from sweepscope.data.guess import guess_roles
    from sweepscope.data.wording import counted

    dataset, assumed = guess_roles(data.path, **data.options)
    notes = dataset.notes + dataset.basis.notes
    findings = checking.check(dataset)
    if as_json:
        report = {"rows": len(dataset), "assumed": assumed, "notes": notes, "findings": findings}
        terminal.print_json(report)
        return
    terminal.say(f"{dataset.source.name}: {counted(len(dataset), 'row')}", "bold")
    terminal.bullets((*assumed, *notes))
    terminal.heading(counted(len(findings), "finding") if findings else "Nothing to mend.")
    for finding in findings:
        terminal.bullets([finding.message])
        terminal.say(f"  To remove: {finding.option}", "cyan")

"""The data check: what would distort a result, found before anything runs."""

from sweepscope.data.check.columns import check_columns
from sweepscope.data.check.finding import Finding, finding
from sweepscope.data.check.outliers import check_outliers
from sweepscope.data.check.texts import check_texts
from sweepscope.data.dataset import Dataset
from sweepscope.data.prepare.settle import repeats
from sweepscope.data.wording import counted
from sweepscope.errors import listed

__all__ = ["Finding", "check"]


def check(data: Dataset) -> tuple[Finding, ...]:
    """Duplicates, missing and extreme values, columns that add nothing, and repeated text."""
    return (
        *_duplicates(data),
        *check_columns(data),
        *check_outliers(data),
        *check_texts(data.texts or []),
    )


def _duplicates(data: Dataset) -> list[Finding]:
    repeated = repeats(data)
    if not (count := int(repeated.sum())):
        return []
    what = "place" if data.basis.kind == "places" else "text" if data.basis.of_text else "values"
    message = (
        f"The {what} of an earlier row recur{'s' * (what != 'values')} in {counted(count, 'row')} "
        f"of {len(data):,} (id {listed(data.ids[repeated], 3)}), leaving {len(data) - count:,} "
        "distinct. Each repeat adds weight to its group."
    )
    return [finding("duplicates", message, drop_duplicates=True)]

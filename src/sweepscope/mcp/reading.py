"""The tools that read a study."""

from typing import Annotated

from mcp.server.mcpserver import Image
from pydantic import Field

from sweepscope.api.sharing import studies
from sweepscope.api.sharing.groups import describe_groups
from sweepscope.api.sharing.pictures import Kind, picture
from sweepscope.mcp.running import StudyName, Tools

Groups = Annotated[list[int], Field(min_length=1, description="Numbers of final groups.")]
Top = Annotated[int, Field(ge=1, le=200, description="How many markers to list.")]
SweepNumber = Annotated[
    int | None, Field(description="By default, the sweep that the final groups come from.")
]


class Reading(Tools):
    def show(self, study: StudyName) -> object:
        """Give a study's final groups, its rounds and its journal."""
        return studies.overview(self._open(study), self.leave)

    def verdict(self, study: StudyName, round: SweepNumber = None) -> object:
        """Give a sweep's verdict: what to trust and why, its doubts, levels and metrics."""
        return self._round(studies.find_sweep(self._open(study), round))

    def tree(self, study: StudyName, round: SweepNumber = None) -> object:
        """Give the groups that hold anywhere in a sweep, nested. `take` makes a node final."""
        return studies.tree_summary(studies.find_sweep(self._open(study), round), self.leave)

    def trials(
        self, study: StudyName, round: int | None = None, trial: int | None = None
    ) -> object:
        """Give the trials of a tuning, by default the latest, and one's diagnosis."""
        return self._round(studies.find_tuning(self._open(study), round), trial)

    def describe(self, study: StudyName, groups: Groups, top: Top = 15) -> object:
        """Give the genes, terms or features that set a final group apart from the rest.

        Several groups are taken together. Known classes and batches in it are counted.
        """
        return describe_groups(self._open(study), groups, (), top, self.leave)

    def compare(self, study: StudyName, groups: Groups, versus: Groups, top: Top = 15) -> object:
        """Give what sets final groups apart from certain others, for each side."""
        opened, sides = self._open(study), ((groups, versus), (versus, groups))
        return [describe_groups(opened, *each, top, self.leave) for each in sides]

    def figure(
        self,
        study: StudyName,
        kind: Kind,
        round: int | None = None,
        trial: int | None = None,
        names: list[str] | None = None,
    ) -> object:
        """Give a figure as an image.

        Of the final groups: "map" (on the tuning `round`, else the latest map) and "markers" (a
        dot plot, of `names` if given). Of a sweep: "metrics" and "flows". Of a tuning: "trial"
        (one trial's map) and "trajectory".
        """
        drawn = picture(self._open(study), kind, self.leave, round, trial, names)
        return Image(data=drawn, format="png")

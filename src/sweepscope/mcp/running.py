"""The tools that look at files, and those that start rounds."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from sweepscope.api.explore import explore
from sweepscope.api.sharing import studies
from sweepscope.api.sharing.files import summarise_file
from sweepscope.api.sharing.leave import Leave
from sweepscope.api.study import Study, open_study
from sweepscope.api.sweep import Sweep, sweep
from sweepscope.api.tuning import Tuning, tune
from sweepscope.data.dataset import Dataset
from sweepscope.data.guess import guess_roles
from sweepscope.data.load import load
from sweepscope.embedding import methods as embedding
from sweepscope.grouping import methods as grouping
from sweepscope.mcp.folder import Folder
from sweepscope.mcp.options import Options, Params, load_options, method_params

StudyName = Annotated[str, Field(description='The study\'s folder, such as "cells.study".')]
File = Annotated[str | None, Field(description="By default, the rows that the study holds.")]
TRIAL_DETAILS = {"diagnosis", "impacts", "follow_ups", "proposal"}


@dataclass(frozen=True)
class Tools:
    """Each public method of a subclass is a tool, and its docstring is what the assistant reads."""

    folder: Folder
    leave: Leave

    def _open(self, study: str) -> Study:
        return open_study(self.folder.path(study))

    def _round(self, result: Sweep | Tuning, trial: int | None = None) -> dict[str, Any]:
        """A round's summary, less what repeats itself."""
        if isinstance(result, Sweep):
            repeated = {"verdict": {"alternatives", "rejected", "doubts"}}
            return studies.sweep_summary(result, self.leave).model_dump(exclude=repeated)
        found = studies.tuning_summary(result, self.leave)
        shown = found.final if trial is None else result[trial].index
        brief = {at: TRIAL_DETAILS for at, each in enumerate(found.trials) if each.index != shown}
        return found.model_dump(exclude={"trials": brief})


class Files(Tools):
    def list_files(self, folder: str = ".") -> object:
        """List the files and studies in the folder, or in one below it."""
        return self.folder.listing(folder, self.leave.rows)

    def list_methods(self) -> object:
        """List the methods that `sweep` and `tune` take, and the parameters of the former."""
        methods = map(grouping.find_method, grouping.method_names())
        return {
            "sweep": {m.name: {p.name: p.meaning for p in m.parameters} for m in methods},
            "tune": embedding.method_names(),
        }

    def check(self, file: str, options: Options | None = None) -> object:
        """See how a file is read, its columns, and what would distort a result. Do this first.

        It takes tables, workbooks, h5ad, 10x matrices, arrays and folders of documents.
        """
        given = load_options(options, self.folder, self.leave)
        return summarise_file(self.folder.path(file), self.leave, **given)


class Rounds(Tools):
    def explore(
        self, file: str, study: StudyName, options: Options | None = None, map: bool = False
    ) -> object:
        """Sweep the methods that suit a file, and give the verdict of the one trusted most.

        `map` also tunes a map, which takes longer than the rest.
        """
        given, out = load_options(options, self.folder, self.leave), self.folder.path(study)
        found = explore(self.folder.path(file), map=map, out=out, **given)
        tuned = found.tuning and found.tuning.number
        return {"assumed": found.assumed, **self._round(found.sweep), "tuning_round": tuned}

    def sweep(
        self,
        study: StudyName,
        method: str,
        params: Params = None,
        file: File = None,
        options: Options | None = None,
    ) -> object:
        """Group the rows at each setting of one parameter, as a new round, and give its verdict.

        With no range in `params`, one is chosen from the data. Repeat a call to resume it.
        """
        given, out = method_params(method, params), self.folder.path(study)
        data, assumed = self._data(study, file, options)
        return {"assumed": assumed, **self._round(sweep(data, method, out=out, **given))}

    def split(
        self, study: StudyName, group: int, method: str | None = None, params: Params = None
    ) -> object:
        """Sweep one final group afresh, as a new round. Its parts take its place in the study.

        Read the verdict: if the parts are not separated, `undo` restores the group.
        """
        opened = self._open(study)
        made = opened.split(group, method, **method_params(method, params))
        return self._round(made) | {"final": studies.final_summary(opened, self.leave)}

    def tune(
        self,
        study: StudyName,
        method: str = "auto",
        goal: Literal["local", "balanced", "global"] = "balanced",
        max_trials: int = 8,
        start: dict[str, bool | int | float | str] | None = None,
        seed: int = 0,
        file: File = None,
        options: Options | None = None,
    ) -> object:
        """Search for a faithful 2D map, as a new round, and give each trial's scores.

        `start` sets the first trial's parameters: with max_trials=1 it tries a setting of yours.
        Texts that are grouped by their words are mapped by `explore` with map=true.
        """
        data, assumed = self._data(study, file, options)
        out = self.folder.path(study)
        made = tune(data, method, goal=goal, max_trials=max_trials, start=start, seed=seed, out=out)
        return {"assumed": assumed, **self._round(made)}

    def _data(
        self, study: str, file: str | None, options: Options | None
    ) -> tuple[Dataset, tuple[str, ...]]:
        given = load_options(options, self.folder, self.leave)
        if file is None:
            return load(self._open(study).data, **given), ()
        return guess_roles(self.folder.path(file), **given)

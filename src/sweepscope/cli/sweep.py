"""`sweepscope sweep`."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from sweepscope.cli.account_options import Exemplars, Model
from sweepscope.cli.data_options import DataInput, with_data
from sweepscope.cli.options import (
    AsJson,
    Jobs,
    Out,
    Scheduler,
    declared_for,
    parse_parameters,
    with_parameters,
)
from sweepscope.cli.tuning_options import BaseUrl, Timeout
from sweepscope.errors import ModelError
from sweepscope.grouping.methods import find_method, method_names


def _sweep(
    data: DataInput,
    method: Annotated[str, typer.Argument(metavar="METHOD", help=", ".join(method_names()))],
    out: Out = None,
    model: Model = None,
    base_url: BaseUrl = None,
    exemplars: Exemplars = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
    **typed: list[str],
) -> None:
    """Group the rows over a range of one parameter, and say which setting to trust.

    Give the parameter to sweep as first:last, first:last:step or a,b,c, as in --k 3:50.
    Without one, a range is chosen from the data.
    """
    from sweepscope.api.running import working
    from sweepscope.cli.show import show_findings, show_new_round
    from sweepscope.grouping.sweeping import read_request
    from sweepscope.llm import Endpoint
    from sweepscope.rounds.account import account_of, require_model
    from sweepscope.rounds.findings import open_findings
    from sweepscope.rounds.sweep import run_sweep
    from sweepscope.study.folder import require_usable

    request = read_request(method, parse_parameters(find_method(method).parameters, typed))
    if model is None:
        require_model(base_url, exemplars)
    else:
        Endpoint.of(model, base_url, timeout)  # A missing key should cost no computing.
    if out is not None:
        require_usable(out)
    with working(n_jobs, scheduler):
        dataset = data.load()
        if not as_json:
            show_findings(
                open_findings(request.method.dataset(dataset, request.params), request.params)
            )
        round = run_sweep(out, dataset, request)
        try:
            account_of(round, model, base_url, exemplars=exemplars, timeout=timeout)
        except ModelError:
            # The verdict stands without the model.
            show_new_round(round, as_json)
            raise
        show_new_round(round, as_json)


def for_arguments(args: Sequence[str]) -> Callable[..., Any]:
    """The command with the options of the methods that `args` names, or else of all."""
    return with_data(with_parameters(_sweep, declared_for(args, method_names(), find_method)))


sweep = with_data(with_parameters(_sweep, {}))

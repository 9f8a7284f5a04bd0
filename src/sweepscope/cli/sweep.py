"""`sweepscope sweep`."""

from collections.abc import Sequence
from typing import Annotated

import typer

import sweepscope as ss
from sweepscope.cli.data_options import Data, with_data
from sweepscope.cli.model_options import BaseUrl, Exemplars, Model, Timeout
from sweepscope.cli.options import (
    AsJson,
    Command,
    Details,
    Out,
    Refits,
    parse_parameters,
    running,
    with_parameters,
)
from sweepscope.cli.show import show_new_round
from sweepscope.grouping.methods import find_method, method_names


def _sweep(
    data: Data,
    method: Annotated[str, typer.Argument(metavar="METHOD", help=", ".join(method_names()))],
    out: Out = None,
    refits: Refits = None,
    model: Model = None,
    base_url: BaseUrl = None,
    exemplars: Exemplars = False,
    timeout: Timeout = None,
    details: Details = False,
    as_json: AsJson = False,
    **typed: list[str],
) -> None:
    """Group the rows over a range of one parameter, and say which setting to trust.

    Give the parameter to sweep as first:last, first:last:step or a,b,c, as in --k 3:50.
    Without one, a range is chosen from the data.
    """
    from sweepscope.api.sweep import check_model

    params = parse_parameters(find_method(method).parameters, typed)
    check_model(model, base_url, exemplars, timeout)
    result = ss.sweep(data, method, out=out, refits=refits, **params)
    try:
        result.verdict(model=model, base_url=base_url, exemplars=exemplars, timeout=timeout)
    except ss.ModelError:
        # The verdict stands without the model.
        show_new_round(result, as_json, details)
        raise
    show_new_round(result, as_json, details)


def for_arguments(args: Sequence[str]) -> Command:
    return running(with_data(with_parameters(_sweep, args, method_names(), find_method)))


sweep = running(_sweep)

import json

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from tests.support import planted
from tests.support.model_server import Failure, ModelServer

PHASES = "metrics", "transitions", "confidence", "content", "archetypes", "decision"


def reply(decision="Use 3 groups of the 180 rows."):
    def answer(request):
        groups = [each["group"] for each in request.evidence["groups"]]
        return {
            "names": [{"group": group, "name": f"Kind {group}"} for group in [*groups, 99]],
            "phases": dict.fromkeys(PHASES, "Fine.") | {"decision": decision},
        }

    return answer


@pytest.fixture
def table():
    rows, _ = planted.blobs(np.random.default_rng(0), [60] * 3, gap=9)
    return pd.DataFrame(rows, columns=["height", "weight"]).assign(
        id=[f"who{n}" for n in range(180)]
    )


@pytest.fixture
def sweep(table, tmp_path):
    return ss.sweep(ss.load(table, id="id"), "kmeans", k=range(2, 6), out=tmp_path / "s")


def test_a_model_names_the_groups_from_aggregates_and_is_paid_once(sweep, table):
    with ModelServer(reply()) as server:
        verdict = sweep.verdict(model="local", base_url=server.url)
        again = ss.open_study(sweep.path).rounds[0].verdict(model="local", base_url=server.url)
    (request,) = server.requests
    assert "height" in request.prompt and "who" not in request.prompt
    assert not any(f"{value:.6f}"[:-1] in request.prompt for value in table["height"])
    assert verdict.setting == 3 and tuple(verdict.account.phases) == PHASES
    assert verdict.account.names == {0: "Kind 0", 1: "Kind 1", 2: "Kind 2"}
    assert verdict.account == again.account == sweep.verdict().account
    assert not verdict.account.warnings and verdict.account.transcript[0].prompt == request.prompt


def test_exemplars_are_sent_only_on_request(sweep):
    with ModelServer(reply()) as server:
        sweep.verdict(model="local", base_url=server.url, exemplars=True)
    assert server.requests[0].prompt.count('"who') == 9
    with pytest.raises(ss.InputError, match="name one"):
        sweep.verdict(exemplars=True)


def test_an_invented_number_is_sent_back_then_flagged(sweep):
    with ModelServer(always=reply("It covers 4,321 rows.")) as server:
        account = sweep.verdict(model="local", base_url=server.url).account
    assert "4321 is not in the evidence" in server.requests[1].prompt
    assert [warning[:4] for warning in account.warnings] == ["4321"]


def test_replies_before_a_failure_are_kept(sweep):
    with ModelServer(reply("It covers 4,321 rows."), Failure(401), reply()) as server:
        with pytest.raises(ss.ModelError):
            sweep.verdict(model="local", base_url=server.url)
        account = sweep.verdict(model="local", base_url=server.url).account
    assert len(server.requests) == 3 and account.usage.calls == 2 and not account.warnings


def test_show_asks_the_model_and_later_prints_its_names(sweep, cli):
    with ModelServer(reply()) as server:
        printed = cli(f"show {sweep.path.name} --json --model local --base-url {server.url}")[1]
    assert json.loads(printed)["rounds"][0]["verdict"]["account"]["names"]["2"] == "Kind 2"
    assert "Kind 2" in cli(f"show {sweep.path.name}")[1]

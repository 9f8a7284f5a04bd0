import json

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from tests.support.model_server import MODELS, Failure, ModelServer
from tests.support.tuning import advice, cells, report, steady_model

CELLS = "cells.csv --id id --label kind"


@pytest.fixture
def cli(cli):
    cells().to_csv("cells.csv", index=False)
    return cli


def test_tune_extend_choose_replay_and_show(cli):
    code, printed, _ = cli(
        f"tune {CELLS} pacmap --max-trials 2 --n-neighbors 7 --goal stress=1 -o s --details"
    )
    assert code == 0 and "Trial 1, from 0" in printed and "On fresh seeds" in printed
    assert cli("extend s --trials 1")[0] == cli("choose s 0 --reason simplest")[0] == 0
    (round,) = json.loads(cli("show s --json")[1])["rounds"]
    assert (len(round["trials"]), round["final"], round["weights"]) == (3, 0, {"stress": 1})
    assert round["trials"][0]["params"]["n_neighbors"] == 7
    assert "differ by at most 0." in cli("replay s")[1]


def test_a_models_mistakes_and_failure_are_reported(cli):
    boast = report(advice("n_neighbors", 12), rationale="Stress is 0.001. \x1b[2J")
    with ModelServer(boast, Failure(400, "The context is full.")) as server:
        code, printed, error = cli(
            f"tune {CELLS} pacmap --model m --base-url {server.url} --no-vision"
        )
    assert code == 1 and "The context is full." in error and "Traceback" not in error
    assert "The model wrote 0.001" in printed and "\x1b" not in printed


def test_score_takes_a_map_from_columns_or_from_a_file_in_another_order(cli):
    data = ss.load("cells.csv", id="id", label="kind")
    drawn = pd.DataFrame(ss.embed(data, "pca").astype(float), columns=["u", "v"])
    expected = ss.diagnose(data, drawn)
    drawn.assign(id=data.ids).iloc[::-1].to_csv("map.csv", index=False)
    cells().join(drawn).to_csv("both.csv", index=False)
    for line in (f"{CELLS} --embedding map.csv", "both.csv --id id --label kind --embedding u,v"):
        printed = json.loads(cli(f"score {line} --json")[1])
        assert printed["score"] == pytest.approx(expected.score)
    assert "Outliers" in cli(f"score {CELLS} --embedding map.csv -o rows.csv")[1]
    written = pd.read_csv("rows.csv")["reliability"]
    np.testing.assert_allclose(written, expected.metrics.rows["reliability"], rtol=1e-5)
    code, _, error = cli(f"score {CELLS}")
    assert code == 2 and "--embedding" in error


def test_compare_gives_the_table_the_figure_and_the_correlation_and_runs_nothing_twice(
    cli, tmp_path
):
    model = MODELS["openai"]
    with ModelServer(always=steady_model) as server:
        line = (
            f"compare {CELLS} --methods pacmap,localmap --model {model} --base-url {server.url} "
            "--max-trials 2 --no-vision -o s"
        )
        code, printed, _ = cli(f"{line} --figure paths.svg")
        paid = len(server.requests)
        summary = json.loads(cli(f"{line} --json")[1])
    assert code == 0 and printed.count("5.00 → 5.50") == 2
    assert "<svg" in (tmp_path / "paths.svg").read_text()
    tunings = ss.open_study("s").rounds
    assert (len(tunings), len(server.requests)) == (6, paid)
    assert [run["final"] for run in summary["runs"]] == [each.best.score for each in tunings]
    scores = [each.metrics[["model_score", "composite"]] for each in tunings if each.calls]
    centred = pd.concat([each - each.mean() for each in scores])
    assert summary["correlation"] == pytest.approx(centred.corr().iloc[0, 1])


def test_a_failing_model_stops_no_other_tuning_of_a_comparison(cli):
    with ModelServer(always=Failure(401, "No.")) as server:
        code, printed, error = cli(
            f"compare {CELLS} --methods pacmap --model m --base-url {server.url} --max-trials 1 "
            "--no-vision"
        )
    assert code == 1 and "did not accept the key" in error
    (row,) = [line for line in printed.splitlines() if "cut short" in line]
    assert (row.count("→"), row.count("cut short")) == (1, 2)

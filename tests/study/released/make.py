"""Writes a study of the current format for test_released.py: python -m tests.study.released.make

Run it once for each new format version. The study of a released version is never made again.
"""

import json
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import sweepscope as ss
from sweepscope.study.folder import VERSION
from tests.support.model_server import MODELS, ModelServer
from tests.support.samples import four_groups
from tests.support.tuning import steady_model

HERE = Path(__file__).parent
WORDS = ["glacier fjord tundra", "bamboo lotus pagoda", "zebra baobab lion", "canyon cactus bison"]


def contents(study):
    """What a study holds, as JSON values."""
    rounds = []
    for round in study.rounds:
        held = {"ids": round.data.ids.tolist(), "notes": round.notes}
        if isinstance(round, ss.Sweep):
            held |= {"labels": round.labels.to_numpy().tolist(), "settings": round.settings}
            held |= {"membership": [each.membership.tolist() for each in round]}
            # Levels are worked out anew, beside what the study holds.
            held |= {"verdict": repr(replace(round.verdict(), levels=()))}
        else:
            held |= {"maps": [trial.embedding.tolist() for trial in round.trials]}
            held |= {"final": round.final.index, "calls": len(round.calls)}
        rounds.append(held | {"metrics": round.metrics.to_csv()})
    journal = [
        [each.kind, each.round, each.setting, each.group, each.text] for each in study.journal
    ]
    return {"rounds": rounds, "journal": journal, "table": study.data.table.to_csv()}


def fill(path):
    table = four_groups(48).round(2).assign(words=WORDS * 12, year=2000 + np.arange(48) % 9)
    data = ss.load(table, id="id", columns=list("abcd"), label="truth", text="words", time="year")
    sweep = ss.sweep(data, "kmeans", k=[3, 4, 5], out=path)
    sweep.choose(4, "Four compass points")
    sweep.reject(5, "Splits one of them")
    sweep[4].rename(0, "First")
    places = ss.load(table, id="id", lon="a", lat="b").subset(np.arange(40))
    ss.sweep(places, "dbscan", eps=[100_000, 300_000], min_samples=3, out=path)
    ss.sweep(data, "nmf", k=[2, 4], out=path).note("Topics follow the groups")
    ss.tune(data, "pacmap", max_trials=2, out=path).choose(0, "Good enough")
    with ModelServer(always=steady_model) as server:
        model = {"model": MODELS["openai"], "base_url": server.url, "vision": False}
        ss.tune(data, "tsne", max_trials=2, out=path, **model)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fill(folder)
        (HERE / f"v{VERSION}.json").write_text(json.dumps(contents(ss.open_study(folder))))
        shutil.make_archive(str(HERE / f"v{VERSION}"), "zip", folder)

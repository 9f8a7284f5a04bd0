"""What both the page and Python work out gives the answers in twins.json in both."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from sweepscope.data.columns.formulas import defused
from sweepscope.grouping.cluster_scores import cluster_scores
from sweepscope.grouping.describe.terms import term_changes
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import Fit, Iteration
from sweepscope.grouping.transitions import transition_details, transitions_from

CASES = json.loads(Path(__file__).with_name("twins.json").read_text(encoding="utf-8"))
TWINS = Path(__file__).parents[2] / "web" / "src" / "core" / "twins.ts"
SCRIPT = f"""
import * as twins from {json.dumps(TWINS.as_uri())};
const {{ left, right, terms, ...cases }} = {json.dumps(CASES)};
const groups = Math.max(...right) + 1;
const {{ source, target, count }} = twins.overlap(left, right, groups, left.map(() => 1));
const label = (slot) => (slot < 0 ? null : slot === groups ? -1 : slot);
console.log(JSON.stringify({{
  overlap: count.map((rows, at) => [source[at], target[at], rows]),
  to: cases.transitions.map((c) => [...twins.transitions(left, c.group, right, groups)].map(label)),
  ends: cases.flows.map((c) => [...twins.flowEnds(left, c.source, right, c.target)]),
  moved: cases.changes.map((c) => Object.values(
    twins.movedTerms(terms, Float32Array.from(c.before), Float32Array.from(c.after), c.most),
  ).flat()),
  defused: [...cases.formulas, ...cases.texts].map(twins.defused),
}}));
"""


def by_the_page():
    return json.loads(subprocess.check_output(["node", "--input-type=module", "-e", SCRIPT]))


def iteration(labels):
    labels = np.array(labels, np.int32)
    (scores,) = cluster_scores(np.arange(len(labels), dtype=float)[:, None], [labels], "euclidean")
    return Iteration(1, Fit(labels, {}), scores)


def by_python():
    left, right = iteration(CASES["left"]), iteration(CASES["right"])
    classes = [transitions_from(left, case["group"], right) for case in CASES["transitions"]]
    changes = [
        term_changes(
            CASES["terms"], np.array(case["before"]), np.array(case["after"]), case["most"]
        )
        for case in CASES["changes"]
    ]
    return {
        "overlap": pd.DataFrame(vars(overlap(left.labels, right.labels))).to_numpy().tolist(),
        "to": [[None if c < 0 else each.groups[c][1] for c in each.codes] for each in classes],
        "ends": [
            transition_details(left, case["source"], right, case["target"]).codes.tolist()
            for case in CASES["flows"]
        ],
        "moved": [table[["term", "change"]].to_numpy().tolist() for table in changes],
        "defused": defused(pa.array(CASES["formulas"] + CASES["texts"])).to_pylist(),
    }


@pytest.mark.parametrize("work_out", [by_the_page, by_python])
def test_the_shared_cases(work_out):
    found = work_out()
    assert sorted(found["overlap"]) == CASES["overlap"]
    for part, cases in [("to", "transitions"), ("ends", "flows"), ("moved", "changes")]:
        assert found[part] == [case[part] for case in CASES[cases]]
    assert found["defused"] == [f"'{text}" for text in CASES["formulas"]] + CASES["texts"]

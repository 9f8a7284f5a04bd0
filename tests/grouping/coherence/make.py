"""Stores gensim's coherences for test_nmf.py: python -m tests.grouping.coherence.make

Run it again when the sweep below finds other terms, or reads other words.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd

import sweepscope as ss
from tests.support.planted import planted_texts
from tests.support.samples import words_in
from tests.support.scripts import run_script

STORED = Path(__file__).with_name("gensim.json")
K = 3


def judged_sweep():
    """Fewer topics than were planted, so that they differ in coherence."""
    texts, _ = planted_texts(np.random.default_rng(0), 5, 200, 130)
    return ss.sweep(ss.load(pd.DataFrame({"text": texts}), text="text"), "nmf", k=K)


if __name__ == "__main__":
    sweep = judged_sweep()
    topics = sweep[K].groups.terms.tolist()
    given = {"texts": words_in(sweep._round.space), "topics": topics}
    scores = run_script(STORED.with_name("by_gensim.py"), given)
    STORED.write_text(json.dumps({"topics": topics, **scores}, indent=1) + "\n")

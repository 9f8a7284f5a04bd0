"""How well `explore` finds the classes of labelled short texts: python -m benchmarks.texts"""

import pandas as pd
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from benchmarks.case import SHARED_DATA

SETS = {"Banking77": "banking77_tickets", "StackOverflow": "stackoverflow_titles_4k"}


def labelled(name: str) -> pd.DataFrame:
    return pd.read_csv(SHARED_DATA / "text" / f"{SETS[name]}.csv.gz")


def scores(table: pd.DataFrame) -> dict[str, float]:
    found = ss.explore(table[["text"]], text="text", map=False)
    by_words = ss.explore(table[["text"]], text="text", encoder="none", map=False)
    candidates = {
        "recommended": [found.final],
        "best level": found.verdict().levels,
        "best setting": found.sweep,
        "NMF": [by_words.final],
    }
    return {"groups": len(found.final.names)} | {
        name: max(adjusted_rand_score(table.label, each.labels) for each in groupings)
        for name, groupings in candidates.items()
    }


if __name__ == "__main__":
    table = pd.DataFrame({name: scores(labelled(name)) for name in SETS})
    print(table.assign(mean=table.mean(axis=1)).round(3))

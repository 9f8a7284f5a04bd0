# /// script
# requires-python = "==3.13.*"  # gensim does not compile on 3.14.
# dependencies = ["gensim==4.4.0"]
# ///
"""Reads `texts` and `topics` as lists of words, and prints gensim's coherences of each topic."""

import json
import sys

from gensim.corpora import Dictionary
from gensim.models import CoherenceModel

given = json.load(sys.stdin)
options = given | {"dictionary": Dictionary(given["texts"]), "processes": 1}
scores = {
    kind: CoherenceModel(coherence=kind, **options).get_coherence_per_topic()
    for kind in ("c_v", "c_npmi")
}
json.dump(scores, sys.stdout)

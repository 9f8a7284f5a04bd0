import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

import sweepscope as ss
from sweepscope.data.encoder import files
from sweepscope.data.encoder.model import Model
from sweepscope.grouping.codelength import compression
from sweepscope.grouping.text.meanings import Meanings
from tests.support.model_server import ModelServer
from tests.support.planted import planted_texts
from tests.support.tickets import tickets

PHASES = "metrics", "transitions", "confidence", "content", "archetypes", "decision"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    out = tmp_path_factory.mktemp("meaning") / "s"
    return ss.explore(tickets()[["body"]], text="body", map=False, out=out)


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the model."""
    seen, encode = [], Model.encode
    monkeypatch.setattr(Model, "encode", lambda self, t: seen.extend(t) or encode(self, t))
    return seen


def test_short_texts_are_grouped_by_meaning(study):
    by_words = ss.explore(tickets()[["body"]], text="body", encoder="none", map=False)
    assert (study.sweep.method, by_words.sweep.method) == ("meaning", "nmf")
    assert adjusted_rand_score(tickets().subject, study.final.labels) > 0.85
    assert adjusted_rand_score(tickets().subject, by_words.final.labels) < 0.3


def test_long_texts_keep_their_topics(encoded):
    texts, _ = planted_texts(np.random.default_rng(0), 3, 60, 150)
    assert ss.explore(texts, map=False, refits=2).sweep.method == "nmf" and not encoded


def test_without_the_extra_it_says_what_that_would_give(monkeypatch):
    monkeypatch.setattr(files, "LIBRARIES", ("no_such_library",))
    found = ss.explore(tickets()[["body"]], text="body", map=False, refits=2)
    assert found.sweep.method == "nmf" and "sweepscope[text]" in str(found)
    with pytest.raises(ss.InputError, match="`text` extra"):
        ss.load(tickets(), text="body", encoder="auto")


def test_groups_have_the_terms_and_scores_of_topics(study):
    at = study.sweep[study.verdict().setting]
    power = at.labels[tickets().subject == "power"][0]
    assert {"battery", "power"} <= set(at.groups.terms[power][:3])
    assert "battery" in study.final.names[power].lower()
    assert at.groups.coherence_cv.between(-1, 1).all()
    assert set(tickets().subject[at.exemplars().query("group == @power").row]) == {"power"}


def test_they_form_a_tree_and_a_model_titles_them_from_their_terms(study):
    assert len(study.sweep.tree().groups) >= 4

    def answer(request):
        groups = request.evidence["groups"]
        names = [{"group": g["group"], "name": g["set_apart_by"][0].title()} for g in groups]
        return {"names": names, "phases": dict.fromkeys(PHASES, "Fine.")}

    with ModelServer(answer) as server:
        account = study.sweep.verdict(model="local", base_url=server.url).account
    assert {"Battery", "Power"} & set(account.names.values())
    assert not any(text in server.requests[0].prompt for text in tickets().body)


def test_vectors_without_themes_have_none():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 60))).add_prefix("emb_")
    found = ss.explore(table.assign(body="a text"), text="body", map=False, refits=3)
    assert (found.sweep.method, found.verdict().separated) == ("meaning", False)


def test_a_study_encodes_no_text_twice(study, encoded):
    new = ["My order was never shipped", "The accumulator is always flat"]
    opened = ss.open_study(study.path)
    with pytest.warns(ss.DriftWarning, match="No usable value"):
        groups = opened.final.assign(pd.DataFrame({"body": [*new, ""]})).group.tolist()
    subjects = dict(zip(tickets().subject, study.final.labels, strict=True))
    assert groups[0] == subjects["delivery"] and groups[2] == -1
    opened.rounds[0].split(0)
    again = ss.load(tickets()[["body"]], text="body", encoder="auto", n_pcs=5)
    ss.sweep(again, "kmeans", k=4, out=study.path)
    assert encoded == new


def test_a_signature_makes_no_group():
    rows = tickets()
    rows.loc[::2, "body"] += ". Sent from my Samsung Galaxy smartphone."
    found = ss.explore(rows[["body"]], text="body", map=False, refits=2)
    assert adjusted_rand_score(rows.subject, found.final.labels) > 0.85


def test_a_sentence_that_is_the_subject_is_no_boilerplate():
    said = ["I forgot my password again.", "My parcel has not arrived.", "You charged me twice."]
    texts = [f"{said[at % 3]} Case {at}" for at in range(60)]
    found = ss.explore(texts, map=False, refits=2)
    assert adjusted_rand_score(np.arange(60) % 3, found.final.labels) == 1


@pytest.mark.parametrize("texts", [["cats purr"] * 30, ["cats", "dogs"], ["the", "of", "and"]])
def test_hardly_any_text_still_gives_a_result(texts):
    assert len(ss.explore(texts, map=False, refits=2).final.labels) == len(texts)


def test_compression_is_that_of_the_map_equation():
    import igraph

    graph = igraph.Graph.Famous("Zachary")
    ends = np.array(graph.get_edgelist()).T
    links = sparse.coo_array((np.ones(graph.ecount()), ends), shape=(34, 34))
    visits = np.array(graph.degree()) / (2 * graph.ecount())
    labels = np.array(graph.community_fastgreedy().as_clustering().membership)

    def bits(rates):
        return -rates @ np.log2(rates / rates.sum())

    exits = np.bincount(labels[ends][:, labels[ends[0]] != labels[ends[1]]].ravel()) / 156
    length = bits(exits) + sum(bits(np.append(visits[labels == g], e)) for g, e in enumerate(exits))
    assert compression(links, labels) == pytest.approx(1 - length / bits(visits))


@pytest.mark.parametrize("size", [200, 30])
def test_a_subsample_gets_its_own_nearest_neighbours(size):
    rng = np.random.default_rng(0)
    prepared, rows = ss.load(rng.normal(size=(300, 8))).prepared, rng.permutation(300)[:size]
    found = Meanings.of(prepared, None).take(rows).neighbors(np.arange(size), 9)
    distances, indices = NearestNeighbors().fit(prepared.values[rows]).kneighbors(None, 9)
    np.testing.assert_array_equal(found.indices, indices)
    np.testing.assert_allclose(found.distances, distances, 1e-5)


def test_a_density_sweep_that_fails_on_vectors_names_a_method_that_works():
    rng = np.random.default_rng(0)
    truth = np.arange(300) % 6
    # As with real sentences, some lie much further from their subject's centre than others.
    noise = rng.normal(size=(300, 120)) * rng.uniform(1, 3, (300, 1))
    table = pd.DataFrame(rng.normal(size=(6, 120))[truth] * 0.7 + noise).add_prefix("emb_")
    data = ss.load(table.assign(body="a text"), text="body", metric="cosine")
    verdict = ss.sweep(data, "hdbscan", min_cluster_size=[40, 60, 80], refits=2).verdict()
    assert "sweep meaning instead" in verdict.headline
    better = ss.sweep(data, verdict.next_round.method, refits=2)
    assert adjusted_rand_score(truth, better.final.labels) > 0.8

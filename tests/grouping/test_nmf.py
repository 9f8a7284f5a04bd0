import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

import sweepscope as ss
from sweepscope.grouping.text.wastebaskets import elbow, wastebaskets
from tests.grouping.coherence.make import STORED, K, judged_sweep
from tests.support.planted import planted_texts


def load(texts):
    return ss.load(pd.DataFrame({"text": texts}), text="text")


@pytest.fixture(scope="module")
def planted():
    return planted_texts(np.random.default_rng(0), 5, 200, 130)


@pytest.fixture(scope="module")
def sweep(planted):
    return ss.sweep(load(planted[0]), "nmf", k=[1, 3, 5, 18])


def test_planted_topics_are_found(sweep, planted):
    assert adjusted_rand_score(planted[1], sweep[5].labels) == 1
    assert sweep.metrics.coherence_cv.idxmax() == 5


@pytest.mark.parametrize(("key", "kind"), [("coherence_cv", "c_v"), ("coherence_npmi", "c_npmi")])
def test_coherence_is_that_of_gensim(key, kind):
    at, gensim = judged_sweep()[K], json.loads(STORED.read_bytes())
    assert list(map(set, at.groups.terms)) == list(map(set, gensim["topics"]))
    np.testing.assert_allclose(at.groups[key], gensim[kind], atol=1e-9)
    assert at.metrics[key] == pytest.approx(np.mean(gensim[kind]))


@pytest.mark.filterwarnings("ignore:Maximum number of iterations")
@pytest.mark.parametrize(("init", "k"), [("nndsvda", 5), ("random", 5), ("random", 18)])
def test_factors_are_those_of_scikit_learn(planted, init, k):
    from sklearn.decomposition import NMF

    sweep = ss.sweep(load(planted[0]), "nmf", k=k, seed=3, init=init)
    peer = NMF(k, init=init, random_state=3).fit(sweep._round.space.tfidf)
    topics = peer.components_ / np.linalg.norm(peer.components_, axis=1, keepdims=True)
    np.testing.assert_allclose(sweep[k].H, topics, atol=0.01)
    assert sweep[k].metrics["frobenius"] == pytest.approx(peer.reconstruction_err_, rel=1e-4)


def test_scores_follow_their_definitions(sweep):
    from scipy.stats import entropy

    at, tfidf = sweep[18], sweep._round.space.tfidf.toarray()
    np.testing.assert_allclose(at.membership, at.W.max(axis=1) / at.W.sum(axis=1), rtol=1e-5)
    np.testing.assert_allclose(at.outlier, entropy(at.W, axis=1) / np.log(18), atol=1e-5)
    left = np.square(tfidf - at.W @ at.H).sum() / np.square(tfidf).sum()
    assert at.metrics["reconstruction_pct"] == pytest.approx(100 * (1 - left), rel=1e-4)
    expected = silhouette_score(tfidf, at.labels, metric="cosine")
    assert at.metrics["silhouette"] == pytest.approx(expected, abs=1e-5)
    assert at.metrics["diversity"] == len(set(at.groups.terms.explode())) / 180
    assert at.groups.terms[2] == [sweep.dimensions[n] for n in np.argsort(-at.H[2])[:10]]


def test_topics_that_share_nothing_are_exclusive_and_sparse():
    texts = ["cat. dog"] * 3 + ["sun. moon"] * 4
    metrics = ss.sweep(load(texts), "nmf", k=2)[2].metrics
    for key in ("diversity", "exclusivity", "document_sparsity", "silhouette"):
        assert metrics[key] == pytest.approx(1, abs=1e-3)
    assert metrics["topic_sparsity"] == pytest.approx(2 - np.sqrt(2), abs=1e-3)


def test_one_topic_has_no_rival(sweep):
    undefined = {key for key, value in sweep[1].metrics.items() if value is None}
    assert undefined == {"diversity", "exclusivity", "document_sparsity", "silhouette"}
    assert (sweep[1].membership == 1).all() and (sweep[1].outlier == 0).all()


def test_a_setting_does_not_depend_on_the_others_or_the_cores(sweep, planted):
    other = ss.sweep(load(planted[0]), "nmf", k=[18, 40], n_jobs=1)
    np.testing.assert_array_equal(other[18].W, sweep[18].W)
    assert other[18].metrics == sweep[18].metrics


def test_seed_sweeps_start_at_random(planted):
    sweep = ss.sweep(load(planted[0]), "nmf", k=3, seed=range(6))
    assert sweep.params["init"] == "random"
    assert sweep.metrics.frobenius.round(3).nunique() > 1
    with pytest.raises(ss.InputError, match="give k"):
        ss.sweep(load(planted[0]), "nmf", seed=range(3))


def test_empty_documents_are_kept_flagged_and_given_no_topic(sweep, planted):
    padded = ss.sweep(load([*planted[0], "", None, "the and of", "12 !"]), "nmf", k=5)
    at = padded[5]
    np.testing.assert_array_equal(at.labels, [*sweep[5].labels, -1, -1, -1, -1])
    assert (at.membership[-4:] == 0).all() and (at.outlier[-4:] == 1).all()
    assert at.groups.index[-1] == -1 and at.groups.terms[-1] == []
    assert any("4 documents" in note and "200, 201" in note for note in padded.notes)


@pytest.mark.parametrize("texts", [["cats purr"] * 100, ["cats purr", "cats"], ["cats", "cats"]])
def test_more_topics_than_the_text_holds_are_clamped(texts):
    at = ss.sweep(load(texts), "nmf", k=20)[20]
    assert at.params["k"] == len(at.H) <= 3
    assert len(set(zip(texts, at.labels, strict=True))) == len(set(texts))
    assert np.isfinite(at.membership).all() and (at.labels >= 0).all()


@pytest.mark.parametrize("texts", [["", " "], ["the", "of the"], ["cats", "dogs"]])
def test_text_without_terms_is_refused(texts):
    with pytest.raises(ss.InputError, match="no word of text"):
        ss.sweep(load(texts), "nmf", k=2)


def test_numbers_are_refused():
    with pytest.raises(ss.InputError, match="--text"):
        ss.sweep(np.eye(5), "nmf")


def test_a_saved_sweep_predicts_new_documents(planted, tmp_path):
    texts, truth = planted
    ss.sweep(load(texts[:150]), "nmf", k=5, out=tmp_path / "s")
    at = ss.open_study(tmp_path / "s").rounds[0][5]
    predicted = at.predict(pd.DataFrame({"text": [*texts, "unheard words"]}))
    np.testing.assert_array_equal(predicted[:150], at.labels)
    assert adjusted_rand_score(truth, predicted[:-1]) == 1 and predicted[-1] == -1
    assert isinstance(at.groups.terms[0], list)


def test_the_default_range_is_explained(planted):
    sweep = ss.sweep(load(planted[0][:50]), "nmf")
    assert sweep.settings == list(range(2, 11))
    assert any("k runs from 2 to 10" in note for note in sweep.notes)


def test_the_papers_study_of_ieee_vis(shared_data):
    papers = pd.read_csv(shared_data / "text" / "ieee_vis_papers.csv.gz").query("year <= 2024")
    data = ss.load(papers, text=["title", "abstract"])
    raw = ss.sweep(data, "nmf", k=[5, 15, 25])
    assert all(any("etx" in terms[:3] for terms in at.groups.terms) for at in raw)

    clean = ss.sweep(data, "nmf", k=range(5, 26), remove="<<ETX>>")
    assert not {"etx", "lt", "gt"} & set(clean.dimensions)
    archetypes = clean.archetypes()
    assert 13 <= archetypes.count <= 18 and archetypes.noise_pct < 20
    leading = {term for terms in clean[15].groups.terms for term in terms[:3]}
    assert {"volume_rendering", "graph", "time", "visual_analytics"} <= leading


def test_clear_topics_in_short_texts_are_no_wastebaskets():
    rng, products = (
        np.random.default_rng(0),
        ["kindle", "pixel", "surface", "galaxy", "thinkpad", "roomba"],
    )
    chatter = [f"chat{letter}" for letter in "abcdefghijklmnopqrst"]
    texts = [" ".join([name, *rng.choice(chatter, 4, False)]) for name in products * 100]
    verdict = ss.sweep(texts, "nmf", k=range(2, 9), refits=2).verdict()
    assert verdict.setting == 6 and "wastebasket" not in " ".join(
        [verdict.headline, *(each.text for each in verdict.against)]
    )


def test_a_repeated_document_is_one_exemplar(planted):
    texts = [*planted[0][:20], *[planted[0][0], planted[0][0].upper() + "!"] * 10]
    rows = ss.sweep(texts, "nmf", k=5)[5].exemplars().row
    assert len({texts[row].lower().strip("!") for row in rows}) == len(rows) == 20


def test_a_stored_round_keeps_its_terms_when_the_rules_change(tmp_path, monkeypatch):
    from sweepscope.data.text.function_words import NEGATIONS

    texts = ["card not working", "card not accepted", "parcel late", "parcel lost late"] * 3
    sweep = ss.sweep(texts, "nmf", k=2, out=tmp_path / "s")
    monkeypatch.setattr("sweepscope.grouping.text.reading.NEGATIONS", NEGATIONS | {"en": ""})
    at = ss.open_study(tmp_path / "s").rounds[0][2]
    assert "card_not" in sweep.dimensions
    pd.testing.assert_frame_equal(at.exemplars(), sweep[2].exemplars())
    np.testing.assert_array_equal(at.predict(texts), at.labels)


def test_the_tags_of_real_titles_are_found_and_none_is_a_wastebasket(shared_data):
    titles = pd.read_csv(shared_data / "text" / "stackoverflow_titles_4k.csv.gz")
    sweep = ss.sweep(titles.text.tolist(), "nmf", k=[*range(17, 22), 30])
    iterations = sweep._round.iterations
    best = iterations[elbow(iterations).argmax()]
    assert adjusted_rand_score(titles.label, best.labels) > 0.62 and not wastebaskets(best)

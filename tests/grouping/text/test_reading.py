import unicodedata

import numpy as np
import pandas as pd
import pytest

from sweepscope.data.text.stop_words import language_code
from sweepscope.errors import InputError
from sweepscope.grouping.text.corpus import build_corpus
from sweepscope.grouping.text.reading import Reading
from sweepscope.grouping.text.vocabulary import Selection
from tests.support.samples import words_in

WORDS_ONLY = Selection(words=1000, bigrams=0)


def words_of(text, **reading):
    return words_in(build_corpus([text], Reading(**reading), WORDS_ONLY))[0]


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (
            "fr",
            "L’économie de la région et les élèves qui sont dans l'école",
            ["économie", "région", "élèves", "école"],
        ),
        (
            "hi",
            "भारत की अर्थव्यवस्था में किसानों का योगदान है और यह महत्वपूर्ण है।",
            ["भारत", "अर्थव्यवस्था", "किसानों", "योगदान", "महत्वपूर्ण"],
        ),
        (
            "ja",
            "東京の経済政策について政府は計画を発表しました。",
            ["東京", "経済", "政策", "政府", "計画", "発表"],
        ),
        ("zh", "我们的政府和银行也分析了经济数据。", ["政府", "银行", "分析", "经济", "数据"]),
        (
            "de",
            "Die Straße ist für die Schüler und ihre Fahrräder",
            ["straße", "schüler", "fahrräder"],
        ),
        ("en", "The 3D maps of 2024 are in my_file, x = 1", ["3d", "maps", "my_file"]),
    ],
)
def test_language_is_detected_and_words_stay_whole(code, text, expected):
    corpus = build_corpus([text], Reading(), WORDS_ONLY)
    assert corpus.reading.languages == (code,)
    assert words_in(corpus) == [expected]


def test_each_document_loses_the_stop_words_of_its_own_language():
    english = "The soldiers die in the war and it was the end of them"
    german = "Die Katze war in der Küche und sie ist nicht mit dem Hund"
    corpus = build_corpus([english] * 4 + [german] * 3, Reading(), WORDS_ONLY)
    assert set(corpus.reading.languages) == {"en", "de"}
    assert words_in(corpus)[0] == ["soldiers", "die", "war", "end"]
    assert words_in(corpus)[-1] == ["katze", "küche", "nicht", "hund"]


def test_a_chance_stop_word_of_another_language_is_kept():
    assert words_of("cat sun cat cat") == ["cat", "sun", "cat", "cat"]


def test_languages_of_real_speeches(shared_data):
    speeches = pd.read_csv(shared_data / "text" / "new_year_speeches.csv.gz")
    for code, rows in speeches.groupby("language"):
        corpus = build_corpus(rows.text.tolist()[::4], Reading(), WORDS_ONLY)
        assert corpus.reading.languages == (code,)


@pytest.mark.parametrize(
    "saved",
    [
        unicodedata.normalize("NFD", "Café final"),
        "CAF&Eacute;&nbsp;ﬁnal",
        '<p class="x">caf&#233;<br/>fi\u00adnal</p> https://example.org/some/page',
    ],
)
def test_ways_of_saving_text_give_the_same_words(saved):
    assert words_of(saved) == ["café", "final"]


@pytest.mark.parametrize("spelling", ["<<ETX>>", "&lt;&lt;ETX&gt;&gt;", "etx", "ETX"])
@pytest.mark.parametrize("written", ["<<ETX>>", "&lt;&lt;ETX&gt;&gt;"])
def test_any_spelling_removes_an_artefact(spelling, written):
    assert "etx" in words_of(f"vortex flow.{written}")
    assert words_of(f"vortex flow.{written}", remove=(spelling,)) == ["vortex", "flow"]


def test_removal_takes_whole_words_and_plain_text():
    assert words_of("art party artist art's", remove=("art",)) == ["party", "artist"]
    assert words_of("All  rights\nreserved. Cats", remove=("all rights reserved",)) == ["cats"]
    assert words_of("cats dogs", remove=(".*", "", "c.ts", "(")) == ["cats", "dogs"]
    assert words_of("किसान किसानों", remove=("किसान",)) == ["किसानों"]
    assert words_of("政府版权所有银行", remove=("版权所有",)) == ["政府", "银行"]


def test_own_stop_words_add_to_the_language():
    text = "the deep learning of deep cats and dogs"
    assert words_of(text, stop_words=("Cats", "deep learning")) == ["deep", "dogs"]
    assert words_of("the cats", languages=("none",)) == ["the", "cats"]


def test_lemmas_join_inflections():
    assert words_of("The mice and a mouse in studies", lemmatize=True) == [
        "mouse",
        "mouse",
        "study",
    ]
    assert words_of("les chevaux", languages=("fr",), lemmatize=True) == ["cheval"]


def test_languages_go_by_code_or_name():
    assert language_code("French") == language_code("FR") == "fr"
    with pytest.raises(InputError, match="Did you mean 'french'"):
        language_code("frensh")


def test_bigrams_never_span_punctuation_stop_words_or_documents():
    texts = ["high-dimensional data. Cats of prey", "prey birds", "birds"]
    corpus = build_corpus(texts, Reading(), Selection(100, 100))
    assert {name for name in corpus.names if "_" in name} == {
        "high_dimensional",
        "dimensional_data",
        "prey_birds",
    }


def test_terms_are_the_most_frequent_within_the_document_limits():
    texts = ["solo solo solo solo cat dog all", "cat cat dog eel all", "eel all"]
    assert build_corpus(texts, Reading(("none",)), Selection(2, 0, 2, 0.9)).names == ("cat", "dog")


def test_short_documents_get_more_words():
    texts = [f"word{at // 2}" for at in range(2000)]
    assert build_corpus(texts, Reading(), Selection(None, 0)).filled.mean() >= 0.99
    assert (
        len(build_corpus([f"cat {t}" for t in texts], Reading(), Selection(None, 0)).names) == 300
    )


def test_tfidf_is_that_of_scikit_learn():
    from sklearn.feature_extraction.text import TfidfVectorizer

    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.integers(12, size=15)) for _ in range(40)]
    corpus = build_corpus(texts, Reading(), Selection(10, 20))
    vocabulary = [name.replace("_", " ") for name in corpus.names]
    peer = TfidfVectorizer(vocabulary=vocabulary, ngram_range=(1, 2), sublinear_tf=True)
    np.testing.assert_allclose(corpus.tfidf.toarray(), peer.fit_transform(texts).toarray(), 1e-6)
    rows = np.array([7, 3, 3])
    assert (corpus.take(rows).tfidf != corpus.like([texts[at] for at in rows]).tfidf).nnz == 0
    assert words_in(corpus.take(rows)) == [words_in(corpus)[at] for at in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No puedo abrir la cuenta de mi trabajo", ["no", "abrir", "cuenta", "trabajo"]),
        ("Die Zeit auf der Uhr ist falsch", ["zeit", "uhr", "falsch"]),
        ("Både vore børn og vore gamle er med", ["børn", "gamle"]),
        ("It's not working and I can't pay", ["not", "working", "not", "pay"]),
        ("C++ or C#? Error 404 in 2024, #7", ["c++", "c#", "error", "404"]),
        ("RT @bob: @AcmeHelp late bus t.co/x1 www.acme.com a@b.org", ["late", "bus"]),
        ("ASP.NET/C# costs $5 @ noon", ["asp", "net", "c#", "costs", "noon"]),
        ("我们的互联网和马拉松是电动汽车", ["互联网", "马拉松", "电动汽车"]),
    ],
)
def test_subjects_are_kept_and_markup_is_not(text, expected):
    assert words_of(text) == expected


def test_long_texts_lose_their_negations():
    assert set(words_of("The cat is not a dog. " * 20)) == {"cat", "dog"}


def test_given_words_are_terms_however_rare_or_common():
    texts = ["IT is down in R", "cats cats", "cats"]
    corpus = build_corpus(texts, Reading(keep=("IT", "r", "absent")), Selection(1, 0, 2))
    assert corpus.names == ("cats", "it", "r")

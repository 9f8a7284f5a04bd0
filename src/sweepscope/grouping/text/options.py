"""The options that turn a dataset's text into a corpus, and the notes on what they did."""

from dataclasses import replace
from typing import Any

from sweepscope.data.dataset import Dataset
from sweepscope.data.text.stop_words import LANGUAGES, language_code
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError, listed
from sweepscope.grouping.text.corpus import Corpus, build_corpus
from sweepscope.grouping.text.reading import Reading, has_lemmas
from sweepscope.grouping.text.vocabulary import USUAL_WORDS, Selection
from sweepscope.parameters import Parameter

IDS_NAMED = 5

TOP_TERMS = Parameter("top_terms", "int", "How many terms name a group and are scored.", 10, 2, 50)
READING_PARAMETERS = (
    Parameter(
        "language",
        "texts",
        "Whose stop words to drop: codes or names such as fr or French, or none. "
        "Detected if not given.",
    ),
    Parameter("stop_words", "texts", "More words to drop, besides those of the language."),
    Parameter("keep_words", "texts", "Words that are terms, even if rare or stop words."),
    Parameter("remove", "texts", "Strings to take out of the text, such as markup or boilerplate."),
    Parameter("lemmatize", "bool", "Count the inflected forms of a word as one.", False),
)
TEXT_PARAMETERS = (
    *READING_PARAMETERS,
    Parameter(
        "words",
        "int",
        f"How many frequent words are terms: {USUAL_WORDS}, or more if documents are short.",
        low=1,
        high=100_000,
    ),
    Parameter("bigrams", "int", "How many frequent pairs of words are terms.", 200, 0, 100_000),
    Parameter("min_df", "int", "The fewest documents that a term must occur in.", 2, 1),
    Parameter("max_df", "float", "The largest share of documents that may hold a term.", 1.0, 0, 1),
    Parameter("sublinear_tf", "bool", "Count a term that occurs n times as 1 + ln n.", True),
)


def reading_of(params: Any) -> Reading:
    return Reading(
        tuple(dict.fromkeys(map(language_code, _items(params["language"])))),
        _items(params["stop_words"]),
        tuple(params["remove"] or ()),
        params["lemmatize"],
        _items(params["keep_words"]),
    )


def corpus_of(data: Dataset, params: Any) -> Corpus:
    if data.texts is None:
        raise InputError(f"Topics need text. Name its columns with {option('text')}.")
    reading = reading_of(params)
    selection = Selection(params["words"], params["bigrams"], params["min_df"], params["max_df"])
    corpus = build_corpus(data.texts, reading, selection)
    if not corpus.names:
        share = f" and at most {selection.max_df:.0%} of them" if selection.max_df < 1 else ""
        raise InputError(
            f"Stop words aside, no word of {listed(data.roles.text)} occurs in at least "
            f"{counted(selection.min_df, 'document')}{share}. Check {option('text')}, or lower "
            f"{option('min_df')}."
        )
    notes = _notes(data, corpus, detected=not reading.languages)
    return replace(corpus, sublinear=params["sublinear_tf"], notes=notes)


def _items(values: list[str] | None) -> tuple[str, ...]:
    return tuple(item for value in values or () for item in value.split(",") if item.strip())


def _notes(data: Dataset, corpus: Corpus, detected: bool) -> tuple[str, ...]:
    vocabulary, codes = corpus.vocabulary, [c for c in corpus.reading.languages if c in LANGUAGES]
    notes = [
        f"Documents are TF-IDF vectors of the most frequent terms: "
        f"{counted(len(vocabulary.words), 'word')} and "
        f"{counted(len(vocabulary.bigrams), 'bigram')}."
    ]
    if codes:
        how = f"detected; {option('language')} overrides" if detected else "as given"
        notes.append(f"Stop words: {listed(LANGUAGES[code] for code in codes)} ({how}).")
    if len(codes) > 1:
        notes.append("The documents are in several languages, so topics will follow language.")
    if corpus.reading.lemmatize and not (codes and all(map(has_lemmas, codes))):
        without = listed(LANGUAGES[code] for code in codes if not has_lemmas(code))
        notes.append(f"There are no lemmas for {without or 'no language'}: words stay as written.")
    if len(empty := data.ids[~corpus.filled]):
        notes.append(
            f"No topic is given to {counted(len(empty), 'document')} with no term (empty, or only "
            f"stop words and rare words), shown as noise: {listed(empty, IDS_NAMED)}."
        )
    return tuple(notes)

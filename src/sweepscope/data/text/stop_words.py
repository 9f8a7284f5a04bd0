"""The languages that have stop words, and those words."""

from functools import cache

from sweepscope.data.text.cleaning import normalised
from sweepscope.data.text.function_words import FUNCTION_WORDS, NEGATIONS
from sweepscope.errors import unknown

NO_LANGUAGE = "none"

_NAMES = """
en English, af Afrikaans, ar Arabic, bg Bulgarian, bn Bengali, br Breton, ca Catalan, cs Czech,
da Danish, de German, el Greek, eo Esperanto, es Spanish, et Estonian, eu Basque, fa Persian,
fi Finnish, fr French, ga Irish, gl Galician, gu Gujarati, ha Hausa, he Hebrew, hi Hindi,
hr Croatian, hu Hungarian, hy Armenian, id Indonesian, it Italian, ja Japanese, ko Korean,
ku Kurdish, la Latin, lt Lithuanian, lv Latvian, mr Marathi, ms Malay, nl Dutch, no Norwegian,
pl Polish, pt Portuguese, ro Romanian, ru Russian, sk Slovak, sl Slovenian, so Somali, st Sotho,
sv Swedish, sw Swahili, th Thai, tl Tagalog, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese,
yo Yoruba, zh Chinese, zu Zulu
"""
LANGUAGES = dict(map(str.split, _NAMES.split(",")))
"""Names by ISO 639-1 code."""


def language_code(name: str) -> str:
    """The code of a language given by its code or its English name."""
    codes = {code: code for code in (NO_LANGUAGE, *LANGUAGES)}
    codes |= {language.lower(): code for code, language in LANGUAGES.items()}
    if name.strip().lower() not in codes:
        raise unknown("language", name, codes)
    return codes[name.strip().lower()]


@cache
def stop_words(code: str) -> frozenset[str]:
    """The words that are dropped."""
    if code not in FUNCTION_WORDS:
        return common_words(code)
    return frozenset(f"{FUNCTION_WORDS[code]} {NEGATIONS[code]}".split())


@cache
def common_words(code: str) -> frozenset[str]:
    """The words that a language is told by. The ISO list for English would claim any text."""
    import stopwordsiso

    listed = () if code == "en" else stopwordsiso.stopwords(code)
    return frozenset(
        [*normalised("\n".join(listed)).splitlines(), *FUNCTION_WORDS.get(code, "").split()]
    )

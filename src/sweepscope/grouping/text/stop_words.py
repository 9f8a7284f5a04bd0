"""The languages that have stop words, and those words."""

from functools import cache

from sweepscope.errors import unknown
from sweepscope.grouping.text.cleaning import normalised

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

# The Stopwords ISO list for English holds subjects too: information, research, computer, web.
_ENGLISH = """
about above across after afterwards again against al all almost alone along already also although
always am among amongst an and another any anybody anyhow anyone anything anyway anywhere are aren
around as at be became because become becomes becoming been before behind being below beside besides
between beyond both but by can cannot could couldn did didn do does doesn doing don done down due
during each eg either else elsewhere enough especially et etc even ever every everybody everyone
everything everywhere except few first five for former four from further furthermore get gets go got
had hadn has hasn have haven having he hence her here hereby herein hers herself him himself his how
however ie if in indeed instead into is isn it its itself just last latter least less let ll made
make makes many may me meanwhile might mine more moreover most mostly much must mustn my myself
namely neither never nevertheless next no nobody none nor not nothing now nowhere of off often on
once one ones only onto or other others otherwise our ours ourselves out over own per perhaps please
quite rather re really same seem seemed seems several shall she should shouldn since so some
somebody somehow someone something sometimes somewhere still such than that the their theirs them
themselves then there thereby therefore therein these they this those though three through
throughout thus to together too toward towards two under unless until up upon us use used uses using
ve very via was wasn we well were weren what whatever when whenever where whereas whereby wherein
wherever whether which whichever while who whoever whom whose why will with within without won would
wouldn yes yet you your yours yourself yourselves
"""


def language_code(name: str) -> str:
    """The code of a language given by its code or its English name."""
    codes = {code: code for code in (NO_LANGUAGE, *LANGUAGES)}
    codes |= {language.lower(): code for code, language in LANGUAGES.items()}
    if name.strip().lower() not in codes:
        raise unknown("language", name, codes)
    return codes[name.strip().lower()]


@cache
def stop_words(code: str) -> frozenset[str]:
    if code == "en":
        return frozenset(_ENGLISH.split())
    import stopwordsiso

    return frozenset(normalised("\n".join(stopwordsiso.stopwords(code))).splitlines())

"""Brings text to one spelling, and takes out markup and the strings that the user names."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts written without spaces between words."""
IN_WORD = r"\p{L}\p{M}\p{N}_\u200c\u200d"
GAP = " . "
"""Stands where text was taken out, so that its neighbours form no bigram."""

_TAG = re.compile(
    r"</?(?:a|b|blockquote|body|br|code|div|em|font|h[1-6]|hr|html|i|img|li|ol|p|pre|span|strong"
    r"|sub|sup|table|tbody|td|th|tr|u|ul)(?:\s+[\w-]+=[^<>]*)?\s*/?>"
)
_ADDRESS = re.compile(r"https?://[!-~]+")
# Escaped angle brackets stay: what they enclose is an artefact that the analyst should see.
_ENTITY = re.compile(r"&(?!lt;|gt;)#?\w{1,32};")
_BRACKETS = {"<": "(?:<|&lt;)", ">": "(?:>|&gt;)"}
_SPACED_LETTER = regex.compile(rf"(?V1:[[{IN_WORD}]--[{UNSPACED}]])")
_RESPELLED = (
    ("\u00ad", ""),  # A soft hyphen.
    ("i\u0307", "i"),  # What lower case makes of the Turkish İ.
    ("’", "'"),
    ("\u0e4d\u0e32", "\u0e33"),  # NFKC splits these Thai and Lao vowels; dictionaries do not.
    ("\u0ecd\u0eb2", "\u0eb3"),
)


def normalised(text: str) -> str:
    """Lower case, with one encoding for each letter. Accents and vowel marks are kept."""
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    text = unicodedata.normalize("NFKC", text).lower()
    if not text.isascii():
        for old, new in _RESPELLED:
            text = text.replace(old, new)
    return text


def cleaned(texts: Sequence[str], remove: Sequence[str] = ()) -> Iterator[str]:
    """Each text normalised, without HTML tags, web addresses and the strings in `remove`."""
    phrases = {html.unescape(normalised(each)).strip() for each in remove} - {""}
    removals = [_removal(phrase) for phrase in sorted(phrases, key=lambda p: (-len(p), p))]
    for text in map(normalised, texts):
        for clue, pattern in removals:
            if clue in text:
                text = pattern.sub(GAP, text)
        if "<" in text:
            text = _TAG.sub(GAP, text)
        yield _ADDRESS.sub(GAP, text) if "://" in text else text


def _removal(phrase: str) -> tuple[str, regex.Pattern[str]]:
    """A plain string that every match holds, and the pattern of the phrase as whole words."""
    body = r"\s+".join(
        "".join(_BRACKETS.get(letter) or regex.escape(letter) for letter in part)
        for part in phrase.split()
    )
    if _SPACED_LETTER.match(phrase[0]):
        body = f"(?<!{_SPACED_LETTER.pattern}){body}"
    if _SPACED_LETTER.match(phrase[-1]):
        body = f"{body}(?!{_SPACED_LETTER.pattern})"
    clue = max(re.split(r"[\s<>]", phrase), key=len)
    return clue, regex.compile(f"(?:&lt;){{0,4}}{body}(?:&gt;){{0,4}}")

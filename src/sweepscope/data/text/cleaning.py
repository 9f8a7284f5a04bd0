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

_TAG = (
    r"</?(?:a|b|blockquote|body|br|code|div|em|font|h[1-6]|hr|html|i|img|li|ol|p|pre|span|strong"
    r"|sub|sup|table|tbody|td|th|tr|u|ul)(?:\s+[\w-]+=[^<>]*)?\s*/?>"
)
_LINK = r"https?://[!-~]+"
# Only a few endings, since ASP.NET/C# is no link.
_BARE_LINK = r"(?<![\w.-])(?:www\.[\w-]+\.|[\w.-]+\.(?:com|org|co|ly|be|gl|me)/)[!-~]+"
_HANDLE_OR_MAIL = r"(?:\brt )?(?<![\w.+-])(?:[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\.?@\w+(?:[.@]\w+)*)"
_MARKUP = [
    (clues, re.compile(pattern, re.IGNORECASE | re.ASCII))
    for clues, pattern in (
        (["<"], _TAG),
        (["://"], _LINK),
        (["/", "www."], _BARE_LINK),
        (["@"], _HANDLE_OR_MAIL),
    )
]
"""Each pattern with plain strings of which a match holds one, and which are quicker to find."""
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


def normalised(text: str, lower: bool = True) -> str:
    """With one encoding for each letter. Accents and vowel marks are kept."""
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    text = unicodedata.normalize("NFKC", text)
    text = text.lower() if lower else text
    if not text.isascii():
        for old, new in _RESPELLED:
            text = text.replace(old, new)
    return text


def cleaned(
    texts: Sequence[str], remove: Sequence[str] = (), *, as_prose: bool = False
) -> Iterator[str]:
    """Each text normalised, without HTML tags, links, handles and the strings in `remove`.

    `as_prose` it keeps its case, and nothing marks what was taken out.
    """
    phrases = {html.unescape(normalised(each)).strip() for each in remove} - {""}
    removals = [_removal(phrase) for phrase in sorted(phrases, key=lambda p: (-len(p), p))]
    for given in texts:
        text = normalised(given, lower=not as_prose)
        lowered = normalised(given) if as_prose else text
        for clues, pattern in (*removals, *_MARKUP):
            if any(clue in lowered for clue in clues):
                text = pattern.sub(" " if as_prose else GAP, text)
        yield " ".join(text.split()) if as_prose else text


def _removal(phrase: str) -> tuple[list[str], regex.Pattern[str]]:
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
    return [clue], regex.compile(f"(?:&lt;){{0,4}}{body}(?:&gt;){{0,4}}", regex.IGNORECASE)

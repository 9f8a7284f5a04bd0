"""Takes off what people write around a number: currencies, units, multipliers and signs."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from sweepscope.data.cells import Cells, blank_missing, count, matching

BOUND = r"^(<=?|>=?|[≤≥]) ?"
"""Opens a value that an instrument could only bound, such as <0.01."""

# Any three capitals would also take SKU 12 for money.
_CODES = (
    "AED|ARS|AUD|BDT|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|GHS|HKD|HUF|IDR|ILS|INR|ISK|"
    "JPY|KES|KRW|KWD|KZT|LKR|MAD|MXN|MYR|NGN|NOK|NZD|PEN|PHP|PKR|PLN|QAR|RMB|RON|RSD|RUB|SAR|SEK|"
    "SGD|THB|TRY|TWD|UAH|USD|VND|XAF|XOF|ZAR"
)
_CURRENCY = rf"([A-Z]{{0,3}}\p{{Sc}}|{_CODES}|(kr|Fr|Rs|Rp|zł|Kč|Ft|lei|руб)\.?|[元円원])"
_MULTIPLIERS = {"[kK]": "e3", "M|mn|Mio": "e6", "bn": "e9"}
_SIGNS = (
    (r"^[−–]", "-"),
    (r"^\((.*)\)$", r"-\1"),
    (r"^([\d.,]*\d)-$", r"-\1"),
    (r"^\+", ""),
)
_UNIT = re.compile(r"[-\d.,]+( [^\W\d][^\d\s]{0,5}| ?°[CF]?|[kcm]?[gm])")
_THOUSANDS = r"^(-?[1-9]\d{0,2})[.,](\d{3})$"


def plain(cells: Cells) -> Cells:
    """The cells as digits, marks and a minus sign; null where missing."""
    cells = blank_missing(cells)
    if not count(matching(cells, r"[^\d.,e-]|-$")):
        return cells
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = pa.array([c and unicodedata.normalize("NFKC", c) for c in cells.to_pylist()])
    money, percent = matching(cells, _CURRENCY), pc.ends_with(cells, "%")
    cells = pc.replace_substring_regex(cells, rf"{BOUND}| ?({_CURRENCY}|%) ?", "")
    for pattern, replacement in _SIGNS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    cells = _on_one_scale(_without_unit(cells), percent)
    # Money has at most one of the two marks before three digits, unless notations are mixed.
    if count(money) and any(_both_marks(cells, digits) for digits in (r"\d{3}", r"\d\d?")):
        cells = pc.replace_substring_regex(cells, _THOUSANDS, r"\1\2")
    return cells


def currencies(cells: Cells) -> list[str]:
    """The currencies of a column, if it has several. $ and USD may well be one."""
    for pattern in (r"\p{Sc}", _CODES):
        found = pc.extract_regex(cells, f"(?P<sign>{pattern})").drop_null()
        if len(signs := pc.struct_field(found, "sign").unique()) > 1:
            return sorted(signs.to_pylist())
    return []


def _both_marks(cells: Cells, digits: str) -> bool:
    return all(count(matching(cells, rf"\d[{mark}]{digits}$")) for mark in ".,")


def _without_unit(cells: Cells) -> Cells:
    if not (unit := _UNIT.fullmatch(cells.drop_null()[0].as_py())):
        return cells
    bare = pc.replace_substring_regex(cells, rf"(\d)\Q{unit[1]}\E$", r"\1")
    share = count(pc.not_equal(bare, cells)) / count(matching(cells, r"\d"))
    # 300 K in every cell is a temperature, and among plain numbers it is 300,000.
    multiplies = re.fullmatch("|".join(_MULTIPLIERS), unit[1].strip())
    return bare if share == 1 or (share > 0.5 and not multiplies) else cells


def _on_one_scale(cells: Cells, percent: Cells) -> Cells:
    """1.2k beside 950, and 12% beside 0.15."""
    for letters, power in _MULTIPLIERS.items():
        cells = pc.replace_substring_regex(cells, rf"(\d) ?({letters})$", rf"\1{power}")
    others = cells.filter(pc.and_not(matching(cells, r"\d"), percent))
    fraction = r"^-?(0?[.,]\d+|0|1([.,]0*)?)$"
    small = count(matching(cells.filter(percent), fraction))
    if 2 * small < count(percent) and 0 < count(matching(others, fraction)) == len(others):
        hundredths = pc.replace_substring_regex(cells, r"(\d)$", r"\1e-2")
        return pc.if_else(percent, hundredths, cells)
    return cells

"""Takes off what people write around a number: currencies, units, multipliers and signs."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from sweepscope.data.columns.fields import Fields, blank_missing, count, matching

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


def plain(fields: Fields) -> Fields:
    """The fields as digits, marks and a minus sign; null where missing."""
    fields = blank_missing(fields)
    if not count(matching(fields, r"[^\d.,e-]|-$")):
        return fields
    if not pc.all(pc.string_is_ascii(fields)).as_py():
        fields = pa.array([c and unicodedata.normalize("NFKC", c) for c in fields.to_pylist()])
    money, percent = matching(fields, _CURRENCY), pc.ends_with(fields, "%")
    fields = pc.replace_substring_regex(fields, rf"{BOUND}| ?({_CURRENCY}|%) ?", "")
    for pattern, replacement in _SIGNS:
        fields = pc.replace_substring_regex(fields, pattern, replacement)
    fields = _on_one_scale(_without_unit(fields), percent)
    # Money has at most one of the two marks before three digits, unless notations are mixed.
    if count(money) and any(_both_marks(fields, digits) for digits in (r"\d{3}", r"\d\d?")):
        fields = pc.replace_substring_regex(fields, _THOUSANDS, r"\1\2")
    return fields


def currencies(fields: Fields) -> list[str]:
    """The currencies of a column, if it has several. $ and USD may well be one."""
    for pattern in (r"\p{Sc}", _CODES):
        found = pc.extract_regex(fields, f"(?P<sign>{pattern})").drop_null()
        if len(signs := pc.struct_field(found, "sign").unique()) > 1:
            return sorted(signs.to_pylist())
    return []


def _both_marks(fields: Fields, digits: str) -> bool:
    return all(count(matching(fields, rf"\d[{mark}]{digits}$")) for mark in ".,")


def _without_unit(fields: Fields) -> Fields:
    if not (unit := _UNIT.fullmatch(fields.drop_null()[0].as_py())):
        return fields
    bare = pc.replace_substring_regex(fields, rf"(\d)\Q{unit[1]}\E$", r"\1")
    share = count(pc.not_equal(bare, fields)) / count(matching(fields, r"\d"))
    # 300 K in every field is a temperature, and among plain numbers it is 300,000.
    multiplies = re.fullmatch("|".join(_MULTIPLIERS), unit[1].strip())
    return bare if share == 1 or (share > 0.5 and not multiplies) else fields


def _on_one_scale(fields: Fields, percent: Fields) -> Fields:
    """1.2k beside 950, and 12% beside 0.15."""
    for letters, power in _MULTIPLIERS.items():
        fields = pc.replace_substring_regex(fields, rf"(\d) ?({letters})$", rf"\1{power}")
    others = fields.filter(pc.and_not(matching(fields, r"\d"), percent))
    fraction = r"^-?(0?[.,]\d+|0|1([.,]0*)?)$"
    small = count(matching(fields.filter(percent), fraction))
    if 2 * small < count(percent) and 0 < count(matching(others, fraction)) == len(others):
        hundredths = pc.replace_substring_regex(fields, r"(\d)$", r"\1e-2")
        return pc.if_else(percent, hundredths, fields)
    return fields

import pytest

from sweepscope.llm import check_quotes

EVIDENCE = {
    "metrics": {"trustworthiness": 0.9952, "stress": 0.5863, "silhouette": -0.0556, "k": 15},
    "labels": [{"name": "CD14 monocytes", "rows": 10392, "share": 0.751}],
    "history": [{"stress": 0.6163}],
}
METRICS = {name: name for name in ("trustworthiness", "stress", "silhouette")}


@pytest.mark.parametrize(
    ("text", "supported"),
    [
        ("Trustworthiness (k=15) is 0.995.", [True, True]),
        ("Trustworthiness of 99.5%, Stress-1 of .59", [True, True]),
        ("Trustworthiness is 0.91.", [False]),
        ("Stress is 0.9952, trustworthiness 0.5863.", [False, False]),
        ("Trustworthiness and stress are 0.995 and 0.586.", [True, True]),
        ("0.995 trustworthiness and 0.586 stress", [True, True]),
        ("Stress fell from 0.616 to 0.586; stress improved by 0.03.", [True, True, True]),
        ("Silhouette: −0.056", [True]),
        ("Silhouette: 0.056", [False]),
        ("Stress is high for the 10,392 CD14 cells (75%), unlike 640 others.", [True, True, False]),
        ("In 2D, L13 and group 20:10 form 3 islands, with stress below 0.7.", []),
    ],
)
def test_numbers_are_held_against_the_evidence(text, supported):
    assert [quote.supported for quote in check_quotes([text], EVIDENCE, METRICS)] == supported


def test_a_wrong_number_comes_with_the_right_one():
    (quote,) = check_quotes(["A low stress of 0.21 shows good geometry."], EVIDENCE, METRICS)
    assert (quote.metric, quote.quoted, quote.measured) == ("stress", 0.21, 0.5863)

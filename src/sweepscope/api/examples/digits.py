"""scikit-learn's handwritten digits."""

from sweepscope.api.examples import Example
from sweepscope.data.load import load


def digits() -> Example:
    from sklearn.datasets import load_digits

    table = load_digits(as_frame=True).frame.rename(columns={"target": "digit"})
    data = load(table, label="digit", scale="none")
    return Example(
        about="1,797 handwritten digits of 8 x 8 pixels (Alpaydin and Kaynak, via scikit-learn).",
        data=data,
        method="kmeans",
        params={"k": range(2, 21)},
        tune="umap",
    )

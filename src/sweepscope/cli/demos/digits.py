"""scikit-learn's handwritten digits."""

from dataclasses import replace

from sweepscope.cli.demos import Demo
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load


def digits() -> Demo:
    from sklearn.datasets import load_digits

    table = load_digits(as_frame=True).frame.rename(columns={"target": "digit"})
    data = load(table, label="digit", scale="none")
    return Demo(
        about="1,797 handwritten digits of 8 x 8 pixels (Alpaydin and Kaynak, via scikit-learn).",
        data=Dataset(replace(data.source, name="digits"), data.recipe),
        method="kmeans",
        params={"k": range(2, 21)},
        tune="tsne",
    )

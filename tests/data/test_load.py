import io
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.preprocessing import StandardScaler

from sweepscope import limits
from sweepscope.data.arrays.metric import from_straight, norm_order
from sweepscope.data.load import load
from sweepscope.errors import InputError


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "name": [f"r{at}" for at in range(30)],
            "height": rng.normal(170, 10, 30),
            "income": rng.integers(1_000, 90_000, 30),
            "colour": rng.choice(["red", "green", "blue"], 30),
            "label": rng.integers(3, size=30),
            "year": rng.integers(2000, 2020, 30),
            "customer_id": rng.permutation(30) * 7,
            "counter": np.arange(1, 31),
        }
    )


def test_default_features_are_the_standardised_measurements(table):
    data = load(table, id="name")
    assert data.prepared.names == ("height", "income")
    np.testing.assert_allclose(data.features, StandardScaler().fit_transform(table.iloc[:, 1:3]))
    assert "counter (row number)" in data.prepared.notes[-1]
    assert data.prepared.unit == "standard deviations"
    assert "height, income" in repr(data)


@pytest.mark.parametrize("names", [None, ["PC1", "PC2"], ["x", "y"], ["dim_0", "dim_1"]])
def test_vectors_are_taken_as_they_are(names):
    values = np.random.default_rng(0).normal(5, [1, 30], (20, 2)).astype(np.float32)
    source = values if names is None else pd.DataFrame(values, columns=names)
    np.testing.assert_array_equal(load(source).features, values, strict=True)
    np.testing.assert_allclose(load(source, scale="standard").features.std(axis=0), 1, rtol=1e-5)


def test_input_is_neither_changed_nor_shared(table):
    values = np.array([[1.0, np.nan], [2, 3], [4, 5]])
    for source in (values, sparse.csr_matrix(values), table):
        data, untouched = load(source), load(source.copy())
        if source is table:
            table.loc[:, "height"] = 0.0
            data.table.loc[:, "income"] = 0
        else:
            assert np.isnan(source[0, 1])
            source[1, 0] = 99
        np.testing.assert_array_equal(data.features, untouched.features)
        assert not data.features.flags.writeable


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine", "correlation"])
def test_metrics_match_scipy(metric):
    values = np.random.default_rng(0).normal(size=(15, 6))
    features = load(values, metric=metric).features
    ours = from_straight(pdist(features, "minkowski", p=norm_order(metric)), metric)
    np.testing.assert_allclose(ours, pdist(values, metric.replace("manhattan", "cityblock")))


def test_named_categories_are_encoded(table):
    data = load(table, columns="height, Colour")
    assert data.prepared.names == ("height", "colour=blue", "colour=green", "colour=red")
    np.testing.assert_array_equal(data.features[:, 1:], pd.get_dummies(table["colour"]))


def test_rows_with_no_values_are_left_out_and_named(table):
    table.loc[2, ["height", "income"]] = np.nan
    table.loc[3, "height"] = np.inf
    data = load(table, id="name")
    assert "r2" not in data.ids and len(data) == 29
    assert "1 row with no value in any feature (id r2)" in data.notes[0]
    assert np.isfinite(data.features).all()
    assert len(load(data, columns="year")) == 30


def test_constant_column_is_zero():
    assert not load(pd.DataFrame({"a": [0.1] * 7, "b": np.arange(7.0)})).features[:, 0].any()


def test_labels_have_no_unused_category():
    labels = pd.Categorical(["b", None, "a", "b"], ["b", "unused", "a"])
    data = load(np.eye(4), label=labels, batch=[10, 2, 2, np.nan])
    assert (list(data.labels.categories), list(data.labels.codes)) == (["b", "a"], [0, -1, 1, 0])
    assert (list(data.batches.categories), data.batches.codes[-1]) == (["2", "10"], -1)


def test_labels_that_differ_in_case_are_pointed_out():
    assert "'AT' and 'at'" in load(np.eye(3), label=["AT", "at", "BE"]).notes[0]


def test_roles_change_on_the_same_source(table):
    first = load(table, id="name", label="colour")
    second = load(first, columns=["height"])
    assert load(first) is first
    assert second.source is first.source and second.roles.label == "colour"
    assert first.source.fingerprint == load(table.copy(), text="name").source.fingerprint
    table.loc[0, "height"] += 1e-9
    assert first.source.fingerprint != load(table).source.fingerprint


def test_subset_is_prepared_afresh(table):
    part = load(table, id="name").subset(np.arange(10, 30)).subset([5, 0, 2])
    assert list(part.ids) == ["r10", "r12", "r15"] == list(part.table.index)
    np.testing.assert_allclose(part.features.std(axis=0), 1)
    with pytest.raises(InputError, match="0 to 2"):
        part.subset([3])


def test_new_rows_get_the_stored_preparation(table):
    data = load(table, id="name", label="label", columns="height,colour")
    new = table.loc[[4, 7], ["colour", "height"]].rename(columns=str.upper)
    np.testing.assert_array_equal(data.like(new).features, data.features[[4, 7]])
    unseen = data.like({"height": [None], "colour": ["pink"]}).features
    median = (table["height"].median() - table["height"].mean()) / table["height"].std(ddof=0)
    np.testing.assert_allclose(unseen, [[median, 0, 0, 0]])
    with pytest.raises(InputError, match="height"):
        data.like(table[["colour"]])
    numeric = load(table)
    bare = table[["height", "income"]].to_numpy()[:2]
    np.testing.assert_array_equal(numeric.like(bare).features, numeric.features[:2])
    with pytest.raises(InputError, match="2 columns, not 3"):
        _ = load(np.eye(3)).like(np.eye(2)).features


def test_texts_and_document_vectors(tmp_path):
    vectors = np.arange(6.0).reshape(3, 2)
    papers = pd.DataFrame({"title": ["A", None, "C"], "body": ["a", None, "c"], "stars": [1, 5, 2]})
    data = load(papers, text="title,body")
    assert data.texts == ["A\n\na", "", "C\n\nc"] and not data.has_features
    with pytest.raises(InputError, match="nmf"):
        _ = data.features
    assert data.like(["new text"]).texts == ["new text"]
    papers.assign(embedding=list(vectors)).to_parquet(tmp_path / "papers.parquet")
    for each in (
        load(tmp_path / "papers.parquet", text="body"),
        load(papers.assign(dim1=vectors[:, 0], dim2=vectors[:, 1]), text="body"),
        load(vectors, join=papers, text="body"),
    ):
        np.testing.assert_array_equal(each.features, vectors)
        assert each.texts == ["a", "", "c"]


def test_numpy_files(tmp_path):
    values = np.arange(12.0).reshape(4, 3)
    np.save(tmp_path / "a.npy", values)
    np.savez(tmp_path / "b.npz", X=values, y=np.array(list("abab")))
    sparse.save_npz(tmp_path / "c.npz", sparse.csc_matrix(values))
    for name in ("a.npy", "b.npz", "c.npz"):
        np.testing.assert_array_equal(load(tmp_path / name).features, values)
    assert list(load(tmp_path / "b.npz", label="y").labels) == list("abab")
    np.save(tmp_path / "d.npy", np.array([{}, {}]))
    with pytest.raises(InputError, match="pickled"):
        load(tmp_path / "d.npy")


def test_oversized_input_is_refused_from_its_header(tmp_path):
    with (tmp_path / "huge.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**11, 5)}
        np.lib.format.write_array_header_1_0(file, header)
    market = "%%MatrixMarket matrix coordinate real general\n5 99999999999 0\n"
    (tmp_path / "huge.mtx").write_text(market)
    huge = (np.broadcast_to(0.0, (limits.ROWS, 1_000)), sparse.coo_matrix((10**11, 2)))
    for source in (tmp_path / "huge.npy", tmp_path / "huge.mtx", *huge):
        with pytest.raises(InputError, match="the limit is"):
            load(source)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "hieght"}, "Did you mean 'height'"),
        ({"id": "colour"}, "duplicate ids"),
        ({"lon": "height"}, "--lat"),
        ({"metric": "cosin"}, "Did you mean 'cosine'"),
        ({"metric": "great_circle"}, "--lon"),
        ({"scale": "minmax"}, "standard, log, robust, none"),
        ({"use": "X_pca"}, "no matrix"),
        ({"label": [1, 2]}, "30 rows"),
        ({"columns": "height", "exclude": "height"}, "excluded"),
        ({"time": "colour"}, "not dates"),
    ],
)
def test_mistakes(table, options, message):
    with pytest.raises(InputError, match=message):
        load(table, **options)


@pytest.mark.parametrize("source", [3, np.zeros((2, 2, 2)), [], [[1], [1, 2]], np.eye(2) * 1j])
def test_unusable_source(source):
    with pytest.raises(InputError):
        load(source)


ODD_COLUMNS = {
    "mixed": [1, "two", None],
    "numbers": pd.Categorical([3, 1, None]),
    "nullable": pd.array([1, None, 3], "Int64"),
    "flags": [True, None, False],
    "string": pd.array(["a", None, "c"], "string"),
    "arrow": pd.array([1.5, None, 2], "float64[pyarrow]"),
    "half": np.ones(3, np.float16),
    "complex": [1j, 2, 3],
    "decimals": [Decimal("1.5"), None, Decimal(2)],
    "dates": [date(2024, 1, 1), None, date(2024, 1, 2)],
    "seconds": np.array([1, 2, 3], "datetime64[s]"),
    "zoned": pd.to_datetime(["2024-01-01T00:00+02:00"] * 3),
    "periods": pd.period_range("2024", periods=3, freq="M"),
    "intervals": pd.cut([1, 2, 3], 2),
    "lists": [[1], ["a", 2], {}],
    "nothing": [None] * 3,
    "surrogate": ["\ud800", "a", b"b"],
    "huge": [2**70, 1, 2],
    7: [1, 2, 3],
    "7": pd.arrays.SparseArray([0, 0, 1.0]),
}


@pytest.mark.parametrize(
    "index",
    [
        None,
        [0, 0, 1],
        ["a", 1, 2.5],
        pd.Index(["a", "b", "c"], name="mixed"),
        pd.CategoricalIndex([5, 3, 4]),
        pd.date_range("2024", periods=3),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
    ],
)
def test_any_table_survives_parquet(index):
    frame = pd.DataFrame(ODD_COLUMNS)
    stored = load(frame if index is None else frame.set_axis(index)).source.table
    pd.testing.assert_frame_equal(pd.read_parquet(io.BytesIO(stored.to_parquet())), stored)


def test_table_without_columns_survives_parquet():
    stored = load(np.eye(3)).source.table
    assert pd.read_parquet(io.BytesIO(stored.to_parquet())).index.equals(stored.index)


def test_a_vector_is_not_mixed_with_the_columns_beside_it():
    values = np.random.default_rng(0).normal(size=(20, 8))
    table = pd.DataFrame(
        values, columns=["PC1", "PC2", "PC3", "PC4", "PC5", "NO", "UMAP_1", "UMAP_2"]
    )
    data = load(table)
    np.testing.assert_array_equal(data.features, values[:, :5])
    np.testing.assert_array_equal(data.embeddings["X_umap"], values[:, 6:])
    assert load(table.iloc[:, 5:]).prepared.names == ("NO",)
    assert load(table.iloc[:, 6:]).prepared.names == ("UMAP_1", "UMAP_2")


def test_wide_sparse_weights_keep_their_distances():
    weights = sparse.random_array((30, 3_000), density=0.02, rng=0, format="csr")
    np.testing.assert_allclose(pdist(load(weights).features), pdist(weights.toarray()), rtol=1e-5)


def test_writing_into_the_table_leaves_the_source_alone():
    data = load(pd.DataFrame({"a": [1.0, 2.0], "kind": pd.Categorical(["u", "v"])}))
    data.table["kind"].array[0] = "v"  # Copy-on-write does not see this.
    assert data.source.table["kind"].tolist() == ["u", "v"]

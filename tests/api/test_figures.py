"""Figures for papers hold the results' own numbers."""

import io
from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import sweepscope as ss
from tests.support.model_server import MODELS, ModelServer
from tests.support.tuning import cells, labelled, steady_model


@pytest.fixture(scope="module")
def sweep():
    return ss.sweep(labelled(), "dbscan", eps=[0.01, 0.9, 1.2, 2.5], min_samples=5)


@pytest.fixture(scope="module")
def tuning():
    data = labelled(names=("B cell", r"costs $\oops$", "NK cell"))
    with ModelServer(always=steady_model) as server:
        options = {"base_url": server.url, "vision": False, "max_trials": 3}
        return ss.tune(data, "pacmap", model=MODELS["openai"], **options)


def drawn(figure, name):
    """The artists with this id, once the figure has been drawn without an error."""
    figure.savefig(io.BytesIO(), format="svg")
    return figure.findobj(lambda artist: artist.get_gid() == name)


def dots(figure):
    figure.savefig(io.BytesIO(), format="png", dpi=30)
    return figure.axes[0].collections[0]


def test_metrics_are_plotted_with_gaps_where_they_are_undefined(sweep):
    (line,) = drawn(sweep.plot_metrics(), "silhouette")
    np.testing.assert_array_equal(line.get_xdata(), sweep.settings)
    np.testing.assert_array_equal(line.get_ydata(), sweep.metrics["silhouette"].astype(float))
    assert np.isnan(line.get_ydata()[0])
    assert len(sweep.plot_metrics(["noise_pct"]).axes) == 1
    with pytest.raises(ss.InputError, match="silhouette"):
        sweep.plot_metrics(["silhuette"])


def test_bands_are_as_wide_as_their_flows_and_fill_their_bars(sweep):
    figure = sweep.plot_flows([0.9, 1.2])
    (bands,), (bars, _) = drawn(figure, "bands"), drawn(figure, "bars")
    outlines = np.array([path.vertices[:-1, 1] for path in bands.get_paths()])
    tops, bottoms = outlines[:, 0], outlines[:, -1]
    flows = sweep.flows(0.9, 1.2)
    np.testing.assert_allclose((bottoms - tops) / (bottoms - tops).sum(), flows["count"] / 160)
    for source, rows in flows.groupby("source").indices.items():
        bar = bars.get_paths()[source].vertices[:, 1]
        assert (tops[rows].min(), bottoms[rows].max()) == pytest.approx((bar.min(), bar.max()))
    assert len(drawn(sweep.plot_flows(), "bars")) == 4


def test_groups_are_drawn_on_a_given_map_or_the_studys_own(tmp_path):
    sweep = ss.sweep(labelled(), "kmeans", k=[3, 4], out=tmp_path / "cells.study")
    with pytest.raises(ss.InputError, match="Tune one in the same study"):
        sweep.plot_embedding(4)
    with pytest.raises(ss.InputError, match="160 rows"):
        sweep.plot_embedding(4, np.zeros((3, 2)))
    order = np.column_stack([np.arange(160), np.zeros(160)])
    marks = dots(sweep.plot_embedding(4, order))
    labels = sweep[4].labels[marks.get_offsets()[:, 0].astype(int)]
    pairs = {(label, *colour) for label, colour in zip(labels, marks.get_facecolor(), strict=True)}
    assert len(pairs) == 4

    ss.tune(sweep.data.subset(np.arange(100)), "pacmap", max_trials=1, out=sweep.path)
    assert len(dots(sweep.plot_embedding(4)).get_offsets()) == 100


def test_a_trials_map_takes_labels_a_score_or_a_column(tuning):
    figure = tuning.plot_embedding()
    assert set(map(tuple, dots(figure).get_offsets())) == set(map(tuple, tuning.final.embedding))
    assert r"costs $\oops$" in [text.get_text() for text in figure.axes[0].texts]
    shaded = dots(tuning.plot_embedding(0, color_by="reliability")).get_array()
    np.testing.assert_array_equal(
        shaded, np.sort(tuning.trials[0].metrics.rows["reliability"])[::-1]
    )
    shaded = dots(tuning.plot_embedding(color_by="GENE_A")).get_array()
    np.testing.assert_array_equal(shaded, np.sort(tuning.data.table["gene_a"]))
    with pytest.raises(ss.InputError, match="gene_"):
        tuning.plot_embedding(color_by="gene_z")


def test_the_trajectory_shades_the_gap_between_the_two_scores(tuning):
    figure = tuning.plot_trajectory()
    (stress,) = drawn(figure, "stress")
    assert list(stress.get_ydata()) == [trial.metrics.stress for trial in tuning.trials]
    composites = [trial.composite for trial in tuning.trials]
    composite, judged, _ = figure.axes[0].lines
    assert (list(composite.get_ydata()), list(judged.get_ydata())) == (composites, [5, 5.5, 6])
    (gap,) = figure.axes[0].collections
    assert set(gap.get_paths()[0].vertices[:, 1]) == {*composites, 5, 5.5, 6}
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_imported_labels_are_plotted_by_name():
    table = cells().assign(coarse=pd.Series(np.arange(160) % 2).map({0: "even", 1: "odd"}))
    sweep = ss.sweep(ss.load(table, id="id"), "labels", columns=["coarse", "kind"])
    for figure in (sweep.plot_metrics(), sweep.plot_flows()):
        assert [tick.get_text() for tick in figure.axes[0].get_xticklabels()] == ["coarse", "kind"]


def test_names_of_labels_that_lie_together_do_not_overlap():
    places = np.random.default_rng(0).normal(size=(300, 2)) + np.repeat([0, 0, 30], 100)[:, None]
    kinds = np.repeat(["CD14+ monocytes", "FCGR3A+ monocytes", "B"], 100)
    figure = ss.tune(ss.load(places, label=kinds), "pca", max_trials=1).plot_embedding()
    figure.savefig(io.BytesIO(), format="png")
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == 3 and all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_name_never_hides_a_small_group():
    centres = np.repeat([[0, 0], [20, 0], [12, 14], [13, 15]], [300, 300, 8, 8], axis=0)
    spread = np.repeat([2, 2, 0.1, 0.1], [300, 300, 8, 8])[:, None]
    places = centres + np.random.default_rng(0).normal(size=centres.shape) * spread
    table = pd.DataFrame(places, columns=["a", "b"])
    table["kind"] = np.repeat(["T cells", "B cells", "Platelets", "Dendritic"], [300, 300, 8, 8])
    figure = ss.sweep(table, "labels", columns=["kind"]).plot_embedding(embedding=places)
    figure.savefig(io.BytesIO(), format="png")
    (axes,) = figure.axes
    boxes = [text.get_window_extent() for text in axes.texts]
    small = axes.transData.transform(places[600:])
    assert len(boxes) == 4 and [box.count_contains(small) for box in boxes] == [0] * 4


def test_every_figure_draws_in_given_axes(sweep, tuning):
    figure = Figure()
    calls = sweep.plot_metrics, sweep.plot_flows, tuning.plot_embedding, tuning.plot_trajectory
    calls += (sweep.final.plot_markers, partial(sweep.plot_embedding, 1.2, tuning.best.embedding))
    panels = figure.subplots(len(calls))
    for call, axes in zip(calls, panels, strict=True):
        assert call(ax=axes) is figure and axes.has_data()
    assert figure.axes == list(panels)
    named = [each.get_text() for each in panels[1].get_yticklabels()]
    assert any("gene_" in each for each in named)

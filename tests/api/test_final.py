import json

import anndata
import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import sweepscope as ss
from tests.support import planted
from tests.support.samples import four_groups


@pytest.fixture(scope="module")
def table():
    return four_groups()


@pytest.fixture
def sweep(table):
    return ss.sweep(ss.load(table, id="id", columns="a,b,c,d"), "kmeans", k=[2, 3, 4, 6])


def test_final_is_the_choice_or_else_the_best_that_was_not_rejected(sweep, table):
    final = sweep.final
    assert adjusted_rand_score(table["truth"], final.labels) == 1
    assert final.groups["size"].tolist() == [60] * 4 and final.groups["share"].sum() == 1
    assert set(final.groups["trust"]) == {"highly stable"}
    assert len(set(final.names.values())) == 4
    for group, name in final.names.items():
        side, column = name.split(", ")[0].split()
        assert (table[column][final.labels == group].mean() > table[column].mean()) == (
            side == "high"
        )
    sweep.reject(4)
    assert sweep.final.summary().setting != 4
    sweep.choose(6, "finer")
    np.testing.assert_array_equal(sweep.final.labels, sweep[6].labels)
    assert sweep.summary().final.reason == "finer" and len(final.groups) == 4


def test_a_name_follows_its_rows_and_a_bad_batch_names_nothing(sweep):
    before = sweep.final
    with pytest.raises(ss.InputError, match="no group 9"):
        sweep.rename({0: "lost", 9: "none"})
    assert sweep.journal == ()
    sweep.rename({before.names[group]: f"G{group}" for group in before.names})
    assert sweep[4].groups["name"].tolist() == ["G0", "G1", "G2", "G3"]
    sweep.choose(3)
    after = sweep.final
    kept = [name for name in after.names.values() if name.startswith("G")]
    assert len(kept) == 2
    assert all(set(after.members(name)) == set(before.members(int(name[1]))) for name in kept)


def test_each_edit_is_one_step_that_undo_takes_back(sweep):
    seen = [sweep.final]
    sweep.choose(6)
    seen += [sweep.final, sweep.rename({0: "one", 5: "six"}), sweep.merge([1, 3], "both")]
    merged = seen[-1]
    np.testing.assert_array_equal(merged.labels, np.where(sweep[6].labels == 3, 1, sweep[6].labels))
    assert [merged.names[at] for at in (0, 1, 5)] == ["one", "both", "six"]
    expected = (silhouette_samples(sweep.data.features, merged.labels) + 1) / 2
    np.testing.assert_allclose(merged.confidence, expected, atol=1e-4)
    sweep.note("A note is not a step.")
    for earlier in reversed(seen[:-1]):
        sweep.undo()
        assert sweep.final.summary() == earlier.summary()
    with pytest.raises(ss.InputError, match="nothing to undo"):
        sweep.undo()


def test_a_split_is_folded_in_can_be_edited_and_survives_saving(sweep, table, tmp_path):
    sweep.choose(3)
    mixed = int(sweep.final.groups["size"].idxmax())
    sweep.rename({mixed: "pair"})
    child = sweep.split("pair", k=[2, 3])
    np.testing.assert_allclose(child.data.features.std(axis=0), 1, rtol=0.01)
    study = ss.open_study(sweep)
    assert adjusted_rand_score(table["truth"], study.final.labels) == 1
    assert len(sweep.final.groups) == 3 and study.final.names[3].startswith("pair: ")

    others = sorted({0, 1, 2} - {mixed})
    study.rename({3: "left"})
    assert child.final.names[0] == "left"
    study.merge(others)
    child.choose(3)
    assert len(study.final.groups) == 4, "a merge elsewhere leaves the split open to change"
    across = study.merge([others[0], 4])
    assert across.groups.loc[others[0], "size"] == 120 + child.final.groups.loc[1, "size"]
    study.undo()

    ss.sweep(sweep.data.subset(range(50)), "kmeans", k=[2], out=tmp_path / "s")
    expected = study.final
    sweep.save(tmp_path / "s")
    saved = ss.open_study(tmp_path / "s")
    pd.testing.assert_frame_equal(saved.final.groups, expected.groups)
    assert saved.final.summary().splits == [3]


def test_rows_that_a_split_leaves_as_noise_stay_in_their_group():
    random = np.random.default_rng(0)
    near = np.vstack([random.normal(at, 0.05, (40, 2)) for at in (0, 1)])
    rows = np.vstack([near, [[3, -2], [-2, 3]], random.normal(50, 1, (60, 2))])
    sweep = ss.sweep(rows, "kmeans", k=[2])
    group = int(sweep.final.labels[0])
    sweep.rename({group: "near"})
    sweep.split(group, "dbscan", eps=[0.3], min_samples=5)
    final = ss.open_study(sweep).final
    assert final.members("near").tolist() == [80, 81]
    assert sorted(final.groups["size"]) == [2, 40, 40, 60]


def test_a_split_of_cells_sees_what_the_stored_components_do_not():
    random = np.random.default_rng(0)
    kind = np.repeat([0, 1, 2], 60)
    rates = np.ones((3, 120))
    rates[0, :30] = rates[1, 30:45] = rates[2, 45:60] = 8
    cells = anndata.AnnData(random.poisson(rates[kind]).astype("f4"))
    cells.obsm["X_pca"] = random.normal(size=(180, 5)) + 20 * (kind[:, None] > 0)
    sweep = ss.sweep(cells, "kmeans", k=[2])
    sweep.split(sweep.final.labels[-1], k=[2])
    assert adjusted_rand_score(kind, ss.open_study(sweep).final.labels) == 1


def test_topics_are_named_by_their_terms_also_once_merged():
    texts, _ = planted.planted_texts(np.random.default_rng(0), 3, 90)
    sweep = ss.sweep(texts, "nmf", k=[3])
    terms = sweep[3].terms(10).groupby("group")["term"].agg(list)
    assert sweep.final.names == {group: ", ".join(words[:2]) for group, words in terms.items()}
    merged = sweep.merge([0, 1])
    assert set(merged.names[0].split(", ")) <= {*terms[0], *terms[1]}
    np.testing.assert_array_equal(merged.confidence, sweep[3].membership)


def test_an_export_leads_with_the_final_groups_and_drops_what_was_not_chosen(sweep, tmp_path):
    def written(result, **options):
        return pd.read_csv(result.export(tmp_path / "rows.csv", **options))

    assert {"kmeans_k_2", "kmeans_k_6"} <= set(written(sweep))
    sweep.choose(6)
    sweep.rename({0: "first"})
    ss.sweep(sweep.data, "kmeans", k=[5], out=sweep)
    for result in sweep, ss.open_study(sweep):
        rows = written(result)
        assert list(rows)[:4] == ["id", "group", "group_name", "group_confidence"]
        assert rows["group"].tolist() == sweep[6].labels.tolist()
        assert set(rows["group_name"][rows["group"] == 0]) == {"first"}
        assert {name.split("_")[2] for name in rows if name.startswith("kmeans")} == {"6"}
        assert any(name.startswith("kmeans_k_2") for name in written(result, settings="all"))


def test_a_workbook_has_the_groups_and_keeps_text_as_text(table, tmp_path):
    texts = ["=1+1", "007", "http://example.com", "<r><t>x</t></r>", "{=A1}", "@cmd", "1e5", "é🧬"]
    table = table.assign(
        **{"=note": np.resize(texts, len(table)), "group": 1},
        long=2**60 + np.arange(len(table)),
        day=pd.Timestamp("2024-02-01"),
        gap=[np.inf, np.nan] * (len(table) // 2),
    )
    sweep = ss.sweep(ss.load(table, id="id", columns="a,b,c,d"), "kmeans", k=[4])
    sweep.rename({0: "=SUM(A1)"})
    book = openpyxl.load_workbook(sweep.export(tmp_path / "rows.xlsx"))
    assert book.sheetnames == ["Groups", "Rows"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= set("snd")
    assert list(book["Groups"].values)[1][:4] == (0, "=SUM(A1)", 60, 0.25)
    header, *cells = book["Rows"].values
    rows = pd.DataFrame(cells, columns=header)
    assert rows["final_group"].tolist() == sweep.final.labels.tolist()
    assert rows["=note"].tolist() == table["=note"].tolist()
    assert rows["long"].map(int).tolist() == table["long"].tolist()
    assert (rows["day"] == table["day"]).all()
    np.testing.assert_allclose(rows["a"], table["a"])


def test_the_shell_decides_and_undoes_on_the_same_groups(cli, table):
    table.to_csv("rows.csv", index=False)
    assert cli("sweep rows.csv kmeans --k 2:4 --id id -o s")[0] == 0
    assert cli("reject s 4 --reason fine")[0] == cli("choose s 3 --reason simple")[0] == 0
    mixed = ss.open_study("s").final.groups["size"].idxmax()
    assert "a=b c" in cli(f"rename s '{mixed}=a=b c'")[1]
    assert cli("split s 'a=b c' --k 2:3")[0] == 0
    assert "Joined" in cli("merge s 3 4 --name Joined")[1]
    assert "merge groups 3, 4" in cli("undo s")[1]
    printed, final = cli("show s")[1], json.loads(cli("show s --json")[1])["final"]
    assert printed.startswith("4 groups: K-means, k = 3") and "Use k = 4" not in printed
    assert [each["name"] for each in final["groups"]] == [*ss.open_study("s").final.names.values()]

    assert cli("tune rows.csv --id id pacmap --max-trials 3 -o s")[0] == 0
    code, _, error = cli("choose s 2")
    assert code == 2 and "k=2 or trial=2" in error
    assert cli("choose s k=2")[1].startswith("2 groups")
    assert cli("choose s 0")[1].startswith("Trial 0")


@pytest.mark.parametrize("ids", ["text", "numbers", "none"])
def test_a_subset_takes_what_members_gives(table, ids):
    table = table.assign(id=table["id"] if ids == "text" else np.arange(len(table))[::-1])
    data = ss.load(table, id=None if ids == "none" else "id", columns="a,b").subset(range(50, 240))
    sweep = ss.sweep(data, "kmeans", k=[3])
    expected = data.ids[sweep[3].labels == 1].tolist()
    assert data.subset(sweep[3].members(1)).ids.tolist() == expected
    assert data.subset(sweep.final.members(1)).ids.tolist() == expected
    assert data.subset(ids=expected).ids.tolist() == expected
    with pytest.raises(ss.InputError, match="not ids"):
        data.subset(["nobody"])


def test_a_map_shows_the_final_groups_by_name(sweep):
    sweep.choose(6)
    final = sweep.merge([0, 1], "Joined")
    (axes,) = sweep.plot_embedding(embedding=sweep.data.features[:, :2]).axes
    assert {text.get_text() for text in axes.texts} == set(final.names.values())


def test_an_exploration_keeps_deciding_in_the_study_that_it_was_saved_to(table, tmp_path):
    found = ss.explore(table, "kmeans", map=False).save(tmp_path / "s")
    found.sweep.choose(3)
    assert len(ss.open_study(tmp_path / "s").final.groups) == 3
    assert repr(found).startswith("3 groups")


def test_a_category_is_named_once_among_the_traits(table):
    table = table.assign(side=np.where(table["truth"].isin(["north", "east"]), "up", "down"))
    sweep = ss.sweep(ss.load(table, columns="a,b,side"), "kmeans", k=[4])
    assert [traits.count("side=") for traits in sweep.final.groups["set_apart_by"]] == [1] * 4

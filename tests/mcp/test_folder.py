"""Nothing outside the folder is read or written, and a call can be cancelled."""

import threading

import anyio
import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from sweepscope import execution
from sweepscope.mcp import running
from sweepscope.mcp.server import build_server
from tests.support.assistant import Refused, assistant_of


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("top")
    inside, outside = top / "work", top / "work-private"
    for name in ("work/texts", "work/tenx", "work/nested", "work-private"):
        (top / name).mkdir(parents=True)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"])
    for folder in (inside, outside):
        table.to_csv(folder / "rows.csv", index=False)
        ss.sweep(folder / "rows.csv", "kmeans", k=[2], refits=2, out=folder / "s.study")
    (inside / "tenx/matrix.mtx").touch()
    links = {"link.csv": "rows.csv", "door": ".", "texts/a.txt": "rows.csv", "new.html": "new.html"}
    for name, target in (links | {"tenx/barcodes.tsv": "rows.csv"}).items():
        (inside / name).symlink_to(outside / target)
    (inside / "nested/texts").symlink_to(inside / "texts")
    (inside / "alias.csv").symlink_to(inside / "rows.csv")
    return top


@pytest.fixture(scope="module")
def ask(top):
    with assistant_of(build_server(top / "work", rows=True)) as assistant:
        yield assistant


SWEEP = {"study": "s.study", "method": "kmeans"}
OUT = "../work-private"


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        *(
            ("check", {"file": name})
            for name in (f"{OUT}/rows.csv", f"{OUT}/row.csv", "link.csv", "door/rows.csv")
        ),
        *(("check", {"file": name}) for name in ("texts", "nested", "tenx", "tenx/matrix.mtx")),
        ("check", {"file": "rows.csv", "options": {"join": "link.csv"}}),
        ("check", {"file": "rows.csv", "options": {"shapes": f"{OUT}/rows.csv"}}),
        ("list_files", {"folder": "door"}),
        ("show", {"study": "door/s.study"}),
        ("explore", {"file": "rows.csv", "study": f"{OUT}/new.study"}),
        ("sweep", SWEEP | {"file": "rows.csv", "study": "door/new.study"}),
        ("sweep", SWEEP | {"options": {"join": f"{OUT}/rows.csv"}}),
        ("tune", {"file": "rows.csv", "study": "door/new.study"}),
        ("report", {"study": "s.study", "file": "new.html"}),
        ("report", {"study": "s.study", "file": f"{OUT}/new.html"}),
    ],
)
def test_a_path_that_leads_outside_is_refused(top, ask, tool, given):
    with pytest.raises(Refused, match="outside the folder"):
        ask(tool, **given)
    assert {each.name for each in (top / "work-private").iterdir()} == {"rows.csv", "s.study"}


def test_absolute_paths_and_links_work_only_inside(top, ask):
    assert ask("check", file=str(top / "work/alias.csv"))["rows"] == 40
    with pytest.raises(Refused, match="outside the folder"):
        ask("check", file=str(top / "work-private/rows.csv"))
    assert not {"door", "link.csv"} & ask("list_files")["entries"].keys()


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"params": {"out": f"{OUT}/new.study"}}, "no parameter 'out'"),
        ({"params": {"scheduler": "none"}}, "no parameter 'scheduler'"),
        ({"options": {"encoder": OUT}}, "encoder"),
        ({"options": {"genome": OUT}}, "genome"),
    ],
)
def test_an_option_that_could_reach_elsewhere_is_refused(ask, given, named):
    with pytest.raises(Refused, match=named):
        ask("sweep", **SWEEP, **given)


def test_no_tool_takes_a_model_or_a_scheduler(ask):
    tools = ask.portal.call(ask.client.list_tools).tools
    taken = {name for each in tools for name in each.input_schema["properties"]}
    assert "study" in taken and not taken & {"model", "base_url", "scheduler", "context"}


def test_a_cancelled_call_stops_its_work(ask, monkeypatch):
    stopped = threading.Event()

    def endless(*_, **__):
        try:
            with execution.stage("Working", 3_000) as advance:
                for _ in range(3_000):
                    stopped.wait(0.01)
                    advance()
        except BaseException:
            stopped.set()
            raise

    async def cancel_once_begun():
        with anyio.CancelScope() as scope:

            async def begun(*_):
                scope.cancel()

            await ask.client.call_tool("sweep", SWEEP, progress_callback=begun)

    monkeypatch.setattr(running, "sweep", endless)
    ask.portal.call(cancel_once_begun)
    assert len(ask("show", study="s.study")["rounds"]) == 1 and stopped.is_set()

"""The server's guards, tried on a server of the test's own."""

import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

import sweepscope as ss
from sweepscope import limits
from sweepscope.explorer.wire import pack, unpack
from tests.support.screen import Screen

STUDY = pack({"name": "study", "args": {}})


@pytest.fixture
def server(shop_sweep):
    with shop_sweep.view(open_browser=False) as running:
        yield running


def token_of(url):
    return parse_qs(urlsplit(url).query)["token"][0]


def send(url, path="/ask", body=STUDY, **headers):
    headers = {"Authorization": f"Bearer {token_of(url)}", **headers}
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_it_listens_on_loopback_until_it_is_closed(server):
    def addresses():
        sockets = psutil.Process().net_connections()
        return [s.laddr.ip for s in sockets if s.laddr.port == server.port and s.status == "LISTEN"]

    assert send(server.url)[0] == 200
    assert addresses() == ["127.0.0.1"]
    server.close()
    assert addresses() == []


def test_it_needs_the_token_of_this_run(server, shop_sweep):
    with shop_sweep.view(open_browser=False) as other:
        for wrong in ("", token_of(other.url), "é"):
            assert send(server.url, Authorization=f"Bearer {wrong}")[0] == 403
    assert send(server.url, "/", None)[0] == 403
    assert send(server.url, f"/?token={token_of(server.url)}", None)[0] == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test"},
        {"Host": "localhost.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused(server, headers):
    assert send(server.url, **headers)[0] == 403
    assert send(server.url, f"/?token={token_of(server.url)}", None, **headers)[0] == 403


def test_no_file_is_served(server, shop_sweep):
    (shop_sweep.path.parent / "beside.txt").write_text("beside the study")
    for path in ("/study.json", "/../beside.txt", "/%2e%2e/beside.txt"):
        assert send(server.url, f"{path}?token={token_of(server.url)}", None)[0] == 404


def test_a_request_past_the_limit_is_refused(server, monkeypatch):
    status, message = send(server.url, **{"Content-Length": str(limits.REQUEST_BYTES + 1)})
    assert status == 413
    assert b"the limit is" in message
    monkeypatch.setattr(limits, "REQUEST_BYTES", 100)
    assert send(server.url, body=iter([bytes(60), bytes(60)]))[0] == 413


@pytest.mark.parametrize(
    ("message", "problem"),
    [
        (b"not a message", "not a request"),
        (pack({"name": "sweeep", "args": {}}), "Did you mean 'sweep'"),
        (pack({"name": "sweep", "args": {"round": "first"}}), "round: Input should be"),
        (pack({"name": "sweep", "args": {"round": 7}}), "no round 7"),
        (pack({"name": "groups", "args": {"round": 1, "at": -1}}), "no iteration at"),
        (
            pack(
                {
                    "name": "record",
                    "args": {"kind": "choice", "text": "", "round": 1, "setting": 99},
                }
            ),
            "no k = 99",
        ),
    ],
)
def test_a_bad_request_gets_a_message(server, message, problem):
    assert problem in unpack(send(server.url, body=message)[1])["error"]


def test_a_port_in_use_is_a_clear_error(server, shop_sweep):
    with pytest.raises(ss.InputError, match=f"cannot use port {server.port}"):
        shop_sweep.view(port=server.port, open_browser=False)


def test_the_page_works_through_a_forwarded_port(server, page):
    def copy(source, target):
        with suppress(OSError), source:
            while chunk := source.recv(65536):
                target.sendall(chunk)

    def forward():
        with suppress(OSError):
            while True:
                near, far = (
                    listener.accept()[0],
                    socket.create_connection(("127.0.0.1", server.port)),
                )
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=copy, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=forward, daemon=True).start()
        page.goto(
            server.url.replace(f"127.0.0.1:{server.port}", f"localhost:{listener.getsockname()[1]}")
        )
        expect(Screen(page).panel("Final groups").locator("tbody tr")).to_have_count(4)


def test_the_command_prints_its_address_and_stops_at_ctrl_c(shop_sweep):
    command = [sys.executable, "-m", "sweepscope", "view", str(shop_sweep.path)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            reply = send(run.stdout.readline().split()[-1])[1]
        finally:
            run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=60)[1], run.returncode) == ("", 0)
    assert unpack(reply)["answer"]["name"] == "shops"

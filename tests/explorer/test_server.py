import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import perpend as pp
from perpend.explorer import _editing, _worker


@pytest.fixture
def call(server):
    def request(path, fields=None, **headers):
        link = HTTPConnection(urlsplit(server.url).netloc)
        body = json.dumps(fields) if isinstance(fields, dict) else fields
        link.request("GET" if body is None else "POST", path, body, headers)
        response = link.getresponse()
        text = response.read()
        link.close()
        return response.status, json.loads(text) if text.startswith(b"{") else text

    return request


def test_only_the_page_itself_is_served(call, server):
    assert server.url.startswith("http://127.0.0.1:")
    assert call("/api/start", {}, Origin=server.url.rstrip("/"))[0] == 200
    for headers in (
        {"Host": "site.invalid"},
        {"Host": "localhost.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ):
        assert (call("/", **headers)[0], call("/api/start", {}, **headers)[0]) == (403, 403)


def test_no_path_is_read(call, tmp_path):
    (file := tmp_path / "g.txt").write_text("secret -> node")
    assert [call(path)[0] for path in ("/../_app.py", "/%2e%2e/_app.py", str(file))] == [404] * 3
    assert call(f"/api/file?name={file}", b"a -> b")[1]["text"] == "a -> b\n"
    for route, key in (("graph", "text"), ("example", "name")):
        assert "secret" not in str(call(f"/api/{route}", {key: str(file)}))


@pytest.mark.parametrize(
    ("route", "body", "status", "said"),
    [
        ("graph", b"[" * 100_000, 400, "JSON"),
        ("graph", b" " * (2 << 20) + b"{}", 413, "2 MiB"),
        ("graph", {"text": 5}, 400, "text"),
        ("graph", {"text": "a", "places": [["a", [1e300, 0]]]}, 400, "places"),
        ("graph", {"text": "a", "edit": ["edge", "a", "->", "b"]}, 400, "no node b"),
        ("graph", {"text": "a -> b -> a"}, 400, "cycle"),
        ("graph", {"text": " ".join(f"n{k} -> m;" for k in range(2001))}, 400, "2,000 nodes"),
        ("click", {"key": "forgotten"}, 410, "no longer"),
        ("quiz", {"number": -1}, 400, "number"),
        ("file?name=g.xdsl", b"<smile>", 400, "g.xdsl: line 1"),
    ],
    ids=range(10),
)
def test_bad_requests(call, route, body, status, said):
    code, answer = call(f"/api/{route}", body)
    assert (code, said in answer["error"]) == (status, True)


def test_clicks_agree_with_the_library(call):
    g = pp.graph(pp.example("asia"), latent="smoke")
    shown = call("/api/graph", {"text": str(g)})[1]
    names = [node["name"] for node in shown["nodes"]]
    for x, y, given in [("tub", "lung", []), ("tub", "bronc", ["xray"]), ("asia", "dysp", ["tub"])]:
        said = call("/api/click", {"key": shown["key"], "x": [x], "y": [y], "given": given})[1]
        right = pp.explain(g, x, y, given)
        assert said["separated"] == right.separated
        assert {
            n for n, digit in zip(names, said["reached"], strict=True) if digit == "1"
        } == pp.connected(g, x, given)
        assert {end for n in said.get("open", ()) for end in shown["edges"][n]["ends"]} == set(
            right.path or ()
        )
    assert (
        "分离"
        in call("/api/click?lang=zh", {"key": shown["key"], "x": ["tub"], "y": ["lung"]})[1][
            "verdict"
        ]
    )


def test_a_click_lists_no_paths(call, monkeypatch):
    """Listing them is the one part of an explanation that is not linear in the graph."""
    monkeypatch.delattr(pp.Explanation, "paths")
    key = call("/api/graph", {"text": "b <- a -> c; b -> d <- c"})[1]["key"]
    said = call("/api/click", {"key": key, "x": ["b"], "y": ["c"], "given": ["a"]})[1]
    assert (said["separated"], sorted(said["blocks"])) == (True, ["a", "d"])


def test_the_adjustment_view_lists_the_sets_of_the_command(call, perpend):
    text = "t -> o; t <- {a b} <- c -> o"
    key = call("/api/graph", {"text": text})[1]["key"]
    shown = call("/api/view", {"key": key, "view": "adjust", "x": ["t"], "y": ["o"]})[1]
    printed = json.loads(perpend("adjust", text, "t", "o", "--json").out)
    assert [row["ask"]["given"] for row in shown["rows"]] == printed["minimal"]
    assert printed["minimal"] == [["c"], ["a", "b"]]
    assert "back-door path is left open" in shown["text"]


def test_a_slow_job_is_stopped_and_clicks_go_on(call, server, monkeypatch):
    question = {"key": call("/api/graph", {"text": "a -> b"})[1]["key"], "x": ["a"], "y": ["b"]}
    with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
        patch.setattr(_worker, "SECONDS", 5)
        slow = pool.submit(server._handlers._viewer.call, time.sleep, 600)
        assert [call("/api/click", question)[1]["separated"] for _ in range(5)] == [False] * 5
        assert not slow.done()
        assert "stopped after 5 s" in str(slow.exception())
    with pytest.raises(pp.PerpendError, match="This failed"):
        server._handlers._viewer.call(os._exit, 1)
    assert "d-connected" in call("/api/view", question | {"view": "moral"})[1]["text"]


@pytest.mark.parametrize(
    ("text", "edit", "meant"),
    [
        ("", "node", "A\n"),
        ("# mine\na -> {b c}", "edge b -> c", "# mine\na -> {b c}\nb -> c\n"),
        ("dag {\na -> b\n}", "edge a <-> b", "dag {\na -> b\na <-> b\n}\n"),
        ("a -> b\n", "edge b -> a", "b -> a\n"),
        ("a -> b -> c  # why", "remove b", "# why\na\nc\n"),
        ("a -> b\nb -- c", "cut c -- b", "a -> b\nc\n"),
        ("a [e]; a -> b", "rename a 地-震", '"地-震" [exposure]\n"地-震" -> b\n'),
        ("a [latent]\na -> b", "selected a", "a -> b\na [selected]\n"),
        ("a [latent]\na -> b", "latent a", "a -> b\n"),
        ("a", "remove a", ""),
    ],
)
def test_an_edit_keeps_what_it_can_of_the_text(text, edit, meant):
    assert _editing.laid_out(text, edit.split(), {})[1]["text"] == meant


def test_a_port_in_use(server, perpend):
    code, _, err = perpend("explore", "--port", urlsplit(server.url).port, "--no-browser")
    assert (code, "cannot be used" in err) == (2, True)

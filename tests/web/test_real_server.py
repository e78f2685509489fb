"""What only a real server shows: its socket, its log, its files and its death."""

import base64
import http.client
import json
import os
import socket
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from scripts.harness.processes import until
from scripts.harness.real_server import JSON, real_server
from skimlight.document import limits
from tests.indexes.dumps import build

SECRET = "zorblatt"
PAGE = {"title": SECRET, "paragraphs": [f"The {SECRET} is a moraine. A glacier left the {SECRET}."]}
ROUTES = ["terms", "sections", "lookup", "suggest", "explain", "read", "status", "openapi.json"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every place that it might write to is its own folder."""
    folder = tmp_path_factory.mktemp("server")
    places = dict.fromkeys(("TMPDIR", "TEMP", "HOME", "USERPROFILE"), folder)
    with real_server(folder, SKIMLIGHT_HOME=folder / "home", **places) as server:
        yield server


def body_for(route):
    file = {"name": f"{SECRET}.txt", "data": base64.b64encode(PAGE["paragraphs"][0].encode()).decode()}
    if route in ("status", "openapi.json"):
        return None
    return file if route == "read" else PAGE | {"term": SECRET, "prefix": SECRET, "context": SECRET}


def raw_exchange(server, request):
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(request.encode())
        response = http.client.HTTPResponse(connection)
        response.begin()
        return response.status, json.load(response)["error"]["code"]


def test_it_listens_on_loopback_alone(server):
    family = [server.process, *server.process.children()]
    held = [held for process in family for held in process.net_connections() if held.status == "LISTEN"]
    assert [tuple(listener.laddr) for listener in held] == [("127.0.0.1", server.port)]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Origin": "chrome-extension://abc.example.org"},
        {"Host": "example.org"},
        {"Host": "localhost.example.org", "X-Forwarded-Host": "localhost"},
    ],
    ids=str,
)
def test_every_route_refuses_a_stranger(server, headers):
    assert {server.ask(route, body_for(route), headers)[0] for route in ROUTES} == {403}


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"])
def test_every_post_must_be_json(server, kind):
    posts = [route for route in ROUTES if body_for(route)]
    assert {server.ask(route, body_for(route), {"Content-Type": kind})[0] for route in posts} == {415}


@pytest.mark.parametrize(
    ("origin", "allowed"), [("moz-extension://1f2e", True), ("https://example.org", False)]
)
def test_only_an_extension_passes_the_preflight(server, origin, allowed):
    with server.connect() as connection:
        connection.request(
            "OPTIONS", "/v1/terms", None, {"Origin": origin, "Access-Control-Request-Method": "POST"}
        )
        assert connection.getresponse().getheader("Access-Control-Allow-Origin") == (
            origin if allowed else None
        )


def test_a_huge_request_is_refused_before_its_body_is_sent(server):
    request = f"POST /v1/terms HTTP/1.1\r\nHost: localhost\r\nContent-Length: {10**10}\r\n\r\n"
    assert raw_exchange(server, request) == (413, "too-large")


def test_broken_http_is_refused_in_json(server):
    assert raw_exchange(server, f"POST /v1/terms HTTP/1.1\r\n{SECRET}\r\n\r\n") == (400, "bad-request")


def test_no_page_text_reaches_the_log_or_the_disk(server):
    assert {server.ask(route, body_for(route))[0] for route in ROUTES} == {200}
    assert server.ask("terms", json.dumps(PAGE).encode()[:-2])[0] == 400
    assert server.ask("terms", {"paragraphs": [SECRET * (limits.MAX_REQUEST_BYTES // 7)]})[0] == 413
    assert server.ask(f"{SECRET}?q={SECRET}")[0] == 404
    files = [path for path in server.log.parent.rglob("*") if path.is_file()]
    own = {f"{server.port}.json", "skimlight-firefox.zip", "notebook-secret.json", "secret.lock"}
    assert {path.name for path in files} == {server.log.name, *own}
    assert not any(SECRET.encode() in path.read_bytes() for path in files)
    stored = (server.log.parent / "home").rglob("*")
    assert os.name == "nt" or not any(path.stat().st_mode & 0o077 for path in stored)


@pytest.mark.skipif(not psutil.LINUX, reason="a nameless temporary file shows only in /proc")
def test_a_long_request_and_a_long_answer_are_not_spilt_to_a_temporary_file(server):
    def temporary_files():
        targets = []
        for link in Path(f"/proc/{server.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                targets.append(link.readlink())
        return {target for target in targets if target.parent == server.log.parent} - {server.log}

    body = json.dumps(PAGE | {"id": SECRET * 900_000}).encode()
    with server.connect() as connection:
        connection.request("POST", "/v1/terms", body[:-1], JSON | {"Content-Length": len(body)})
        assert server.is_up()
        assert temporary_files() == set()
        connection.send(body[-1:])
        response = connection.getresponse()
        assert (response.status, temporary_files()) == (200, set())


def test_killed_in_mid_request_it_restarts_says_so_and_has_lost_nothing(tmp_path):
    build(tmp_path)
    long_page = json.dumps({"sections": [PAGE] * 20_000})
    with real_server(tmp_path) as server, server.connect() as connection:
        before = [server.ask(route, PAGE | {"term": "moraine"}) for route in ("terms", "lookup")]
        assert "was killed" not in server.terminal()
        idle = server.processor_seconds()
        connection.request("POST", "/v1/sections", long_page, JSON)
        until(lambda: server.processor_seconds() > idle + 0.2)
        server.process.kill()
        with pytest.raises(ConnectionError):
            connection.getresponse()
    with real_server(tmp_path, server.port) as server:
        assert "the server crashed or was killed" in server.terminal()
        assert [server.ask(route, PAGE | {"term": "moraine"}) for route in ("terms", "lookup")] == before
        assert before[1][1]["results"][0]["title"] == "Moraine"

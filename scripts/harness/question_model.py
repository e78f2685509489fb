"""The real question model for tests and scripts, and a stand-in for the hub on loopback."""

import os
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from scripts.harness.corpora import BUILD
from scripts.harness.support import missing
from skimlight.models import reranker

HOME = BUILD / "homes" / "model"
COMMAND = "SKIMLIGHT_HOME=build/homes/model python3 scripts/run.py model"


def folder_in(home):
    with mock.patch.dict(os.environ, SKIMLIGHT_HOME=str(home)):
        return reranker.model_folder()


def real_model():
    """The folder with the model's files. Without them a test skips, or fails in CI."""
    if not all((folder_in(HOME) / name).exists() for name in reranker.FILES):
        missing(f"no question model; get it with: {COMMAND}")
    return folder_in(HOME)


def install_model(home):
    """Link the model into a data folder. Writing to a file there would damage the original."""
    source, folder = real_model(), folder_in(home)
    folder.mkdir(parents=True)
    for name in reranker.FILES:
        (folder / name).symlink_to(source / name)
    return folder


class _Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append((self.path, dict(self.headers)))
        self.content = hub.files.get(name, b"")
        self.send_response(200 if name in hub.files else 404)
        self.send_header("X-Repo-Commit", reranker.REVISION)
        self.send_header("ETag", f'"{reranker.FILES[name].sha256}"')
        self.send_header("Content-Length", str(len(self.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        with suppress(OSError):
            self.wfile.write(self.content[: 2**21])
            if len(self.content) > 2**21:
                self.server.flowing.wait(60)
                self.wfile.write(memoryview(self.content)[2**21 :])

    def log_message(self, *_):
        pass


@contextmanager
def mock_hub():
    """Serve `.files` at `.address`, for HF_ENDPOINT. Clear `.flowing` to make it stall after 2 MB."""
    files = {name: (real_model() / name).read_bytes() for name in reranker.FILES}
    with ThreadingHTTPServer(("127.0.0.1", 0), _Hub) as hub:
        hub.files, hub.requests, hub.flowing = files, [], threading.Event()
        hub.address = f"http://127.0.0.1:{hub.server_port}"
        hub.flowing.set()
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.flowing.set()
            hub.shutdown()

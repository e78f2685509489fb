"""Chromium with the extension, a real server and the saved pages, for screenshots and benchmarks."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from scripts.harness.browser.browser import extension_without_secret
from scripts.harness.browser.chromium import Chromium
from scripts.harness.browser.server import running_server
from scripts.harness.browser.web import Web
from scripts.harness.support import ROOT

DATA = Path(os.environ.get("SKIMLIGHT_DATA", ROOT.parent / "shared" / "data"))

RUST = "https://en.wikipedia.org/wiki/Rust_(programming_language)"
WAR = "https://en.wikipedia.org/wiki/World_War_II"
WAR_ELSEWHERE = "https://mirror.test/wiki/World_War_II"
QUANTA = "https://www.quantamagazine.org/tuft-cells-that-taste-danger-set-off-immune-responses-20191115/"
SAVED = {
    RUST: "wikipedia/v2022-rust.html",
    WAR: "wikipedia/v2022-long-world-war-ii.html",
    WAR_ELSEWHERE: "wikipedia/v2022-long-world-war-ii.html",
    QUANTA: "web/quanta.html",
}


@contextmanager
def browsing(flags: Sequence[str] = (), pages: Mapping[str, bytes] | None = None) -> Iterator[Chromium]:
    """The server uses the index in SKIMLIGHT_HOME. `pages` are more to serve, by their addresses."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        running_server() as port,
        closing(Web()) as web,
    ):
        for url, name in SAVED.items():
            web.serve(url, (DATA / "pages" / name).read_bytes())
        for url, body in (pages or {}).items():
            web.serve(url, body)
        style = Path(__file__).with_name("saved_wikipedia.css").read_bytes()
        for host in ("en.wikipedia.org", "mirror.test"):
            web.serve(f"https://{host}/w/load.php", style, "text/css")
        extension = extension_without_secret(Path(folder, "extension"))
        with closing(Chromium(Path(folder), web.port, extension, flags)) as browser:
            browser.reset(port)
            yield browser

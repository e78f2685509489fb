"""Upgrade from an earlier release in real Chromium: python -m scripts.release.upgrade COMMIT

That commit's server builds an index, and its extension is used against today's server. Today's extension then
takes its place in the same folder and profile, and must find the options and the known term.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from scripts.harness.browser.chromium import Chromium
from scripts.harness.browser.server import COMMAND, environment, running_server
from scripts.harness.browser.steps import full_sidebar, open_card, words
from scripts.harness.browser.view import wait_for
from scripts.harness.browser.web import Web
from scripts.harness.support import ROOT
from scripts.release.browser import DATA, RUST, SAVED
from scripts.release.install import expect


def released(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "-C", ROOT, "archive", "-o", folder / "released.zip", commit], check=True)
    shutil.unpack_archive(folder / "released.zip", folder / "released")
    return folder / "released"


def use_the_old_extension(browser: Chromium, port: int) -> str:
    """Returns the term that it was told is known."""
    browser.reset(port)
    browser.configure(colour="blue")
    tab = browser.new_tab(RUST)
    mark = tab.wait_highlights()[1]
    expect(full_sidebar(browser).texts("#outline li"), "the old sidebar to show an outline")
    browser.close_views()
    tab = browser.new_tab(RUST)
    open_card(tab, next(other for other in tab.wait_highlights() if other["text"] == mark["text"]))
    tab.click(".know")
    wait_for(lambda: browser.stored().get("known"), "the term to be stored")
    return str(mark["text"])


def main(commit: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, closing(Web()) as web:
        folder = Path(name)
        old, home, articles = released(commit, folder), folder / "home", folder / "articles.jsonl"
        articles.write_text(json.dumps({"title": "Rust", "text": "Rust is a programming language."}), "utf-8")
        variables = environment(home) | {"PYTHONPATH": str(old / "server")}
        subprocess.run([*COMMAND, "kb", "build", articles], env=variables, check=True)
        web.serve(RUST, (DATA / "pages" / SAVED[RUST]).read_bytes())
        with running_server(home) as port:
            with closing(Chromium(folder, web.port, old / "extension")) as browser:
                known = use_the_old_extension(browser, port)
            shutil.rmtree(old / "extension")
            shutil.copytree(ROOT / "extension", old / "extension")
            with closing(Chromium(folder, web.port, old / "extension")) as browser:
                expect(known not in words(browser.new_tab(RUST).wait_highlights()), "it to stay hidden")
                popup = browser.open_popup()
                popup.type("Rust")
                popup.press("Enter")
                popup.see(".summary", "programming language")
                options = browser.open_own_page("options")
                options.wait("$('#blue').checked")
                options.see("#known li")
    print(f"ok  {commit}'s extension works with this server, and its index, options and {known!r} are kept")


if __name__ == "__main__":
    main(sys.argv[1])

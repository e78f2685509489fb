import json
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from scripts.harness.browser.chromium import Chromium
from scripts.harness.browser.firefox import Firefox
from scripts.harness.browser.steps import drop, full_sidebar
from scripts.harness.browser.texts import TIDES, VOLCANOES
from scripts.harness.support import ROOT
from tests.browser import pages
from tests.browser.pdf import pdf_of


def test_firefox_is_told_of_addresses_page_text_and_typed_terms():
    """Mozilla counts whatever leaves the browser, even for a program on the same computer."""
    manifest = json.loads((ROOT / "extension" / "manifest.json").read_text("utf-8"))
    declared = manifest["browser_specific_settings"]["gecko"]["data_collection_permissions"]
    assert sorted(declared["required"]) == ["browsingActivity", "searchTerms", "websiteContent"]


@pytest.mark.parametrize(
    ("store", "kind", "foreign_keys"),
    [
        ("chrome", Chromium, ["sidebar_action", "browser_specific_settings", '"scripts"']),
        ("firefox", Firefox, ["side_panel", "sidePanel", "service_worker"]),
    ],
)
def test_each_store_zip_has_only_its_own_keys_and_works(
    store, kind, foreign_keys, tmp_path, web, server_port
):
    subprocess.run([sys.executable, "-m", "scripts.package_extension", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob(f"*{store}*.zip"))) as archive:
        manifest = json.dumps(json.loads(archive.read("manifest.json")))
        archive.extractall(tmp_path / "unpacked")
    assert not [key for key in foreign_keys if key in manifest]

    with closing(kind(tmp_path, web.port, tmp_path / "unpacked")) as browser:
        browser.reset(server_port)
        view = browser.open_own_page("reading")
        view.see("#prompt")
        drop(view, "tides.pdf", pdf_of(TIDES, "Tides"))
        view.wait_highlights()
        browser.new_tab(web.serve("https://en.wikipedia.org/wiki/Tides", pages.wikipedia())).wait_highlights()
        sidebar = full_sidebar(browser)
        sidebar.see("#outline .chip")

        # Tested here, in a browser that is thrown away, because this permission cannot be cleanly withdrawn.
        browser.agree_to_permission("*://*/*")
        browser.new_tab(web.serve("https://site.test/page", pages.article(VOLCANOES)))
        sidebar.see("#prompt button", "every site")
        sidebar.click("#prompt button")
        sidebar.see("#outline h2", "Eruptions")

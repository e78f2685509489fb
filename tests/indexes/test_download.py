import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from scripts.harness.processes import until
from scripts.harness.support import free_port
from skimlight.errors import SkimlightError
from skimlight.indexes.download.connection import Patience
from skimlight.indexes.download.downloader import get_index
from skimlight.indexes.download.sources import fallback_for
from skimlight.knowledge.store import open_knowledge
from tests.indexes import dumps
from tests.indexes.dumps import litter

HALF = f"bytes={len(dumps.parquet()) // 2}-"
pytestmark = pytest.mark.usefixtures("pauses")


def get(name="simple", **patience):
    return get_index(name, lambda _: None, patience=Patience(**patience))


def fail(words, name="simple", **patience):
    with pytest.raises(SkimlightError, match=words):
        get(name, **patience)


def test_get_says_what_it_fetches_uses_it_and_offers_more(mirror, kb, home):
    result = kb("get")
    assert "Downloading Simple English Wikipedia (157 MB)" in result.stderr
    assert all(words in result.stdout for words in ("now in use: 2 articles", "top 50,000", "17.1 GB"))
    assert open_knowledge().article("Glacier").url == "https://simple.wikipedia.org/wiki/Glacier"
    assert mirror.requests[0][1]["User-Agent"].startswith("Skimlight/")
    assert litter(home) == []


def test_an_index_that_is_here_is_fetched_again_only_on_request(mirror, kb, home):
    for arguments, requests in ((), 1), ((), 1), (("--again",), 2):
        assert (kb("get", *arguments).exit_code, len(mirror.requests)) == (0, requests)
    assert len(list(home.glob("indexes/index-*"))) == 1


def test_offline_asks_nobody(mirror, kb):
    assert "Downloads are off" in kb("get", "--offline").stderr
    assert mirror.requests == []


@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_broken_or_stalled_download_resumes(mirror, fault):
    mirror.faults.append(fault)
    assert get(stall_seconds=1).articles == 2
    assert mirror.ranges()[:2] == [None, HALF]


def test_a_portal_neither_passes_for_the_file_nor_spoils_the_part_that_came(mirror):
    mirror.faults.extend(["cut", "portal"])
    fail("sign in", attempts=2)
    assert get().articles == 2
    assert mirror.ranges() == [None, HALF, None, HALF]  # the third is to the fallback


def test_a_server_that_ignores_ranges_starts_over(mirror):
    mirror.faults.extend(["cut", "no ranges"])
    assert (get().articles, len(mirror.requests)) == (2, 2)


def test_halves_of_two_editions_are_never_joined(mirror):
    mirror.files["/simple.xml.bz2"] = b"BZh" + bytes(100)
    mirror.faults.append("cut")
    fail("broke", "simple-xml", attempts=1)
    mirror.files["/simple.xml.bz2"] = dumps.packed_xml()
    assert get("simple-xml").articles == 2
    assert mirror.ranges() == [None, "bytes=51-"]


def test_a_file_that_may_change_starts_over_if_nothing_names_its_edition(mirror):
    mirror.files["/simple.xml.bz2"], mirror.sends_etags = dumps.packed_xml(), False
    mirror.faults.append("cut")
    assert (get("simple-xml").articles, mirror.ranges()) == (2, [None, None])


def test_retries_back_off_and_heed_retry_after(mirror, pauses):
    mirror.faults.extend([500, 429, 503, 502, 500])
    fail("HTTP 500")
    assert pauses == [1, 7, 4, 8]


def test_a_poor_line_that_keeps_gaining_is_not_given_up(mirror):
    mirror.faults.extend(["cut"] * 5)
    assert get(attempts=2).articles == 2


def test_no_network_is_explained(mirror, kb, monkeypatch):
    monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", f"http://127.0.0.1:{free_port()}/")
    monkeypatch.setenv("SKIMLIGHT_XML_URL", f"http://127.0.0.1:{free_port()}/")
    assert "127.0.0.1 cannot be reached. Check your connection" in kb("get").stderr


def test_a_wrong_checksum_is_refused(mirror, home):
    mirror.files["/simple.parquet"] = dumps.parquet({"Other": "It is another file."})
    fail("SHA-256")
    assert (open_knowledge().size, litter(home)) == (0, [])


def test_a_part_that_rotted_on_the_disk_is_fetched_afresh(mirror, home, kb):
    mirror.faults.append("cut")
    fail("broke", attempts=1)
    assert "Unfinished downloads" in kb("list").stdout
    (home / "downloads" / "simple.parquet").write_bytes(b"rot")
    assert get().articles == 2


def test_a_stopped_build_does_not_download_again(mirror):
    def stop_building(progress):
        if progress.state == "building":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        get_index("simple", stop_building)
    assert get().articles == 2
    assert mirror.ranges() == [None, f"bytes={len(dumps.parquet())}-"]


def test_the_xml_dump_stands_in_after_a_404(mirror, home):
    mirror.files = {"/simple.xml.bz2": dumps.packed_xml()}
    assert get().name == "simple"
    assert (open_knowledge().article("Ice river").title, litter(home)) == ("Glacier", [])


def test_a_mirror_never_falls_back_to_a_public_address(monkeypatch):
    monkeypatch.delenv("SKIMLIGHT_XML_URL", raising=False)
    monkeypatch.delenv("SKIMLIGHT_PARQUET_URL", raising=False)
    assert fallback_for("simple").format == "xml"
    monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", "http://127.0.0.1/a")
    assert fallback_for("simple") is None


def test_the_disk_is_checked_before_the_download(mirror, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=500e6))
    fail("500 MB is free")
    assert mirror.requests == []


def test_two_gets_at_once_download_once(mirror):
    mirror.faults.append("stall")
    reports = []
    with ThreadPoolExecutor() as pool:
        both = [pool.submit(get_index, "simple", reports.append) for _ in range(2)]
        until(lambda: any(progress.state == "waiting" for progress in reports))
        mirror.resume.set()
    assert (both[0].result(), len(mirror.requests)) == (both[1].result(), 1)


def test_kiwix_gives_its_newest_edition_from_the_first_mirror_that_has_it(mirror, tmp_path):
    def entry(flavour, date):
        link = f'<link type="application/x-zim" href="/{flavour}-{date}.meta4"/>'
        return f"<entry><flavour>{flavour}</flavour><updated>{date}</updated>{link}</entry>"

    content = dumps.zim(tmp_path / "a.zim", {"Atom": "<p>An atom is small.</p>"})
    entries = entry("nopic", "2026-06") + entry("nopic", "2026-09") + entry("maxi", "2026-10")
    metalink = (
        '<metalink xmlns="urn:ietf:params:xml:ns:metalink"><file>'
        f'<hash type="sha-256">{hashlib.sha256(content).hexdigest()}</hash>'
        f'<url priority="10">{mirror.url}/a.zim</url><url priority="2">{mirror.url}/gone.zim</url>'
        "</file></metalink>"
    )
    mirror.files = {
        "/catalog": f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'.encode(),
        "/nopic-2026-09.meta4": metalink.encode(),
        "/a.zim": content,
    }
    mirror.faults.append("portal")
    assert get("physics").articles == 1
    assert [path for path, _ in mirror.requests][1:] == [
        "/catalog?name=wikipedia_en_physics&count=-1",
        *("/nopic-2026-09.meta4", "/gone.zim", "/a.zim"),
    ]
    fail("does not list", "top-leads")

"""An index for each language, side by side."""

import hashlib
import json
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from scripts.harness.processes import serving, until
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import choose_index, pointer_path
from skimlight.indexes.download.sources import SOURCES, source_named, starter
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.live import with_live
from skimlight.knowledge.local import LocalIndex
from skimlight.knowledge.store import open_knowledge
from skimlight.knowledge.stored_provider import StoredKnowledge
from skimlight.languages.registry import NAMES, language_of
from skimlight.web.app import create_app
from tests.indexes import dumps
from tests.indexes.dumps import build, json_lines, litter

GERMAN = {
    "Gletscher": "Ein Gletscher ist eine Masse aus Eis, die langsam zu Tal fließt.",
    "Moräne": "Eine Moräne ist ein Wall aus Schutt, den die Gletscher zurücklassen.",
}
GERMAN_FILE = urlsplit(SOURCES["de"].url).path


def stored(code):
    return open_knowledge().for_language(language_of(code))


def titles(articles):
    return [article.title for article in articles]


def new_client():
    observer = SimpleNamespace(switched=lambda _: None)
    return create_app(StoredKnowledge(observer, None)).test_client()


def entry(status, code):
    return next(language for language in status["languages"] if language["code"] == code)


def test_each_language_has_its_own_index_in_use(tmp_path, home, kb):
    build(tmp_path, name="english")
    assert "`skimlight kb get de`" in stored("de").notices()[0].message
    for name in ("alt", "neu"):
        build(tmp_path, json_lines(GERMAN), name=name, language="de")
    assert (open_knowledge().describe()["name"], stored("de").describe()["name"]) == ("english", "neu")
    assert stored("de") is stored("de") and stored("de").for_language(language_of("en")) is open_knowledge()
    assert stored("de").article("Moräne").url == "https://de.wikipedia.org/wiki/Mor%C3%A4ne"
    assert [context.title for context in stored("de").contexts("Gletschern")] == ["Gletscher", "Moräne"]
    listed = json.loads(kb("list", "--json").stdout)["indexes"]
    assert [(i["language"], i["in_use"]) for i in listed] == [("de", True), ("de", False), ("en", True)]
    assert "in use for German" in kb("use", "alt").stdout
    assert '"neu" is in use for German' in kb("remove", "alt").stdout
    kb("remove", "english")
    assert (open_knowledge().size, stored("de").size, litter(home)) == (0, 2, [])


def test_replacing_an_index_by_one_of_another_language_leaves_no_pointer_behind(tmp_path):
    build(tmp_path)
    build(tmp_path, json_lines(GERMAN), language="de", replacing=True)
    assert [notice.code for notice in open_knowledge().notices()] == ["no-index"]


def test_a_pointer_to_another_languages_index_is_not_followed(tmp_path):
    build(tmp_path)
    pointer_path("de").write_bytes(pointer_path().read_bytes())
    assert [notice.code for notice in stored("de").notices()] == ["damaged-index", "no-index"]


def test_knowledge_that_a_caller_passes_leads_to_no_stored_index(tmp_path, index):
    build(tmp_path, json_lines(GERMAN), language="de")
    german = language_of("de")
    assert [
        (k.for_language(german).language, k.for_language(german).size) for k in (KnowledgeBase(), index)
    ] == [(german, 0)] * 2
    live = with_live(open_knowledge(), background=True)
    assert live.for_language(german) is live.for_language(german)
    assert live.for_language(german).local() is stored("de")


@pytest.mark.parametrize(("field", "named"), [("keying", "keys"), ("vectors", "vectors")])
def test_an_index_made_in_another_way_is_refused_with_the_cure(tmp_path, kb, field, named):
    build(tmp_path, json_lines(GERMAN), language="de")
    path = choose_index("de").index.folder / "index.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {field: "other-9"}))
    notice = stored("de").notices()[0]
    assert (stored("de").size, notice.code) == (0, "outdated-index")
    assert f'its {named} were made by "other-9"' in notice.message and "kb get de" in notice.message
    assert kb("use", "test").exit_code == 1
    with pytest.raises(SkimlightError, match="other-9"):
        LocalIndex(path.parent)


def test_a_dump_tells_its_language(tmp_path):
    pages = (dumps.page(title, text) for title, text in GERMAN.items())
    record = {"title": "Gletscher", "text": GERMAN["Gletscher"]}
    for content, language in (
        (dumps.xml(*pages, language="de"), "de"),
        (dumps.parquet(GERMAN, "de"), "de"),
        (dumps.zim(tmp_path / "z", {"Eis": f"<p>{record['text']}</p>"}, name="wikipedia_de_top"), "de"),
        (json.dumps(record | {"language": "de-CH"}).encode(), "de"),
        (dumps.parquet(wiki="sv"), "en"),
        (json_lines(GERMAN), "de"),
    ):
        assert build(tmp_path, content).language == language
    with pytest.raises(SkimlightError, match="dump-0 is in English, and dump-1 is in German"):
        build(tmp_path, dumps.parquet(), dumps.parquet(GERMAN, "de"))


@pytest.mark.parametrize(
    ("code", "text", "found", "absent"),
    [
        ("zh", "冰川是由積雪形成並能運動的冰體，也叫glacier。", ["积雪", "運動的冰體", "glacier"], "雪积"),
        ("ja", "氷河とは、ガスではなく、山から流れる巨大な氷の塊である。", ["ガス", "氷の塊"], "カス"),
        (
            "pl",
            "Lodowce górskie powstają ze śniegu i płyną dolinami.",
            ["dolina", "lodowców górskich"],
            "dolar",
        ),
        ("ru", "Ледни́к — это масса льда, которая движется по долинам.", ["ледника", "долина"], "лес"),
        ("es", "Un glaciar avanza unos metros cada año por los valles.", ["cada año", "valle"], "ano"),
    ],
)
def test_text_is_searched_as_its_language_needs(tmp_path, code, text, found, absent):
    build(tmp_path, json_lines({"X": text}), language=code)
    assert [titles(stored(code).containing(phrase, 3)) for phrase in found] == [["X"]] * len(found)
    assert stored(code).count(absent) == 0


def test_titles_that_differ_in_a_mark_are_different_articles(tmp_path):
    build(tmp_path, json_lines({"カス": "カスとは、液体をこした後に残る物のことである。"}), language="ja")
    assert stored("ja").article("ガス") is None
    assert titles(stored("ja").without("ガス").senses("カス")) == ["カス"]


def test_every_language_has_a_starter_of_at_most_300_mb_that_needs_no_extra(monkeypatch):
    assert [(starter(code).language, starter(code).format) for code in NAMES] == [
        (c, "parquet") for c in NAMES
    ]
    assert max(starter(code).size for code in NAMES) < 284 * 10**6
    monkeypatch.setenv("SKIMLIGHT_PARQUET_URL", "http://127.0.0.1:1/simple.parquet")
    assert source_named("de").url == SOURCES["de"].url
    assert SOURCES["ja-top-leads"].book == "wikipedia_ja_top"


@pytest.fixture
def large_file(mirror, monkeypatch):
    """Ten row groups, of which the source takes three and a half."""
    texts = {
        f"Berg {n}": f"Der Berg hat die Nummer {hashlib.sha512(bytes(n)).hexdigest()}." for n in range(2000)
    }
    mirror.files[GERMAN_FILE] = content = dumps.parquet(texts, "de", row_group_size=200)
    monkeypatch.setitem(SOURCES, "de", replace(SOURCES["de"], size=len(content) * 35 // 100))
    return content


def test_get_takes_only_the_first_row_groups(mirror, large_file, kb, home):
    assert '"de" is now in use for German: 600 articles' in kb("get", "de").stdout
    spans = [[int(end) for end in asked[6:].split("-")] for asked in mirror.ranges()]
    assert sum(last - first for first, last in spans) < 0.4 * len(large_file)
    assert (stored("de").article("Berg 599").title, open_knowledge().size, litter(home)) == (
        "Berg 599",
        0,
        [],
    )


def test_get_spares_an_index_of_that_name_in_another_language(mirror, large_file, kb, tmp_path):
    dumps.build(tmp_path, name="de")
    assert '"de-wikipedia" is now in use for German' in kb("get", "de").stdout
    mirror.requests.clear()
    assert '"de-wikipedia" is now in use for German' in kb("get", "de").stdout
    assert (open_knowledge().describe()["name"], open_knowledge().size, mirror.requests) == ("de", 2, [])


@pytest.mark.parametrize("sends_etags", [True, False])
def test_an_excerpt_carries_on_where_it_stopped(mirror, large_file, kb, pauses, sends_etags):
    mirror.sends_etags = sends_etags
    mirror.faults.extend(["portal", None, None, None, "cut"])
    assert "600 articles" in kb("get", "de").stdout
    assert mirror.ranges()[-1] == f"bytes={SOURCES['de'].size // 2}-{SOURCES['de'].size - 1}"


def test_an_excerpt_outlives_a_build_that_was_stopped(mirror, large_file, kb, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("skimlight.indexes.builder.write_index", lambda *_: 1 / 0)
        assert kb("get", "de").exit_code
    mirror.requests.clear()
    assert "600 articles" in kb("get", "de").stdout
    assert f"bytes=0-{SOURCES['de'].size - 1}" not in mirror.ranges()


def test_a_server_that_sends_no_ranges_is_not_asked_for_the_whole_file(mirror, large_file, kb):
    mirror.faults.append("no ranges")
    assert "will not send part of a file" in kb("get", "de").stderr
    assert len(mirror.requests) == 1


def test_damage_inside_an_excerpt_is_not_taken_for_its_end(mirror, large_file, kb, home):
    middle = len(large_file) // 6
    mirror.files[GERMAN_FILE] = large_file[:middle] + b"\xff" * 20_000 + large_file[middle + 20_000 :]
    assert "damaged" in kb("get", "de").stderr
    assert (stored("de").size, litter(home)) == (0, [])


def test_the_server_gets_a_language_only_when_asked(mirror, tmp_path):
    def german():
        return entry(server.ask("status"), "de")

    build(tmp_path)
    with serving(tmp_path) as server:
        server.ask("terms", {"paragraphs": list(GERMAN.values())})
        offer = {"code": "de", "name": "German", "articles": 0, "download_bytes": 280 * 10**6}
        assert (german(), mirror.requests) == (offer | {"wiki": "German Wikipedia", "download": None}, [])
        assert server.ask("indexes", {"language": "de"})["download"]["state"] == "downloading"
        until(lambda: german()["download"]["state"] == "failed")
        assert "HTTP 404" in german()["download"]["message"]
        mirror.files[GERMAN_FILE] = dumps.parquet(GERMAN, "de")
        mirror.requests.clear()
        until(lambda: server.ask("indexes", {"language": "de"})["articles"])
        assert (german()["articles"], german()["download"], len(mirror.requests)) == (2, None, 4)
        assert server.ask("status")["knowledge"]["name"] == "test"


@pytest.mark.parametrize("body", [{}, {"language": "top"}, {"language": "../de"}, {"language": 1}])
def test_only_a_catalogued_language_can_be_asked_for(mirror, body):
    assert new_client().post("/v1/indexes", json=body).status_code == 400
    assert mirror.requests == []


def test_web_pages_cannot_start_a_download(mirror):
    client, body = new_client(), {"language": "de"}
    assert client.post("/v1/indexes", json=body, headers={"Origin": "https://example.org"}).status_code == 403
    assert client.post("/v1/indexes", data=json.dumps(body), content_type="text/plain").status_code == 415
    assert entry(client.get("/v1/status").json, "de")["download"] is None


def test_an_offline_server_says_why_it_gets_nothing():
    download = new_client().post("/v1/indexes", json={"language": "de"}).json["download"]
    assert (download["state"], "Downloads are off" in download["message"]) == ("failed", True)

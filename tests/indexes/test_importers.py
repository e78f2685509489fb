import bz2
import gzip
import json
import lzma
import tracemalloc
from contextlib import closing

import pytest

from skimlight.document import Section
from skimlight.errors import SkimlightError
from skimlight.indexes.dumps import formats
from skimlight.indexes.dumps.formats import open_dump
from skimlight.indexes.dumps.plain_text import sections_of_text
from skimlight.indexes.dumps.redirects import Redirects
from skimlight.indexes.dumps.wikitext import sections_of_wikitext
from skimlight.knowledge.store import open_knowledge
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.registry import language_of
from skimlight.languages.wikis import wiki_style
from tests.indexes.dumps import TEXTS, build, json_lines, litter, packed_xml, page, parquet, xml, zim

LINES = json_lines()


def read(folder, content):
    (folder / "dump").write_bytes(content)
    return list(open_dump(folder / "dump", "dump").articles())


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        gzip.compress(LINES),
        lzma.compress(LINES),
        bz2.compress(LINES[:30]) + bz2.compress(LINES[30:]),
        b"\xef\xbb\xbf" + LINES.replace(b"\n", b"\r\n\r\n"),
        LINES.decode().encode("utf-16"),
        parquet(),
        packed_xml(),
        bz2.decompress(packed_xml()),
    ],
    ids=["jsonl", "gzip", "xz", "two streams", "windows", "utf-16", "parquet", "xml.bz2", "xml"],
)
def test_every_format_is_known_by_its_content_and_gives_the_same_text(tmp_path, content):
    assert {a.title: a.paragraphs for a in read(tmp_path, content)} == {t: [x] for t, x in TEXTS.items()}


def test_bare_lines_become_headings_and_appendices_and_categories_go():
    text = (
        "Firn (; ) is old snow.\n\nHow it forms \nSnow is pressed.\nIt loses air.\n\n"
        "Kinds\n Wet firn\n Dry firn\n\n"
        "Where is it?\n\nIt lies high up.\n\n"
        "References\nA long book about snow, by someone, in 1990.\n\nSnow\nIce"
    )
    assert sections_of_text(text, "Firn", ENGLISH.wiki) == (
        Section(("Firn is old snow.",), "", 1),
        Section(("Snow is pressed.", "It loses air."), "How it forms"),
        Section(("It lies high up.",), "Where is it?"),
    )


def test_wikitext_keeps_only_what_a_reader_sees_as_prose():
    wikitext = """{{Infobox ice|name=''Firn}}[[File:Firn.jpg|thumb|A field of [[snow]] in the high Alps.]]
'''Firn''' ({{IPA|x}}) is [[snow|old snow]]<ref name=a/> that
lies {{convert|10|to|20|m|ft}} deep&nbsp;on [[glacier]]s.<ref>{{cite book|title=Snow}}</ref><!-- Check. -->
== Physics ==
=== ''Density'' ===
It grows as <math>x^2</math> does, says [https://example.org a survey].<ref>See <i>Snow</i>.</ref>
{| class="wikitable"
| A cell that holds a whole long sentence about snow.
|}
* Short item
* This item is a whole sentence.
And this line follows it.
== Notes ==
=== Books ===
A long book about snow, by someone, in 1990.
[[Category:Snow]] [[de:Firn]]"""
    density = (
        "It grows as … does, says a survey.",
        "This item is a whole sentence.",
        "And this line follows it.",
    )
    assert sections_of_wikitext(wikitext, ENGLISH.wiki) == (
        Section(("Firn is old snow that lies 10 to 20 m deep on glaciers.",), "", 1),
        Section((), "Physics"),
        Section(density, "Density", 3),
    )


def test_redirects_become_aliases_across_files_chains_and_loops(tmp_path):
    articles = xml(page("Glacier", TEXTS["Glacier"]), page("Talk:Glacier", "We talk of ice.", namespace=1))
    redirects = xml(
        page("Ice river", redirect="Glacier"),
        page("River of ice", "#REDIRECT [[ice_river#Flow]]"),
        page("Ice (disambiguation)", redirect="Glacier"),
        page("Loop", redirect="Loop"),
    )
    assert build(tmp_path, articles, redirects).articles == 1
    assert open_knowledge().article("River of ice").aliases == ("Ice river", "River of ice")


def test_memory_does_not_grow_with_pages_or_redirects(tmp_path):
    def peak(count):
        path = tmp_path / f"{count}.xml"
        path.write_bytes(xml(*(page(f"Name {n}", redirect=f"Target {n}") for n in range(count))))
        dump = open_dump(path, "dump")
        with closing(Redirects(tmp_path / f"{count}.sqlite")) as redirects:
            tracemalloc.start()
            redirects.add(dump.redirects(), ENGLISH.wiki.disambiguation_suffix)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert redirects.leading_to("Target 7") == ["Name 7"]
        return most

    assert peak(3000) < 1.5 * peak(500)


def test_disambiguation_pages_do_not_pose_as_articles(tmp_path):
    marked = xml(page("Bank", "A bank is one of these things.\n{{Disambig}}"))
    plain = {
        "Mercury": "Mercury may refer to:\n Mercury, the planet that is closest to the Sun.",
        "Seal": "Seal can mean different things:\n An animal that lives in the sea.",
        "Ice (disambiguation)": "Ice is frozen water, and other things too.",
        "Tact": "Tact can mean many things to a child. It is care in speaking.",
    }
    reports = []
    assert build(tmp_path, marked, parquet(plain), report=reports.append).articles == 1
    assert open_knowledge().article("Tact")
    assert "left out: 4" in reports[-1].message


@pytest.mark.parametrize(
    ("content", "url"),
    [
        (xml(page("AC/DC & co?", "It is a band.")), "https://simple.wikipedia.org/wiki/AC/DC_%26_co%3F"),
        (
            xml(page("A b", "It is so."), base="http://w.test/index.php?title=Home"),
            "http://w.test/index.php?title=A_b",
        ),
        (xml(page("A", "It is so."), base="javascript:x"), "https://en.wikipedia.org/wiki/A"),
        (parquet(), "https://simple.wikipedia.org/wiki/Glacier"),
        (b'{"title": "A", "source": "simplewiki", "paragraphs": []}', "https://simple.wikipedia.org/wiki/A"),
    ],
    ids=["xml", "other wiki", "no web address", "parquet", "jsonl"],
)
def test_links_lead_to_the_wiki_that_the_text_came_from(tmp_path, content, url):
    assert read(tmp_path, content)[0].url == url


def test_zim_gives_sections_redirects_and_links(tmp_path):
    pages = {
        "Glacier": "<div class='hatnote'><p>For the park, see elsewhere.</p></div>"
        "<table><td><p>It is a box.</table>"
        "<p>A glacier is <b>ice</b>.<sup class='reference'>[1]</sup></p><h2>Flow</h2><p>It creeps down.</p>",
        "Creep": '<meta http-equiv="refresh" content="0;URL=\'./Glacier#Flow\'"><p>Go to this page.</p>',
        "Ice": "<p>Ice is many things.</p><div id='x'></div><div id=\"disambigbox\"></div>",
    }
    assert build(tmp_path, zim(tmp_path / "a.zim", pages, [("Ice river", "Glacier")])).articles == 1
    article = open_knowledge().article("Glacier")
    assert article.sections == (Section(("A glacier is ice.",), "", 1), Section(("It creeps down.",), "Flow"))
    assert (article.url, article.aliases) == (
        "https://simple.wikipedia.org/wiki/Glacier",
        ("Creep", "Ice river"),
    )


@pytest.mark.parametrize(("content", "extra"), [(b"ZIM\x04", "zim"), (xml(), "xml")], ids=["zim", "xml"])
def test_a_missing_library_says_what_to_install(tmp_path, monkeypatch, content, extra):
    monkeypatch.setattr(formats, "find_spec", lambda _: None)
    with pytest.raises(SkimlightError, match=rf"skimlight\[{extra}\]"):
        build(tmp_path, content)


def line(**record):
    return LINES + json.dumps(record).encode()


BAD_INPUT = {
    "cut line": (LINES[:-9], "line 2: This is not valid JSON"),
    "no title": (line(text="It is so."), "line 3: An article needs a title"),
    "script link": (line(title="A", text="It is so.", url="javascript:x"), "line 3: url must"),
    "aliases": (line(title="A", text="It is so.", aliases="B"), "line 3: aliases must"),
    "latin-1": (LINES + b'{"title": "Caf\xe9"}', "line 3: This is not UTF-8"),
    "cut xz": (lzma.compress(LINES)[:-20], "damaged or incomplete"),
    "cut bz2": (packed_xml()[:-20], "damaged or incomplete"),
    "cut xml": (xml(page("A", "It is so."))[:-20], "damaged or incomplete"),
    "cut parquet": (parquet()[:-20], "damaged or incomplete"),
    "cut zim": (b"ZIM\x04" + bytes(200), "damaged or incomplete"),
    "web page": (b"<!DOCTYPE html><p>Sign in", "not a dump"),
    "empty": (b"", "no articles"),
}


@pytest.mark.parametrize(("content", "words"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_is_explained_and_changes_nothing(tmp_path, home, content, words):
    build(tmp_path)
    before = open_knowledge()
    with pytest.raises(SkimlightError, match=words):
        build(tmp_path, content)
    assert open_knowledge() is before
    assert litter(home) == []


def test_real_dumps(shared_data):
    folder = shared_data / "wikipedia" / "dumps"
    tables, kiwix = (
        open_dump(folder / n, n) for n in ("enwiki-table-markup.xml.bz2", "wikipedia_en_ray_charles.zim")
    )
    articles = {article.title: article for dump in (tables, kiwix) for article in dump.articles()}
    assert articles["Brahui language"].paragraphs[0].startswith("Brahui is a Dravidian language")
    assert articles["Hit the Road Jack"].url == "https://en.wikipedia.org/wiki/Hit_the_Road_Jack"
    assert ("Ray C. Robinson", "Ray Charles") in kiwix.redirects()
    text = " ".join(paragraph for article in articles.values() for paragraph in article.paragraphs)
    assert [mark for mark in ("{{", "[[", "||", "<ref", "''", "issued from") if mark in text] == []


@pytest.mark.parametrize(
    ("code", "wikitext", "paragraph"),
    [
        (
            "de",
            "[[Datei:Eis.pdf|mini|Ein [[Berg]] im Winter]]\nFirn ist {{formatnum:2}} Jahre alter Schnee."
            "[[Kategorie:Eis]]\n== Siehe auch ==\nDer Gletscher steht woanders.",
            "Firn ist 2 Jahre alter Schnee.",
        ),
        (
            "fr",
            "Le névé mesure {{unité|3|km}} au {{XIXe siècle}}.[[Dosiero:a.JPG|vignette]]\n"
            "== Notes et références ==\nUne note sur le névé.",
            "Le névé mesure 3 km au XIXe siècle.",
        ),
        (
            "ja",
            "[[ファイル:a.pdf|thumb|山]]'''氷河'''（{{IPA|x}}）は流れる氷である。{{要曖昧さ回避|date=1}}\n"
            "== 脚注・出典 ==\nこれは氷河についての注である。",
            "氷河は流れる氷である。",
        ),
        (
            "zh",
            "-{H|zh-cn:甲;zh-tw:乙}--{zh-cn:激光; zh-tw:雷射}-是一种-{光}-。\n"
            "== 參考文獻 ==\n这是一本关于激光的书。",
            "激光是一种光。",
        ),
    ],
)
def test_wikitext_of_other_wikis(code, wikitext, paragraph):
    assert sections_of_wikitext(wikitext, wiki_style(code)) == (Section((paragraph,), "", 1),)


def test_plain_text_without_spaces_keeps_its_prose_and_headings():
    text = "冰川是流动的冰体。\n\n形成\n积雪被压实以后成为冰。\n 粒雪\n\n"
    text += "参见\n这是另一个条目的名字。\n\n地貌\n水体"
    assert sections_of_text(text, "冰川", wiki_style("zh")) == (
        Section(("冰川是流动的冰体。",), "", 1),
        Section(("积雪被压实以后成为冰。",), "形成", 2),
    )


@pytest.mark.parametrize(
    ("code", "listing", "defining"),
    [
        ("de", "Bank steht für:", "Als Bank wird ein Möbel bezeichnet. Es ist lang."),
        ("fr", "Mercure peut désigner :", "Mercure peut désigner une planète, qui est petite."),
        ("es", "Mercurio puede referirse a:", "Mercurio es un planeta."),
        ("pt", "Mercúrio pode referir-se a:", "O mercúrio pode ser tóxico."),
        ("it", "Mercurio può riferirsi a:", "Mercurio è un pianeta."),
        ("nl", "Bank kan verwijzen naar:", "Een bank is een meubel."),
        ("pl", "Zamek może oznaczać:", "Zamek – budowla obronna."),
        ("ru", "Ключ может означать:", "Ключ — это инструмент."),
        ("zh", "水星可以指：", "水星可以指示方向，是一颗行星。"),
        ("ja", "水星は、次のいずれかを指す：", "水星は、太陽系の惑星である。"),
    ],
)
def test_disambiguation_pages_of_other_wikis_are_left_out(tmp_path, code, listing, defining):
    texts = {"A": listing, "B": defining, f"C {wiki_style(code).disambiguation_suffix}": defining}
    assert build(tmp_path, json_lines(texts), language=code).articles == 1
    assert open_knowledge(language_of(code)).article("B")


def test_a_redirect_written_in_the_wikis_own_words_becomes_an_alias(tmp_path):
    pages = page("Ferner", "#WEITERLEITUNG [[Gletscher]]"), page("Gletscher", "Er ist aus Eis.")
    build(tmp_path, xml(*pages, language="de"))
    assert open_knowledge(language_of("de")).article("Ferner").title == "Gletscher"


def test_a_parquet_file_with_a_damaged_footer_is_explained(tmp_path):
    with pytest.raises(SkimlightError, match="its footer cannot be read"):
        build(tmp_path, parquet()[:-300] + bytes(292) + parquet()[-8:])

import shutil

import pytest
from playwright.sync_api import sync_playwright

from scripts.harness.support import missing
from tests.browser.reader.pages import NEAP, NOISE, SPRING, TIDES, article, wiki
from tests.browser.reader.reader import Reader, paragraphs_of, section_tree
from tests.readers.pages import PAGES, expected_lines, lines_of


@pytest.fixture(scope="module")
def reader():
    chromium = shutil.which("chromium") or missing("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        yield Reader(browser.new_page())
        browser.close()


@pytest.mark.parametrize("saved", PAGES, ids=lambda saved: saved.stem)
def test_reads_as_the_server_does(reader, saved):
    assert lines_of(reader.read(saved.read_text("utf-8"))) == expected_lines(saved)


def test_the_outline_has_a_row_for_a_table_and_none_for_thanks(reader):
    table = "<h2>Ports</h2><h3>Ranges</h3><table><tr><td>Dover<td>6.7</table>"
    reader.read(article(f"{table}<h2>Spring</h2><p>{SPRING}<h2>Acknowledgements</h2>"))
    assert reader.run("""async () => {
        const { outlineOf } = await import(location.origin + '/sidebar/outline.js');
        return outlineOf({ document: readPage(document), sections: [] }).map((row) => row.heading);
    }""") == ["Introduction", "Ports", "Ranges", "Spring"]


LEFT_OUT = {
    "menu": f"<nav><p>{NOISE}</p></nav>",
    "advert": f'<div class="inlineAdvert"><p>{NOISE}</p></div>',
    "caption": f"<figure><img alt=''><figcaption>{NOISE}</figcaption></figure>",
    "references": f'<ol class="references"><li>{NOISE}</ol>',
    "links": '<h2>More:</h2><ul><li><a href="/a">Why the sea is salty</a><li><a href="/b">Waves</a></ul>',
    "teaser": f'<div><h3><a href="/a">Why the sea is salty, and how we know</a></h3><p>{NOISE}</p></div>',
    "figures": "<table><tr><th>Port<th>Range<tr><td>Dover<td>6.7</table>",
    "code": f"<pre><code>// {NOISE}</code></pre>",
    "bare code": "<pre>for (i = 0; i &lt; n; i++) {\n  height[i] = tide(i);\n}</pre>",
    "display none": f"<style>.x {{display: none}}</style><p class=x>{NOISE}</p>",
    "invisible": f'<p style="visibility: hidden">{NOISE}</p>',
    "off screen": f'<p style="position: absolute; left: -9999px">{NOISE}</p>',
    "clipped": f'<p style="position: absolute; clip: rect(0 0 0 0)">{NOISE}</p>',
    "folded": f"<details><p>{NOISE}</p></details>",
    "fields": f"<textarea>{NOISE}</textarea><select><option>{NOISE}</select><button>{NOISE}</button>",
    "editor": f"<div contenteditable><p>{NOISE}</p></div>",
    "our own card": f"<skimlight-card><template shadowrootmode=open>{NOISE}</template></skimlight-card>",
    "text box": f'<div role="textbox">{NOISE}</div>',
}


@pytest.mark.parametrize("name", LEFT_OUT)
def test_leaves_out(reader, name):
    page = reader.read(article(LEFT_OUT[name]))
    assert page["sections"] == [{"heading": "", "level": 1, "paragraphs": [TIDES, NEAP]}]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("  tidal \n\t force&nbsp;acts ", "tidal force acts"),
        ("<b>ti</b>dal <a href='/f'>for<i>ce</i></a> acts", "tidal force acts"),
        ("gravi&shy;tation\u200bal pull", "gravitational pull"),
        ("🌊 tidal 𝒳 force", "🌊 tidal 𝒳 force"),
        ("force<sup><a href='#n'>12</a></sup> acts", "force acts"),
        ("force <a href='#n'>[3]</a>. It acts", "force. It acts"),
        ("force [<a href='#a'>3</a>, <a href='#b'>4</a>] acts", "force acts"),
        ("10<sup>3</sup> in [0, 1] by <code>f()</code>", "10³ in [0, 1] by f()"),
        ("mass <math><mn>2</mn></math> and density", "mass 2 and density"),
        ("mass<span class='katex'><span>m</span></span>, then", "mass …, then"),
        ("mass <mjx-container>m</mjx-container> <img class='latex'> density", "mass … density"),
        ("<ruby>潮<rt>しお</rt></ruby> rises", "潮 rises"),
        ("the <button>tidal force</button> acts", "the tidal force acts"),
        ("tidal<br>force", "tidal force"),
        ("<span style='float: left'>T</span>idal force", "Tidal force"),
    ],
)
def test_text_is_clean_and_maps_back(reader, html, text):
    assert reader.paragraphs(article(f"<p>{html}</p>")) == [TIDES, text, NEAP]
    assert reader.misplaced_words() == []


@pytest.mark.parametrize(
    "body",
    [
        f"<div>{TIDES}<br><br>{SPRING}<br>{NEAP}</div>",
        f"<div><div>{TIDES}</div><div><span>{SPRING}</span></div><div>{NEAP}</div></div>",
        f"<table><tr><td><a href='/'>Home</a><td><font>{TIDES}<p>{SPRING}<p>{NEAP}</font></table>",
        f"<div style='white-space: pre-wrap'>{TIDES}\n{SPRING}\n\n{NEAP}</div>",
        "<h1>Tides</h1><pre>{}\n\n{}\n\n{}</pre>".format(TIDES.replace(" Moon", "\n  Moon"), SPRING, NEAP),
        f"<div class='sidebar-layout'><p>{TIDES}<p>{SPRING}<p>{NEAP}</div><footer>{NOISE}</footer>",
        f"<div aria-hidden=true><p>{TIDES}<p>{SPRING}<p>{NEAP}</div><div role=dialog>{NOISE}</div>",
        f"<body style='visibility: hidden'><p>{TIDES}<p>{SPRING}<p>{NEAP}",
        "".join(f"<div class=comment><div><p>{text}</div></div>" for text in (TIDES, SPRING, NEAP)),
    ],
    ids=["br", "div", "table", "pre-wrap", "pre", "misnamed", "behind a dialog", "veiled", "discussion"],
)
def test_reads_layout(reader, body):
    assert reader.paragraphs(body) == [TIDES, SPRING, NEAP]
    assert reader.misplaced_words() == []


def test_a_short_article_beats_its_long_comments(reader):
    comments = f"<li class=comment><p>{NOISE} {NOISE}</p><p>{NOISE}</p>" * 30
    assert reader.paragraphs(f"<h1>Tides</h1>{article('')}<ol id=comments>{comments}</ol>") == [TIDES, NEAP]


def test_reads_every_story_of_a_feed(reader):
    stories = "".join(f"<article><h2>Day {day}</h2><p>{TIDES}<p>{NEAP}</article>" for day in range(12))
    assert section_tree(reader.read(stories)) == [(1, "", 0), *((2, f"Day {day}", 2) for day in range(12))]


def test_one_long_section_does_not_hide_the_others(reader):
    long = f"<div><h2>Spring</h2><div class=body>{f'<p>{SPRING}' * 40}</div></div>"
    page = reader.read(f"<h1>Tides</h1><div><p>{TIDES}</p>{long}<div><h2>Neap</h2><p>{NEAP}</div></div>")
    assert section_tree(page) == [(1, "", 1), (2, "Spring", 40), (2, "Neap", 1)]


def test_reads_a_paper(reader):
    page = reader.read(f"""<article><h1>Tidal nets</h1><div><h6>Abstract</h6><p>{TIDES}</p></div>
        <section><h2><span>1 </span>Related work</h2><p>{SPRING}<cite class="ltx_cite">(Airy, 1845)</cite></p>
        <table class="ltx_equation"><tr><td><math><mi>h</mi></math><td>(1)</table><p>{NEAP}</p></section>
        <section class="ltx_bibliography"><h2>References</h2><ul><li>{NOISE}</ul></section></article>""")
    assert page["sections"][1:] == [
        {"heading": "Abstract", "level": 2, "kind": "abstract", "paragraphs": [TIDES]},
        {"heading": "1 Related work", "level": 2, "paragraphs": [SPRING, NEAP]},
    ]


def test_reads_a_poem(reader):
    lines = ["The tide goes out", "The gulls come down", "The boats lie over"] * 3
    assert reader.paragraphs(f"<div>{'<br>'.join(lines)}</div><footer>{NOISE}</footer>") == lines


def test_reads_a_plain_text_file(reader):
    page = reader.read(f"1. Tides\n\n{TIDES}\n\n1.1. Neap tides\n\n{NEAP}\n", "text/plain")
    assert section_tree(page) == [(1, "", 0), (2, "1. Tides", 1), (3, "1.1. Neap tides", 1)]


@pytest.mark.parametrize(
    "body", ["", "<img alt=''>", f"<body contenteditable><p>{NOISE}", "<frameset></frameset>"]
)
def test_a_page_with_nothing_to_read_has_an_empty_lead(reader, body):
    assert section_tree(reader.read(body)) == [(1, "", 0)]


def test_title_language_and_outline(reader):
    page = reader.read(f"""<html lang="en_GB"><title>How tides work | Sea News</title><h1>Sea News</h1>
        <main><h6>Science</h6><h2>How tides work</h2><p>{TIDES}</p>
        <section id="social-effects"><h3>Social effects <a href="#social-effects">¶</a></h3><p>{SPRING}</p>
        <div role="heading" aria-level="4"><a href="#neap">Neap</a></div><p>{NEAP}</p></section>
        <h3>Nothing here</h3></main>""")
    assert (page["title"], page["language"]) == ("How tides work", "en-GB")
    assert section_tree(page) == [(1, "", 1), (2, "Social effects", 1), (3, "Neap", 1)]
    assert reader.run("readPage(document).source.headings.map((h) => h?.localName ?? null)") == [
        None,
        "h3",
        "div",
    ]
    assert set(page) == {"title", "language", "sections", "emphasis"}


def test_bold_lines_are_headings_where_there_are_no_others(reader):
    page = reader.read(f"<div>{TIDES}<br><b>Spring</b><br>{SPRING}<br><b>Neap</b><br>{NEAP}</div>")
    assert section_tree(page) == [(1, "", 1), (2, "Spring", 1), (2, "Neap", 1)]
    assert reader.run("readPage(document).source.headings[2].textContent") == "Neap"


def test_reads_open_shadow_roots_in_the_order_shown(reader):
    shadow = f"<template shadowrootmode=open><p>{SPRING}</p><slot name=last></slot></template>"
    body = f"<p>{TIDES}</p><tide-card>{shadow}<p slot=last>{NEAP}</p><p>{NOISE}</p></tide-card>"
    assert reader.paragraphs(body) == [TIDES, SPRING, NEAP]
    assert reader.misplaced_words() == []
    assert reader.run("readPage(document).source.shadowRoots.map((root) => root.host.localName)") == [
        "tide-card"
    ]


def test_form_fields_named_like_properties_do_no_harm(reader):
    fields = "".join(f"<input name={name}>" for name in ("matches", "getAttribute", "firstChild"))
    assert reader.paragraphs(article(f"<form>{fields}</form>")) == [TIDES, NEAP]


@pytest.mark.parametrize("markup", ["headline", "wrapped", "bare", "mobile", "parsoid"])
def test_reads_wiki_markup(reader, markup):
    lead = f"""<div class="hatnote">{NOISE}</div><table class="infobox"><tr><td>{NOISE}</table>
        <p>{TIDES}<sup class="reference"><a href="#n">[note 1]</a></sup></p>"""
    sections = [
        ("Kinds", f"<p>{SPRING}</p><h3>Neap</h3><p>{NEAP}</p>"),
        ("Siehe auch", '<ul><li><a href="/wiki/Wave">Wave</a></ul>'),
        ("Belege", f'<ol class="references"><li>{NOISE}</ol>'),
        ("Weblinks", f'<ul><li><a class="external" href="/x">Tables</a> {NOISE}</ul>'),
    ]
    page = reader.read(wiki(markup, sections, lead))
    assert (page["title"], page["language"]) == ("Tide", "en")
    assert paragraphs_of(page) == [TIDES, SPRING, NEAP]
    assert [heading for _, heading, _ in section_tree(page)] == [
        "",
        "Kinds",
        "Neap",
        "Siehe auch",
        "Belege",
        "Weblinks",
    ]


def test_a_wiki_list_that_says_something_is_not_an_appendix(reader):
    entries = f'<ul><li><a href="/wiki/S">Spring</a>: {SPRING}</ul><table><tr><td>1<td>{NEAP}</table>'
    assert reader.paragraphs(wiki("wrapped", [("Kinds", entries)])) == [TIDES, f"Spring: {SPRING}", NEAP]


def test_wiki_outlines_match_the_saved_tables_of_contents(reader, shared_data):
    saved = sorted((shared_data / "pages" / "wikipedia").glob("legacy-m*.html"))
    assert saved
    saved += [shared_data / "pages" / "wikipedia" / "v2022-rust.html"]
    for path in saved:
        page = reader.read(path.read_text(encoding="utf-8"))
        contents = reader.run(r"""[...document.querySelectorAll('.toctext, .vector-toc-text:has(span)')]
            .map((entry) => (entry.querySelector('.vector-toc-numb + span') ?? entry).textContent.trim())""")
        assert [section["heading"] for section in page["sections"][1:]] == contents
        assert page["sections"][-1]["paragraphs"] == []
        # A formula's letters stand in no text node.
        assert [word for word, shown in reader.misplaced_words() if shown or "math" not in path.name] == []


@pytest.mark.parametrize(
    "change", ["b.remove()", "b.firstChild.data = 'new'", "b.parentNode.innerHTML += ''"]
)
def test_a_range_is_null_once_its_text_has_changed(reader, change):
    reader.read(article("<p>The <b>tidal</b> force acts.</p>"))
    assert reader.run(f"""() => {{
        const map = readPage(document).source.paragraphs[0][1];
        const before = rangeOf(map, 2, 15).toString();
        const b = document.querySelector('b');
        {change};
        return [before, rangeOf(map, 2, 15)];
    }}""") == ["e tidal force", None]


def test_slices_give_the_same_page_without_timers_and_change_nothing(reader):
    page = reader.read(article(f"<h2>Spring</h2><p>{SPRING}</p>" * 2000))
    sliced, changes, turns = reader.run("""async () => {
        // A background tab holds all of these back.
        window.setTimeout = window.requestAnimationFrame = window.requestIdleCallback = () => 0;
        let changes = 0, turns = 0;
        new MutationObserver(() => changes++)
            .observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => port2.postMessage(turns++);
        port2.postMessage(0);
        const page = await readPageInSlices(document, new AbortController().signal);
        port1.close();
        return [JSON.parse(JSON.stringify(page)), changes, turns];
    }""")
    assert (sliced, changes) == (page, 0)
    assert turns > 2


def test_slices_stop_when_aborted_and_survive_a_page_that_changes(reader):
    reader.read(article(f"<p>{SPRING}</p>" * 5000))
    assert reader.run("""async () => {
        const controller = new AbortController();
        const aborted = readPageInSlices(document, controller.signal).catch((error) => error.name);
        const disturbed = readPageInSlices(document);
        await new Promise((resolve) => setTimeout(resolve, 5));
        controller.abort();
        document.body.replaceChildren();
        return [await aborted, (await disturbed).sections.length];
    }""") == ["AbortError", 1]


def emphasised(page):
    def text(section, paragraph, start, end, kind):
        units = page["sections"][section]["paragraphs"][paragraph].encode("utf-16-le")
        return kind, units[2 * start : 2 * end].decode("utf-16-le")

    return {text(**mark) for mark in page["emphasis"]}


def test_emphasis_is_collected_but_not_from_a_paragraph_that_is_all_in_one_style(reader):
    page = reader.read(
        article("""
        <p>🌊 The <dfn>tidal bore</dfn> runs up<sup><a href="#n">1</a></sup> <b> the <i>Severn</i></b> at each
          <a href="/s">spring  tide</a>, well ahead of
          <span style="font-weight: 700">slack water</span> there.</p>
        <p><em>Readers wrote in to say that they had seen this happen.</em></p>
        <p style="font-weight: bold">Never walk on <span>the sands</span> when the water is coming in.</p>
        <dl><dt>Ebb</dt><dd>The time during which the level of the water,
          <math><mi>h</mi></math>, is falling.</dd></dl>""")
    )
    assert emphasised(page) == {
        ("definition", "tidal bore"),
        ("italic", "tidal bore"),
        ("bold", "the Severn"),
        ("italic", "Severn"),
        ("link", "spring tide"),
        ("bold", "slack water"),
        ("definition", "Ebb"),
        ("formula", "h"),
    }
    assert reader.run("readPage(document).source.links") is None


def test_a_wikis_links_name_their_articles(reader):
    reader.read(f"""<h1 id="firstHeading">Tide</h1><div id="mw-content-text">
        <table class="infobox"><tr><td><a href="/wiki/Bore_(engine)">bore</a>
          <td><a href="/wiki/Sea_level">Sea level</a>
          <td><a href="/wiki/Tides_of_Chile">Chile</a><td><i><a href="/wiki/Heat">Heat</a></i></table>
        <p>{TIDES} A <a href="./Tidal_bore#Rivers">bore</a> fills <a href="/wiki/Lagoon">lagoons</a> in
          <a href="/wiki/C%C3%B4te_d%27Or">the east</a> of <a href="/wiki/Turkey">Turkey</a>, by
          <a href="/w/index.php?title=Slack_water&redlink=1">slack</a> and <a href="/wiki/C++_100%">code</a>.
          <a href="/wiki/Tide_(brand)">Tide</a> <a href="/wiki/File:Sea.ogg">listen</a> <a href="#Ebb">ebb</a>
          <a href="https://other.test/wiki/Foam">foam</a> <a href="./Tide#Flood">flood</a></p>
        <ol class="references"><li><a href="/wiki/Nature_(journal)">Nature</a></ol></div>""")
    assert dict(reader.run("readPage(document).source.links")) == {
        "Tide": "Tide",
        "tide": "Tide",
        "bore": "Tidal bore",
        "lagoons": "Lagoon",
        "lagoon": "Lagoon",
        "the east": "Côte d'Or",
        "Turkey": "Turkey",
        "slack": "Slack water",
        "code": "C++ 100%",
        "Sea level": "Sea level",
        "sea level": "Sea level",
        "Heat": "Heat",
    }


@pytest.mark.parametrize(
    "names",
    [
        ("Siehe auch", "Quellen und Literatur"),
        ("Voir aussi", "Notes et références"),
        ("Véase también", "Bibliografía"),
        ("Ver também", "Notas"),
        ("Voci correlate", "Note"),
        ("Zie ook", "Bronnen"),
        ("Zobacz też", "Uwagi"),
        ("См. также", "Комментарии"),
        ("參見", "注释"),
        ("関連項目", "注釈・出典"),
    ],
    ids=["de", "fr", "es", "pt", "it", "nl", "pl", "ru", "zh", "ja"],
)
def test_each_wikipedias_appendices_are_left_out(reader, names):
    notes = f"<ul><li>{NOISE}<li>{NOISE}</ul>"
    sections = [(names[0], notes), ("Springflut", f"<p>{SPRING}</p>"), (names[1], notes)]
    assert reader.paragraphs(wiki("wrapped", sections)) == [TIDES, SPRING]


def test_a_last_section_of_prose_stays_though_it_has_an_appendixs_name(reader):
    prose = f"{SPRING} {NEAP} {TIDES}"
    page = wiki("wrapped", [("Literatur", f"<p>{prose}<sup>[<a href='/wiki/A'>veraltet</a>]</sup></p>")])
    assert reader.paragraphs(page) == [TIDES, prose]


def test_a_line_end_in_chinese_is_no_space(reader):
    html = "<p>潮汐是海水在月球和太阳的\n  引力作用下产生的<b>周期性</b>\n涨落，英语称为 ocean\ntide。</p>"
    assert (
        reader.paragraphs(article(html))[1]
        == "潮汐是海水在月球和太阳的引力作用下产生的周期性涨落，英语称为 ocean tide。"
    )
    assert reader.run("rangeOf(readPage(document).source.paragraphs[0][1], 12, 14).toString()") == "引力"


def test_a_power_stays_raised(reader):
    html = f"<p>{SPRING} It moves 10<sup>−6</sup> km<sup>3</sup> on the 2<sup>nd</sup> day.</p>"
    assert reader.paragraphs(article(html))[1].endswith("It moves 10⁻⁶ km³ on the 2nd day.")

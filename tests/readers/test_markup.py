import pytest

from scripts.harness.sample_files import epub_of, headings, page_of, paragraphs, read
from skimlight import Span, find_terms
from skimlight.errors import SkimlightError
from skimlight.knowledge.base import KnowledgeBase
from tests.readers import paper

PROSE = "The tide rises twice a day along this coast, and the boats in the harbour rise with it."


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (paper.as_markdown().replace(" ", "\u00a0"), "PAPER.MD"),
        (paper.as_markdown(), "-"),
        (paper.as_html(), "paper.HTM"),
        (paper.as_html().encode("utf-16"), "saved-as.txt"),
        (epub_of([f"<h1>{paper.TITLE}</h1>", paper.html_body()], paper.TITLE), "paper.zip"),
    ],
    ids=["markdown", "unnamed markdown", "html", "misnamed html", "epub"],
)
def test_every_format_gives_the_same_paper(content, name):
    document = read(content, name)
    assert (document.title, paper.outline(document)) == (paper.TITLE, paper.EXPECTED)


def test_markdown_keeps_its_words_and_loses_its_marks():
    text = (
        '---\ntitle: "Tides"\n---\n\nA **spring** [tide](https://x.test)[^1] costs $5 or $6, if $h > 2$.\n\n'
        "```\n# not a heading\n```\n\nNeaps\n-----\n\n- one `item`\n- ![a picture](x.png) two\n"
    )
    document = read(text, "a.md")
    assert (document.title, headings(document)) == ("Tides", [(2, "Neaps")])
    assert paragraphs(document) == ["A spring tide costs $5 or $6, if h > 2.", "one item", "two"]


def test_several_top_headings_are_chapters_and_not_a_title():
    document = read(f"# One\n\n{PROSE}\n\n### Deep\n\n{PROSE}\n\n# Two\n\n{PROSE}", "a.md")
    assert (document.title, headings(document)) == ("", [(2, "One"), (3, "Deep"), (2, "Two")])


def test_a_web_page_loses_the_site_around_it():
    page = f"""<html lang=en-GB><title>Tides - The Coast</title><nav>Home</nav><script>let a = 1</script>
        <div class=cookie-banner>We would like to store some cookies on your machine, if we may.</div>
        <div class="has-sidebar"><article><h1>Tides</h1><p>{PROSE}<sup><a href=#n>[1]</a></sup>
        <h2 id=social-life>Social <em>life</em><a class=headerlink href=#s>¶</a></h2><p hidden>Hidden.
        <p>{PROSE}<p>Sea<b>weed</b> &amp; sand, if <math><mi>x</mi></math> holds.<pre>run()</pre>
        <table><tr><td>12<td>{PROSE}</table></article><aside>{PROSE}</aside></div><footer>Contact</footer>"""
    document = read(page, "a.html")
    assert (document.title, document.language, headings(document)) == ("Tides", "en-GB", [(2, "Social life")])
    assert paragraphs(document) == [PROSE, PROSE, "Seaweed & sand, if x holds.", PROSE]


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("koi8-r", "koi8-r", "Прилив."),
        ("iso-8859-1", "cp1252", "“Café”."),
        ("hex", "cp1252", "Café."),
    ],
)
def test_a_declared_encoding_is_used_unless_it_is_unknown(declared, actual, text):
    assert paragraphs(read(f'<meta charset="{declared}"><p>{text}'.encode(actual), "a.html")) == [text]


def test_page_breaks_in_an_epub_leave_paragraphs_and_words_whole():
    def mark(label):
        return f'<span epub:type="pagebreak" title="{label}"/>'

    chapters = [
        f"<p>{mark('ix')}A preface.</p>",
        f"<h1>{mark(1)}One</h1><p>Boats 🚣 ride at an{mark(2)}chor in the bay.</p>{mark(3)}",
        "<h1>Two</h1><p>Nets dry.</p>",
    ]
    document = read(epub_of(chapters), "a.epub")
    assert paragraphs(document) == ["A preface.", "Boats 🚣 ride at anchor in the bay.", "Nets dry."]
    assert [page_of(document, word) for word in ("preface", "anchor", "in the", "Nets")] == [0, 1, 2, 3]


LINKS = (("7", "text/part%200.xhtml"), ("8", "text/part%200.xhtml#p8"))
NAV = (
    '<nav epub:type="toc"><a href="text/part%200.xhtml">The Bay</a></nav><nav epub:type="page-list">{}</nav>'
)
POINT = "<{0}><navLabel><text>{1}</text></navLabel><content src='{2}'/></{0}>"


@pytest.mark.parametrize(
    "guide",
    [
        {"nav": NAV.format("".join(f'<a href="{href}">{label}</a>' for label, href in LINKS))},
        {
            "ncx": POINT.format("navPoint", "The Bay", LINKS[0][1])
            + "".join(POINT.format("pageTarget", *link) for link in LINKS)
        },
    ],
    ids=["epub 3", "epub 2"],
)
def test_an_epubs_own_lists_give_pages_and_missing_headings(guide):
    document = read(epub_of(['<p class="big">The Bay</p><p>Boats ride <a id="p8"/>at anchor.</p>'], **guide))
    assert (headings(document), paragraphs(document)) == ([(2, "The Bay")], ["Boats ride at anchor."])
    assert [page_of(document, words) for words in ("Boats", "at anchor")] == [7, 8]


def test_an_epub_is_refused_if_its_text_is_encrypted_but_not_for_its_fonts():
    def book(path):
        listing = f'<encryption><CipherReference URI="{path}"/></encryption>'
        return epub_of(["<p>Text.</p>"], extra={"META-INF/encryption.xml": listing})

    assert paragraphs(read(book("OPS/font.otf"))) == ["Text."]
    with pytest.raises(SkimlightError, match="DRM"):
        read(book("OPS/text/part%200.xhtml"))


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("The <title> names a page.\n\nIce melts.", ["The <title> names a page.", "Ice melts."]),
        ("A List<Object> holds things.", ["A List<Object> holds things."]),
        ("<style>p {}</style>\n\nIce melts.", ["Ice melts."]),
        (
            "```\necho $$\n```\n\nIce melts.\n\n```\nkill $$\n```\n\nSnow falls.",
            ["Ice melts.", "Snow falls."],
        ),
        ("Cheap: $$\n\nIce melts.\n\nDear: $$", ["Cheap: $$", "Ice melts.", "Dear: $$"]),
        ("Heat is\n$$\nq = m c\n$$\nin joules.", ["Heat is … in joules."]),
    ],
)
def test_markdown_loses_no_text_to_a_stray_tag_or_dollar_sign(markdown, expected):
    assert paragraphs(read(markdown, "a.md")) == expected


@pytest.mark.parametrize(
    "note",
    [
        '!!! warning "Mud"\n\n    Test it.\n\n        run()\n',
        '???+ tip "Mud"\n\tTest it.\n',
        '!!! note "Mud"\n\n    !!! danger inline end\n\n        Test it.\n',
        '=== "Mud"\n\n    Test it.\n    ```\n    !!! code "Not text"\n    ```\n',
        ":::tip[Mud]\nTest it.\n:::\n",
        "```{admonition} Mud\nTest it.\n```\n",
        "> [!WARNING] Mud\n> Test it.\n",
    ],
)
def test_an_admonition_is_text_and_the_code_around_it_is_not(note):
    text = f"Ice melts.\n\n{note}\nSnow falls.\n\n    stop()\n"
    assert paragraphs(read(text, "a.md")) == ["Ice melts.", "Mud", "Test it.", "Snow falls."]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ('<p><img alt="A"/>bout noon.</p>', "About noon."),
        ('<p><img alt="A"/> boat sails.</p>', "A boat sails."),
        ('<div><img alt="Drop cap T"/></div>\n<p>he tide.</p>', "The tide."),
        ('<p><img alt="“T"/><span>HE</span> tide.”</p>', "“THE tide.”"),
        ('<img alt="T"/><p>THE tide.</p>', "THE tide."),
        ('<div class="dropcap">T</div><p>he tide.</p>', "The tide."),
        ('<p><img alt="B"/></p><p>Boats sail.</p>', "Boats sail."),
        ('<p><img alt="A boat"/>Boats sail.</p>', "Boats sail."),
    ],
)
def test_a_drop_cap_rejoins_its_word(opening, expected):
    assert paragraphs(read(f"<html>{opening}", "a.html")) == [expected]


@pytest.mark.parametrize(
    "group", ["<h2>IV</h2><p>Tides</p>", "<p>IV</p><h2>Tides</h2>", "<h2>IV</h2><h3>Tides</h3>"]
)
def test_an_hgroup_is_one_heading(group):
    document = read(epub_of([f"<hgroup>{group}</hgroup><p>{PROSE}</p>"]))
    assert (headings(document), paragraphs(document)) == ([(2, "IV: Tides")], [PROSE])


def test_chapters_take_their_places_and_levels_from_the_contents():
    def entry(anchor, label, inner=""):
        return f'<li><a href="text/part%200.xhtml#{anchor}">{label}</a><ol>{inner}</ol></li>'

    contents = entry("a", "Motto") + entry("b", "1. Bays", entry("c", "Coves") + entry("d", "17"))
    contents += entry("e", "2. Capes") + entry("lost", "Nowhere")
    text = f"""<div id="a"><p>{PROSE}</p></div><h2 id="b">1</h2><p>Bays</p><p>{PROSE}</p>
        <a name="c"/><p><b>COVES</b></p><p>{PROSE}</p><p id="d">{PROSE}</p>
        <p id="e">2</p><p>Capes</p><p>{PROSE}</p>"""
    document = read(epub_of([text], nav=f'<nav epub:type="toc"><ol>{contents}</ol></nav>'))
    assert headings(document) == [(2, "Motto"), (2, "1: Bays"), (3, "Coves"), (2, "2. Capes")]
    assert paragraphs(document) == [PROSE] * 5


def test_a_power_stays_raised():
    text = b"It lost 10<sup>6</sup> m<sup>3</sup> on the 2<sup>nd</sup>."
    assert paragraphs(read(text, "a.md")) == ["It lost 10⁶ m³ on the 2nd."]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"\n<b>Spring tides</b><br>\n{PROSE}", ["Spring tides", PROSE]),
        (f"<b>Spring tides<br></b> {PROSE}", ["Spring tides", PROSE]),
        ("<b>Spring tides<br></b>come twice a month.", ["Spring tides come twice a month."]),
        ("<b>Spring tides</b><br>come twice a month.", ["Spring tides come twice a month."]),
        ("We sailed to <b>Port</b><br>Isaac at dawn.", ["We sailed to Port Isaac at dawn."]),
    ],
)
def test_a_bold_first_line_is_no_part_of_the_sentence_under_it(markup, expected):
    assert paragraphs(read(f"<p>{PROSE}</p><p>{markup}</p>", "a.html")) == [PROSE, *expected]


@pytest.mark.parametrize(
    "mdx",
    [
        "import {\n  Tabs,\n  Tab,\n} from '@site/tabs'\nimport './a.css';\n\nIce melts.",
        "export const Box = (p) => {\n  const a = 1;\n\n  return <b>{p.text}</b>;\n};\n\nIce melts.",
        "{/* Check this. */}\n\nIce <Mark style={{color: 'red'}}>melts</Mark>.",
        "<Tabs\n  values={[{label: 'a > b'}]}>\n  <Tab>\n\n    Ice **melts**.\n\n"
        "    ```\n    run()\n    ```\n  </Tab>\n</Tabs>",
    ],
)
def test_mdx_loses_its_javascript(mdx):
    assert paragraphs(read(f"{mdx}\n\nSnow falls.", "a.mdx")) == ["Ice melts.", "Snow falls."]


def test_prose_about_imports_is_no_javascript():
    texts = ["import duties from France rose.", "export markets shrank.", "Write import a from 'b' there."]
    assert paragraphs(read("\n\n".join(texts), "a.md")) == texts


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (
            "Both $a_1 * b_1$ and $2|x|$ grow, but `$a_1$` is code.",
            ["Both a₁*b₁ and 2|x| grow, but $a_1$ is code."],
        ),
        ("设$x^2$为面积。", ["设x²为面积。"]),
        ("It costs $5-$6, or \\$7.", ["It costs $5-$6, or $7."]),
        ("Heat is\n\n$$\nq = m c,\n$$\n\nwhere m is mass.", ["Heat is …,", "… where m is mass."]),
    ],
)
def test_markdown_keeps_short_maths_and_marks_the_rest(markdown, expected):
    assert paragraphs(read(markdown, "a.md")) == expected


def test_a_box_in_a_book_does_not_take_the_rest_of_its_section():
    box = '<aside epub:type="sidebar"><h3>Mud</h3><p>Test it.</p></aside>'
    document = read(epub_of([f"<h2>Bays</h2><p>{PROSE}</p>{box}<p>{PROSE}</p>"]))
    assert (headings(document), paragraphs(document)) == ([(2, "Bays")], [PROSE, "Mud", "Test it.", PROSE])


def test_a_formula_is_marked_and_is_no_part_of_a_term():
    text = (
        "🌊 The product $AB$ of square matrix $A$\nand $B^2$ serves $k$-means, as does the square matrix $A$."
    )
    document = read(text, "a.md")
    spans = [Span(mark.section, mark.paragraph, mark.start, mark.end) for mark in document.emphasis]
    assert list(map(document.text_at, spans)) == ["AB", "A", "B²", "k", "A"]
    terms = {term.text for term in find_terms(document, top=100, knowledge=KnowledgeBase()).terms}
    assert "square matrix" in terms
    assert not {"AB", "A", "B²"} & {word for term in terms for word in term.split()}

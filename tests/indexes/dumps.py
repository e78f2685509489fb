"""Small dumps in each format, written for these tests."""

import bz2
import io
import json
from xml.sax.saxutils import escape, quoteattr

import pyarrow
import pyarrow.parquet

from skimlight.indexes.builder import import_dumps

TEXTS = {
    "Glacier": "A glacier is a large body of ice that creeps downhill.",
    "Moraine": "A moraine is a ridge of rock left by a glacier.",
}


def json_lines(texts=TEXTS):
    return "".join(
        json.dumps({"title": title, "text": text}) + "\n" for title, text in texts.items()
    ).encode()


def parquet(texts=TEXTS, wiki="simple", **options):
    rows = [
        {"id": "1", "url": f"https://{wiki}.wikipedia.org/wiki/{title}", "title": title, "text": text}
        for title, text in texts.items()
    ]
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file, **options)
    return file.getvalue()


def page(title, text="", *, redirect=None, namespace=0):
    marker = f"<redirect title={quoteattr(redirect)}/>" if redirect else ""
    revision = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{marker}{revision}</page>"


def xml(*pages, base="https://simple.wikipedia.org/wiki/Main_Page", language="en"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">'
        f"<siteinfo><base>{base}</base></siteinfo>{''.join(pages)}</mediawiki>"
    ).encode()


def packed_xml():
    pages = (page(title, text) for title, text in TEXTS.items())
    return bz2.compress(xml(page("Ice river", redirect="Glacier"), *pages))


def zim(path, pages, redirects=(), name="wikipedia_en-simple_all"):
    from libzim.writer import Creator, Hint, Item, StringProvider

    class Page(Item):
        def __init__(self, title, html):
            self.get_path, self.get_title = lambda: title.replace(" ", "_"), lambda: title
            self.get_mimetype, self.get_hints = lambda: "text/html", lambda: {Hint.FRONT_ARTICLE: True}
            self.get_contentprovider = lambda: StringProvider(html)

    with Creator(path) as creator:
        creator.add_metadata("Name", name)
        for title, html in pages.items():
            creator.add_item(Page(title, html))
        for title, target in redirects:
            creator.add_redirection(title.replace(" ", "_"), title, target, {})
    return path.read_bytes()


def build(folder, *contents, name="test", report=lambda _: None, **options):
    paths = [folder / f"dump-{number}" for number in range(len(contents) or 1)]
    for path, content in zip(paths, contents or [json_lines()], strict=True):
        path.write_bytes(content)
    return import_dumps(paths, name, report, **options)


def litter(home):
    """Whatever is neither an index, the pointer nor an empty lock."""
    entries = [*home.glob("*"), *home.glob("indexes/*"), *home.glob("downloads/*")]
    expected = (
        "index-",
        "indexes",
        "downloads",
        "dictionary",
        "notebook",
        "in-use.",
        "running",
        "skimlight-firefox.zip",
    )
    return [p.name for p in entries if not p.name.startswith(expected) and p.suffix != ".lock"]

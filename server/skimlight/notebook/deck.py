"""Write a sheet as an Anki package. A note's guid outlasts edits, so importing again keeps its schedule."""

import io
import re
import sqlite3
import time
import zipfile
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from zlib import crc32

import genanki

from skimlight.notebook.credits import credit_for, web_address
from skimlight.notebook.glossary import Glossed
from skimlight.notebook.sheet import Cloze, Sheet, term_cards_of

_STYLE = """
.card { font: 20px/1.45 system-ui, sans-serif; max-width: 36em; margin: 1em auto; padding: 0 1em; }
.aside { font-size: 70%; opacity: 0.7; } .term { font-size: 130%; } .cloze { font-weight: bold; }
"""
_CONTEXT, _SOURCE = '<p class="aside">{{Context}}</p>', '<p class="aside">{{Source}}</p>'
# Anki updates a note only while its type keeps this id and these fields.
_TERM_MODEL = genanki.Model(
    1731402871,
    "Skimlight term",
    [{"name": name} for name in ("Term", "Explanation", "Context", "Source")],
    [
        {
            "name": "Term",
            "qfmt": _CONTEXT + '<p class="term">{{Term}}</p>',
            "afmt": '{{FrontSide}}<hr id="answer"><p>{{Explanation}}</p>' + _SOURCE,
        }
    ],
    _STYLE,
)
_CLOZE_MODEL = genanki.Model(
    1731402872,
    "Skimlight cloze",
    [{"name": name} for name in ("Text", "Note", "Context", "Source")],
    [
        {
            "name": "Cloze",
            "qfmt": _CONTEXT + "<p>{{cloze:Text}}</p>",
            "afmt": _CONTEXT + "<p>{{cloze:Text}}</p><p>{{Note}}</p>" + _SOURCE,
        }
    ],
    _STYLE,
    genanki.Model.CLOZE,
)
# Besides HTML, Anki reads "{{c1::a::b}}", "[sound:a]", "[latex]" and "[$]" in a field.
_MARKUP = re.compile(r"""[<>&"'{}\[\]:]""")
# It draws "\(a\)" as a formula even when that is written with entities, unless something stands between.
_FORMULA = re.compile(r"\\(?=[()]|&#9[13];)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]")


def deck_of(sheet: Sheet, clozes: Sequence[Cloze]) -> bytes:
    # "::" would make a subdeck.
    name = re.sub(":+", ":", " ".join((sheet.topic or sheet.title).split()))
    deck = genanki.Deck(2**30 + crc32(name.encode()) // 4, name)
    for note in (*(_term_note(terms, sheet) for terms in term_cards_of(sheet)), *map(_cloze_note, clozes)):
        deck.add_note(note)
    # genanki's own `write_to_file` would leave a copy in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as db:
        now = time.time()
        genanki.Package(deck).write_to_db(db.cursor(), now, count(int(now * 1000)))
        db.commit()
        collection = db.serialize()
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return package.getvalue()


def _term_note(terms: Sequence[Glossed], sheet: Sheet) -> genanki.Note:
    entry, first = terms[0].entry, terms[0].first
    texts = (" · ".join(term.name for term in terms), entry.explanation, sheet.topic or sheet.title)
    fields = [*map(_text, texts), _link(entry.credit, entry.credit_url)]
    return genanki.Note(_TERM_MODEL, fields, guid=genanki.guid_for("term", first.page.page, first.term.key))


def _cloze_note(cloze: Cloze) -> genanki.Note:
    page, pieces = cloze.page, map(_text, cloze.blank.pieces)
    text = "".join("{{c1::" + piece + "}}" if number % 2 else piece for number, piece in enumerate(pieces))
    tells = any(answer.casefold() in page.title.casefold() for answer in cloze.blank.answers)
    source = _link(credit_for(page.title, page.url), page.url)
    fields = [text, _text(cloze.note), "" if tells else _text(page.title), source]
    return genanki.Note(_CLOZE_MODEL, fields, guid=genanki.guid_for(*cloze.identity))


def _text(text: str) -> str:
    escaped = _MARKUP.sub(lambda match: f"&#{ord(match[0])};", _CONTROLS.sub("", text))
    return _FORMULA.sub(r"\\&#8288;", escaped).replace("\n", "<br>")


def _link(text: str, url: str) -> str:
    address = web_address(url)
    return f'<a href="{_text(address)}">{_text(text)}</a>' if address else _text(text)

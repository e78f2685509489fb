"""Changes for the notebook as the extension makes them, and writers that can be killed or run out of room."""

import json
import multiprocessing
import random
import time
import uuid
from itertools import count

from skimlight import library
from skimlight.document.json_form import parse_document
from skimlight.notebook import contents, editing, store

# The extension's line of quality, in shared/analysis.js: a share of the best term's score.
_QUALITY_LINE, _HIGHEST_BEST = 0.4, 0.5


def change(op, at=None, **fields):
    return {"id": str(uuid.uuid4()), "at": time.time_ns() // 10**6 if at is None else at, "op": op, **fields}


def keep(page, *paragraphs, topic="Ice", **fields):
    document = {"sections": [{"paragraphs": list(paragraphs)}]}
    return change("keep", **{"page": page, "topic": topic, "title": page, "document": document} | fields)


def saved(*changes):
    refused = [result.message for result in editing.save(changes).results if result.status != "saved"]
    assert not refused, refused


def kept(page):
    return store.read(lambda db: contents.page_named(db, page, with_text=True))


def as_the_extension_keeps(record, url, topic, knowledge):
    """A `keep` with the terms, ticks, explanations and key sentences of a reader who changed nothing."""
    document = parse_document(record)
    found = library.find_terms(document, method="study", top=60, knowledge=knowledge).terms
    subjects = [term.text for term in found[:30]]

    def is_ticked(term):
        return term.sentence and term.score >= min(found[0].score, _HIGHEST_BEST) * _QUALITY_LINE

    terms = [_kept_term(t, document, subjects, "wikipedia" in url, knowledge) for t in found if is_ticked(t)]
    terms += [{"key": t.key, "text": t.text, "ticked": False} for t in found[:30] if not is_ticked(t)]
    summaries = library.summarise_sections(document, measures=False, knowledge=knowledge)
    gists = [gist for section in summaries.sections for gist in (section, *section.parts)]
    spans = {point.span for point in summaries.brief} | {span for gist in gists for span in gist.sentences}
    sentences = [document.text_at(span) for span in sorted(spans)]
    fields = {"url": url, "title": document.title, "document": record, "terms": terms, "sentences": sentences}
    return keep(url, topic=topic, **fields)


def _kept_term(term, document, subjects, on_wiki, knowledge):
    span = term.sentence
    answer = library.look_up(
        term.text,
        context=document.sections[span.section].paragraphs[span.paragraph],
        subject=document.title,
        exclude=document.title if on_wiki else "",
        terms=[term.text, *(subject for subject in subjects if subject != term.text)],
        knowledge=knowledge,
    )
    meanings = [
        {"title": a.title, "text": a.summary, "url": a.url, "source": a.source, "licence": a.licence}
        for a in answer.results
        if a.fits
    ] + [
        {"kind": "dictionary", "title": s.word, "text": s.text, "source": s.source}
        for s in answer.dictionary
        if s.fits
    ]
    return {
        "key": term.key,
        "other_keys": list(term.other_keys),
        "text": term.text,
        "alias": term.alias,
        "quote": document.text_at(span),
        "defines": bool(term.definition),
        "explanation": next(iter(meanings), None),
    }


def _write(name, acknowledgements, batches):
    """Keep pages with a mark each, and note each one once it is saved. Every fifth is deleted again."""
    with acknowledgements.open("a", buffering=1) as log:
        for number in range(batches) if batches else count():
            page = f"{name}-{number}"
            mark = change("mark", page=page, mark=page, set={"exact": page})
            saved(keep(page, f"Ice moves on {page}. " * 200), mark)
            if number % 5 == 2:
                saved(change("forget", page=page))
            else:
                log.write(json.dumps(page) + "\n")


def writer(name, acknowledgements, batches=None):
    """Start a process that writes to the notebook. It is forked, so that it needs no time to start."""
    process = multiprocessing.get_context("fork").Process(
        target=_write, args=(name, acknowledgements, batches)
    )
    process.start()
    return process


def kill_writers(acknowledgements, kills):
    """Returns how many were killed in the middle of a commit, and so left a journal."""
    saved(keep("first", "Ice."))
    chance, interrupted = random.Random(1), 0
    for number in range(kills):
        size = acknowledgements.stat().st_size if acknowledgements.exists() else 0
        process = writer(f"w{number}", acknowledgements)
        while process.is_alive() and (
            not acknowledgements.exists() or acknowledgements.stat().st_size == size
        ):
            time.sleep(0.002)
        time.sleep(chance.uniform(0, 0.03))
        process.kill()
        process.join()
        assert process.exitcode < 0, "the writer failed by itself"
        interrupted += store.notebook_path().with_suffix(".sqlite-journal").exists()
    return interrupted


def lost(acknowledgements):
    """Returns the number of acknowledged pages, and of those that lack their text or mark."""
    assert store.read(lambda db: db.execute("PRAGMA integrity_check").fetchall()) == [("ok",)]
    assert not store.damage_notices()
    names = [json.loads(line) for line in acknowledgements.read_text().splitlines()]
    whole = [(page := kept(name)) and page.marks and name in str(page.document) for name in names]
    return len(names), sum(not is_whole for is_whole in whole)

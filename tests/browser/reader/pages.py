"""Small pages to read."""

TIDES = (
    "Tides are the rise and fall of the sea, caused by the pull of the Moon and the Sun on the turning Earth."
)
SPRING = "A spring tide comes when the Sun and the Moon line up, so that their forces add to one another."
NEAP = "A neap tide comes a week later, when the two forces stand at right angles and partly cancel out."
NOISE = "This sentence is long enough to pass for prose, but it is no part of the article that is being read."


def article(middle, head=""):
    return f"<!doctype html>{head}<article><p>{TIDES}</p>{middle}<p>{NEAP}</p></article>"


def wiki(markup, sections, lead=f"<p>{TIDES}</p>"):
    """An article in one of MediaWiki's markups. `sections` are (heading, HTML) pairs."""
    edit = '<span class="mw-editsection">[<a href="/edit">edit</a>]</span>'
    template = {
        "headline": '<h2><span class="mw-headline">{0}</span>' + edit + "</h2>{1}",
        "wrapped": '<div class="mw-heading"><h2>{0}</h2>' + edit + "</div>{1}",
        "bare": "<h2>{0}</h2>{1}",
        "mobile": '<h2>{0}</h2><section class="mf-section-1" hidden>{1}</section>',
        "parsoid": '<section data-mw-section-id="1"><h2>{0}</h2>{1}</section>',
    }[markup]
    body = "".join(template.format(*section) for section in sections)
    if markup == "parsoid":
        return f'<title>Tide</title><body lang="en"><section data-mw-section-id="0">{lead}</section>{body}'
    return f"""<html lang="de"><title>Tide - Wikipedia</title><p>{NOISE}</p><h1 id="firstHeading">Tide</h1>
        <div id="mw-content-text"><div class="mw-parser-output" lang="en">{lead}{body}</div></div>"""

"""Web pages for the browser tests."""

from html import escape

from scripts.harness.browser.texts import TIDES, VOLCANOES

# Tall paragraphs, so that a short text has somewhere to scroll.
STYLE = "body { font: 18px/1.6 serif; margin: 40px } p { margin-bottom: 160px } main { padding-bottom: 90vh }"


def prose(sections):
    return "".join(
        (f"<h2>{escape(heading)}</h2>" if heading else "")
        + "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
        for heading, paragraphs in sections.items()
    )


def page(body, title="Tides", style="", language="en", body_class=""):
    return (
        f'<!doctype html><html lang="{language}"><title>{escape(title)}</title><style>{STYLE} {style}</style>'
        f'<body class="{body_class}">{body}</body></html>'
    )


def article(sections=TIDES, title="Tides", **options):
    return page(f'<main id="text"><h1>{escape(title)}</h1>{prose(sections)}</main>', title, **options)


def wikipedia(body=None, title="Tides", body_class="ns-0 ns-subject action-view", **options):
    text = f'<div id="mw-content-text"><div class="mw-parser-output">{body or prose(TIDES)}</div></div>'
    menu = '<nav id="menu"><a href="/wiki/Main_Page">Main page</a> <a href="/wiki/Tide">Spring tide</a></nav>'
    heading = f'<h1 id="firstHeading">{escape(title)}</h1>'
    return page(f"{menu}<main>{heading}{text}</main>", title, body_class=body_class, **options)


def volcanoes():
    return wikipedia(prose(VOLCANOES), "Volcanoes")

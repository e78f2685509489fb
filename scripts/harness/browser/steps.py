"""Things that a reader does, and checks that several test modules make."""

import base64
import csv
import io
from contextlib import suppress

from scripts.harness.browser.texts import ENCYCLOPEDIA
from scripts.harness.browser.view import wait_for
from scripts.harness.support import ROOT, missing

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SUMMARIES = {title.lower(): summary for title, summary in ENCYCLOPEDIA.items()}


def words(marks):
    return [mark["text"] for mark in marks]


def switch_on(browser, tab, within=None):
    browser.open_popup().click("#highlight")
    marks = tab.wait_highlights(within)
    browser.close_popup()
    return marks


def indexed(marks):
    """The highlights that the test index has an article on, whichever the ranker picked."""
    return [mark for mark in marks if mark["text"].lower() in SUMMARIES]


def open_card(tab, mark):
    tab.hover(mark)
    tab.see(".card h2")


def unfold(view):
    view.do("$('#more')?.setAttribute('open', '')")
    return view


def full_sidebar(browser):
    sidebar = unfold(browser.open_sidebar())
    sidebar.see("#export")
    return sidebar


def keep_flashes(tab):
    """A flash lasts four seconds, and one step of a test can take longer on a busy machine."""
    tab.do("""setInterval(() => {
        window.flash = [...CSS.highlights.get("skimlight-current") ?? []][0] ?? window.flash;
    }, 20)""")


def flashed(tab):
    """After `keep_flashes`: the text that the page was last taken to, and how far down the window it is."""
    return tab.run("window.flash && [window.flash.toString(), window.flash.getBoundingClientRect().top]")


def keep_toasts(sidebar):
    """A toast lasts ten seconds, and the steps before it is read can take longer on a busy machine."""
    sidebar.do("""
        const { setTimeout } = window;
        window.setTimeout = (run, delay, ...rest) => (delay === 10_000 ? 0 : setTimeout(run, delay, ...rest));
    """)
    return sidebar


def downloaded(browser, suffix):
    def finished():
        # Firefox first makes an empty file with a random name, which may be gone by now.
        with suppress(FileNotFoundError):
            return [path for path in browser.downloads.glob(f"*{suffix}") if path.stat().st_size]

    return wait_for(finished, f"a {suffix} file")[0]


def download(browser, sidebar, button, suffix):
    sidebar.click(button)
    return downloaded(browser, suffix).read_text(encoding="utf-8")


def download_cards(browser, sidebar):
    """The front and back of each card, past the two lines that tell Anki how to read them."""
    return list(csv.reader(io.StringIO(download(browser, sidebar, "#export-csv", ".csv"))))[2:]


def drop(sidebar, name, data):
    sidebar.do(f"""
        const bytes = Uint8Array.from(atob({base64.b64encode(data).decode()!r}), (c) => c.charCodeAt(0));
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([bytes], {name!r}));
        document.body.dispatchEvent(new DragEvent("drop", {{ dataTransfer, bubbles: true }}));
    """)


def accessibility_faults(view, context="document"):
    """What axe-core finds in the light theme and in the dark one."""
    if not AXE.exists():
        missing("axe-core is not installed; run npm ci")
    if not view.run("'axe' in window"):
        view.evaluate(f"(() => {{ {AXE.read_text(encoding='utf-8')}; return '' }})()")
    return view.do(f"""
        const context = {context};
        const {{ style }} = context.documentElement ?? $(".card");
        const [before, faults] = [style.colorScheme, []];
        for (const scheme of ["light", "dark"]) {{
            style.colorScheme = scheme;
            const {{ violations }} = await window.axe.run(context, {{ preload: false }});
            for (const {{ html, failureSummary }} of violations.flatMap(({{ nodes }}) => nodes))
                faults.push([scheme, html, failureSummary]);
        }}
        style.colorScheme = before;
        return faults;
    """)

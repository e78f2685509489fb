"""One way to drive a tab, the popup or the sidebar, whichever browser shows it."""

import io
import json
import time
from abc import ABC, abstractmethod
from contextlib import suppress

from PIL import Image

# Only ever reached when a test fails, so it can be generous to a loaded machine.
PATIENCE = 45

HIDDEN_CARD = "hidden card"

# `$` and `$$` also look inside the card, once `expose_card` has put its closed root on its element.
PRELUDE = """
const $$ = (selector) => [document, document.querySelector("skimlight-card")?.shadowRoot]
  .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
const $ = (selector) => $$(selector)[0];
"""

EXPOSE = "function () { Object.defineProperty(this.host, 'shadowRoot', { value: this }) }"

HIGHLIGHTS = """[...CSS.highlights].filter(([name]) => !/^skimlight-(current|skim|own)/.test(name))
  .flatMap(([name, ranges]) => [...ranges].map((range) => {
    const { x, y, width, height } = range.getClientRects()[0] ?? new DOMRect();
    const parent = range.startContainer.parentElement;
    return { name, text: range.toString(), x, y, width, height, within: parent?.closest("[id]")?.id ?? "",
             linked: Boolean(parent?.closest("a")) };
  })).sort((a, b) => a.y - b.y || a.x - b.x)"""

IS_AT = """
const isAt = (x, y) => element?.isConnected && !element.matches(":disabled")
  && element.contains(element.getRootNode().elementFromPoint(x, y));
"""

# A late answer may move, replace or disable an element once the pointer is aimed. That click must do nothing.
STOP_A_MISS = """
const aim = window.aim = Object.assign(new AbortController(), { missed: false });
for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
  window.addEventListener(type, (event) => {
    if (type.startsWith("pointer")) aim.missed ||= !isAt(event.clientX, event.clientY);
    if (aim.missed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (type === "pointerup") aim.abort();
  }, { capture: true, signal: aim.signal });
"""

STEADY_CENTRE = """
element?.scrollIntoView({ block: "nearest" });
const centre = () => {
  const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
  return [x + width / 2, y + height / 2];
};
const before = String(centre());
await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
return isAt(...centre()) && String(centre()) === before && centre();
"""


class UnloadedError(Exception):
    """The document was replaced while a script ran in it. Firefox then answers with nothing."""


def wait_for(probe, what=None):
    """Returns the first true value of `probe()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what or probe}")
        time.sleep(0.05)
    return value


class View(ABC):
    @abstractmethod
    def evaluate(self, source):
        """Runs an expression that gives a promise of a string, among the page's own scripts."""

    @abstractmethod
    def try_click(self, selector):
        """Returns whether the click reached the element. If it did not, it has done nothing."""

    @abstractmethod
    def type(self, text): ...

    @abstractmethod
    def press(self, key): ...

    @abstractmethod
    def png(self): ...

    @abstractmethod
    def reload(self):
        """Returns once the new document has loaded."""

    def run(self, expression):
        source = f"""(async () => {{
            const card = globalThis.document?.querySelector("skimlight-card");
            if (card?.shadowRoot === null) return {HIDDEN_CARD!r};
            {PRELUDE} return JSON.stringify((await ({expression})) ?? null);
        }})()"""
        while (answer := self.evaluate(source)) == HIDDEN_CARD:
            self.expose_card()
        if answer is None:
            raise UnloadedError(expression)
        return json.loads(answer)

    def expose_card(self):
        """Reaches the card's closed root, as only a debugger can. The card may have closed meanwhile."""
        raise NotImplementedError

    def do(self, statements):
        return self.run(f"(async () => {{ {statements} }})()")

    def wait(self, expression):
        return wait_for(lambda: self.run(expression), expression)

    def texts(self, selector):
        """The text of each visible match."""
        return self.run(f"$$({selector!r}).filter((e) => e.checkVisibility()).map((e) => e.textContent)")

    def see(self, selector, containing=""):
        """Waits for a visible match, and returns its text."""
        found = wait_for(
            lambda: [text for text in self.texts(selector) if containing in text],
            f"{selector} containing {containing!r}",
        )
        return found[0]

    def wait_gone(self, selector):
        wait_for(lambda: not self.texts(selector), f"{selector} to go")

    def click(self, selector):
        self.see(selector)
        wait_for(lambda: self.try_click(selector), f"a click to reach {selector}")

    def centre_of(self, selector):
        """Scrolls to an element, and waits until it is enabled and holds still with nothing on top of it."""
        return wait_for(
            lambda: self.do(f"const element = $({selector!r}); {IS_AT} {STEADY_CENTRE}"),
            f"{selector} to be clear",
        )

    def image(self):
        return Image.open(io.BytesIO(self.png())).convert("RGB")


class Tab(View):
    gone: type[Exception]
    """What a call raises once the document has been closed or replaced."""

    @abstractmethod
    def go(self, url): ...

    @abstractmethod
    def back(self): ...

    @abstractmethod
    def activate(self): ...

    @abstractmethod
    def move_pointer(self, x, y): ...

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def press_with_alt(self, letter): ...

    @abstractmethod
    def prefer(self, scheme):
        """Makes the system's theme "light" or "dark" for this tab."""

    @abstractmethod
    def close(self): ...

    def try_click(self, selector):
        x, y = self.centre_of(selector)
        # The outline holds still only once the pointer is over it.
        self.move_pointer(x, y)
        aim = f"if (!isAt({x}, {y})) return false; {STOP_A_MISS} return true"
        if not self.do(f"const element = $({selector!r}); {IS_AT} {aim}"):
            return False
        # A link replaces the document, and some of the popup's buttons close it.
        with suppress(self.gone):
            self.click_at(x, y)
            return self.do("window.aim?.abort(); return !window.aim?.missed")
        return True

    def highlights(self):
        return self.run(HIGHLIGHTS)

    def wait_highlights(self, within=None):
        def found():
            return [mark for mark in self.highlights() if within in (None, mark["within"])]

        return wait_for(found, f"highlights in {within or 'the page'}")

    def hover(self, mark):
        """Brings a highlight into view and rests the pointer on it."""
        (top,) = [now["y"] for now in self.highlights() if now["text"] == mark["text"]]
        self.do(f"scrollBy({{ top: {top} - innerHeight / 4, behavior: 'instant' }})")
        self.frames(2)
        (now,) = [now for now in self.highlights() if now["text"] == mark["text"]]
        for nudge in (0, 1):
            self.move_pointer(int(now["x"] + now["width"] / 2) + nudge, int(now["y"] + now["height"] / 2))

    def frames(self, count):
        self.do(
            f"for (let i = 0; i < {count}; i++) await new Promise((drawn) => requestAnimationFrame(drawn))"
        )

"""A plain Chromium tab that loads the reading modules, with no extension and no network."""

import re

from scripts.harness.support import ROOT

ORIGIN = "http://127.0.0.1"

LOAD = """async () => {
  Object.assign(window, await import(location.origin + '/content/page-reader.js'));
  Object.assign(window, await import(location.origin + '/content/text-map.js'));
}"""

# Every word must come back from the page as it stands in the paragraph, invisible characters aside.
MISPLACED_WORDS = r"""() => {
  const page = readPage(document);
  const wrong = [];
  page.sections.forEach((section, s) => section.paragraphs.forEach((text, p) => {
    for (const { 0: word, index } of text.matchAll(/\p{L}+/gu)) {
      const shown = rangeOf(page.source.paragraphs[s][p], index, index + word.length)?.toString();
      if (shown?.replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, '') !== word) wrong.push([word, shown]);
    }
  }));
  return wrong;
}"""


class Reader:
    def __init__(self, tab):
        self.tab = tab
        self.served = {}
        tab.route("**/*", self.answer)

    def answer(self, route):
        path = route.request.url.removeprefix(ORIGIN)
        if path == "/page":
            route.fulfill(**self.served)
        elif re.fullmatch(r"/(?:content|shared|sidebar)/[\w/-]+\.js", path):
            route.fulfill(path=ROOT / "extension" / path[1:], content_type="text/javascript")
        else:
            route.abort()

    def read(self, body, content_type="text/html"):
        """Show a page, and return it as the server would receive it."""
        self.served = {"body": body, "content_type": f"{content_type}; charset=utf-8"}
        self.tab.goto(f"{ORIGIN}/page")
        self.tab.evaluate(LOAD)
        return self.run("JSON.parse(JSON.stringify(readPage(document)))")

    def paragraphs(self, body, content_type="text/html"):
        return paragraphs_of(self.read(body, content_type))

    def run(self, script):
        return self.tab.evaluate(script)

    def misplaced_words(self):
        return self.run(MISPLACED_WORDS)


def paragraphs_of(page):
    return [text for section in page["sections"] for text in section["paragraphs"]]


def section_tree(page):
    return [
        (section["level"], section["heading"], len(section["paragraphs"])) for section in page["sections"]
    ]

"""The small pages that the server and the extension must read alike. Each NAME.html has a NAME.txt."""

from scripts.harness.support import FIXTURES

PAGES = sorted((FIXTURES / "readers" / "pages").glob("*.html"))


def expected_lines(page):
    return page.with_suffix(".txt").read_text("utf-8").splitlines()


def lines_of(document):
    """Write a document's JSON as the expected files are: "# Title", "## Heading [kind]" and paragraphs."""
    lines = [f"# {document['title']}"]
    for section in document["sections"]:
        if section["heading"]:
            kind = f" [{section['kind']}]" if section.get("kind") else ""
            lines.append(f"{'#' * section['level']} {section['heading']}{kind}")
        lines += section["paragraphs"]
    return lines

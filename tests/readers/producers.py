"""PDFs of `paper` from real typesetters. `python -m tests.readers.producers` remakes the saved ones.

Chromium, pdfLaTeX and groff must be installed for that, but not for the tests.
"""

import subprocess
import tempfile
from pathlib import Path

from scripts.harness.support import FIXTURES
from tests.readers import paper, unspaced_paper

FOLDER = FIXTURES / "readers"
_CHROMIUM = "chromium --headless --no-sandbox --user-data-dir=profile --no-pdf-header-footer"
_PRINT = f"{_CHROMIUM} --disable-background-networking --print-to-pdf=paper.pdf paper.html"
RECIPES = {
    "chromium-1-column": ("paper.html", paper.as_printed_html(1), _PRINT),
    "chromium-2-columns": ("paper.html", paper.as_printed_html(2), _PRINT),
    "chromium-3-columns": ("paper.html", paper.as_printed_html(3), _PRINT),
    "latex": ("paper.tex", paper.as_latex(), "pdflatex -interaction=batchmode paper.tex"),
    "groff": ("paper.ms", paper.as_groff(), "groff -ms -Tpdf paper.ms > paper.pdf"),
}

UNSPACED = {f"chromium-{code}": ("paper.html", unspaced_paper.as_html(code), _PRINT) for code in ("zh", "ja")}


def main():
    for name, (source, text, command) in (RECIPES | UNSPACED).items():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, source).write_text(text, "utf-8")
            subprocess.run(command, shell=True, cwd=folder, check=True, capture_output=True)
            (FOLDER / f"{name}.pdf").write_bytes(Path(folder, "paper.pdf").read_bytes())


if __name__ == "__main__":
    main()

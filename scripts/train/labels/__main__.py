"""Print each label beside its text, and fail if any label matches nothing."""

import argparse

from scripts.train.labels.check import FILES, report

parser = argparse.ArgumentParser(prog="python -m scripts.train.labels", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(FILES)} (default: all)")
parser.add_argument("--page", metavar="TITLE", help="only this page's labels")
parser.add_argument("--check", action="store_true", help="print only the counts and the failures")
arguments = parser.parse_args()
if unknown := set(arguments.names) - FILES.keys():
    parser.error(f"no label file {', '.join(sorted(unknown))}; choose from {', '.join(FILES)}")
report(arguments.names or FILES, arguments.page, show=not arguments.check)

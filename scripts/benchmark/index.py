"""Build the index of the evaluation articles in a temporary folder, and print its cost. Needs Linux or macOS.

python -m scripts.benchmark.index [FILE...]
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import DATA

MEGABYTE = 2**20


def main() -> None:
    dumps = sys.argv[1:] or sorted((DATA / "wikipedia").glob("articles-*.jsonl.xz"))
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "skimlight", "kb", "build", *dumps]
        subprocess.run(command, env=os.environ | {"SKIMLIGHT_HOME": home}, stdout=sys.stderr, check=True)
        size = sum(path.stat().st_blocks * 512 for path in Path(home).rglob("*"))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print_header("Processor time, s", "Peak memory, MB", "On disk, MB")
    print_row(round(used.ru_utime + used.ru_stime), peak // MEGABYTE, size // MEGABYTE)


if __name__ == "__main__":
    main()

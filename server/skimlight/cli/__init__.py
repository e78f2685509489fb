"""The command line."""

import os


def main() -> None:
    # The matrices are small: extra BLAS threads only spin, and drain a laptop. numpy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from skimlight.cli.root import skimlight
    from skimlight.cli.streams import guarded_streams

    with guarded_streams():
        skimlight(prog_name="skimlight")

"""Train everything that Skimlight ships. See docs/training.md."""

import argparse
import os

from filelock import Timeout

from scripts.train.steps import PIPELINE


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.train", description=__doc__)
    parser.add_argument("steps", nargs="*", help="only these steps, and those that they need")
    parser.add_argument("--only", action="store_true", help="take the steps that these need as they are")
    parser.add_argument("--list", action="store_true", help="say which steps are up to date, and run none")
    parser.add_argument("--clean", action="store_true", help="forget every earlier run first")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 2), help="steps at a time")
    arguments = parser.parse_args()
    if unknown := set(arguments.steps) - PIPELINE.steps.keys():
        parser.error(f"there is no step {', '.join(unknown)}. The steps are: {', '.join(PIPELINE.steps)}")
    wanted = arguments.steps or list(PIPELINE.steps)
    wanted = wanted if arguments.only else PIPELINE.with_needs(wanted)
    try:
        for name in wanted:
            PIPELINE.inputs(name, PIPELINE.manifest())
    except FileNotFoundError as error:
        parser.error(f"{error} SKIMLIGHT_DATA must name the data folder.")
    if arguments.list:
        for name in PIPELINE.steps:
            is_current = PIPELINE.is_current(name, PIPELINE.manifest())
            print(f"{name:24} {'up to date' if is_current else 'to run'}")
        return
    if arguments.clean:
        PIPELINE.save({"steps": {}})
    try:
        PIPELINE.run(wanted, max(arguments.jobs, 1))
    except Timeout:
        parser.error("another training run is under way in this clone. Wait for it, or stop it.")


if __name__ == "__main__":
    main()

"""What a tab's main thread does in Chromium."""

import time
from collections.abc import Callable
from typing import Any

from scripts.harness.browser.chromium import Chromium, ChromiumView
from scripts.harness.browser.view import wait_for

SETTLE_SECONDS = 1.5
PAINTED = "CSS.highlights.size"


def trace(browser: Chromium, tab: ChromiumView, action: Callable[[], object]) -> list[dict[str, Any]]:
    categories = ["toplevel", "devtools.timeline"]
    browser.devtools.send("Tracing.start", traceConfig={"includedCategories": categories})
    # Names the page's main thread in the trace.
    tab.run("console.timeStamp('page')")
    action()
    time.sleep(SETTLE_SECONDS)
    browser.devtools.send("Tracing.end")
    wait_for(lambda: browser.devtools.take_events("Tracing.tracingComplete"), "the trace")
    return [
        event for part in browser.devtools.take_events("Tracing.dataCollected") for event in part["value"]
    ]


def longest_task(events: list[dict[str, Any]]) -> tuple[float, float]:
    """Milliseconds on the clock, and of processor time, which other programs do not inflate."""
    stamp = next(event for event in events if event["name"] == "TimeStamp")
    thread = [event for event in events if (event["pid"], event["tid"]) == (stamp["pid"], stamp["tid"])]
    tasks = [event for event in thread if event["name"] == "ThreadControllerImpl::RunTask"]
    return max(task.get("dur", 0) for task in tasks) / 1000, max(task.get("tdur", 0) for task in tasks) / 1000

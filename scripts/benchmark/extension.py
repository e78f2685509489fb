"""Measure the page's main-thread tasks while the extension works: python -m scripts.benchmark.extension

Chromium traces the longest saved article, once the page itself has loaded. Every task on its main thread
counts, style, layout and paint included; the controls show what the page costs with highlights off.
Needs what scripts.release.screenshots needs.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

from scripts.harness.browser.chromium import Chromium, ChromiumView
from scripts.harness.browser.steps import full_sidebar, unfold
from scripts.harness.browser.tracing import PAINTED, SETTLE_SECONDS, longest_task, trace
from scripts.release.browser import WAR, WAR_ELSEWHERE, browsing

SKIMMED = "CSS.highlights.get('skimlight-skim-key')?.size"
ADD_PARAGRAPH = """$(".mw-parser-output > p:not([class])").after(Object.assign(document.createElement("p"),
    { textContent: `Paragraph ${Date.now()} on radar and convoys arrives late. `.repeat(4) }))"""
Steps = Iterator[tuple[str, Callable[[], object]]]


def on_wikipedia(browser: Chromium, tab: ChromiumView) -> Steps:
    yield "control: page adds text", lambda: tab.run(ADD_PARAGRAPH)
    narrow = {"width": 890, "height": 0, "deviceScaleFactor": 0, "mobile": False}
    yield "control: window narrows", lambda: tab.send("Emulation.setDeviceMetricsOverride", **narrow)
    tab.send("Emulation.clearDeviceMetricsOverride")
    time.sleep(SETTLE_SECONDS)
    yield "read, ask and paint", lambda: (browser.configure(wikipedia=True), tab.wait(PAINTED))
    yield "highest density", lambda: browser.configure(density=5)
    mark = next(mark for mark in tab.highlights() if mark["y"] < tab.run("innerHeight") - 30)
    yield "open a card", lambda: (tab.move_pointer(mark["x"] + 4, mark["y"] + 8), tab.see(".lookup"))
    yield "close it", lambda: tab.move_pointer(2, 2)
    yield "open and fill the sidebar", lambda: full_sidebar(browser)
    yield "text loads later", lambda: (tab.run(ADD_PARAGRAPH), time.sleep(3))
    yield (
        "scroll ten screens",
        lambda: [(tab.run("scrollBy(0, innerHeight)"), tab.frames(6)) for _ in range(10)],
    )


def on_request(browser: Chromium, tab: ChromiumView) -> Steps:
    yield "start on another site", lambda: (browser.open_popup().click("#highlight"), tab.wait(PAINTED))
    yield "skim view there", lambda: (unfold(browser.open_popup()).click("#skim"), tab.wait(SKIMMED))
    yield "text loads later there", lambda: (tab.run(ADD_PARAGRAPH), time.sleep(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    longest = defaultdict(list)
    with browsing() as browser:
        for _ in range(runs):
            for url, steps in ((WAR, on_wikipedia), (WAR_ELSEWHERE, on_request)):
                browser.configure(wikipedia=False, density=3)
                tab = browser.new_tab(url)
                time.sleep(SETTLE_SECONDS)
                for name, action in steps(browser, tab):
                    longest[name].append(longest_task(trace(browser, tab, action)))
                browser.close_views()

    print(f"Longest task in ms, over {runs} runs")
    print(f"{'':28}{'clock, median and worst':>26}{'CPU, median and worst':>26}")
    for name, tasks in longest.items():
        columns = [f"{statistics.median(times):19.0f}{max(times):7.0f}" for times in zip(*tasks, strict=True)]
        print(f"{name:28}{''.join(columns)}")


if __name__ == "__main__":
    main()

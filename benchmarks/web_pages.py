"""How long a player waits for the pages on a slow connection: 150 ms and 1.6 Mbit/s.

It starts its own servers on 127.0.0.1. It needs Playwright, and Chromium on PATH.
"""

import argparse
import shutil
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

from playwright.sync_api import Browser, BrowserContext, sync_playwright
from web_measure import conclude, fresh_server, give_up_after

FIRST, PLAY, REPEAT = "first visit", "from Play to the board", "repeat visit"
HURRIED = "from Play, pressed at once on a first visit"
MOST_RATIO = {FIRST: 0.75, REPEAT: 0.4, PLAY: 0.4}
CHOOSING_MS = 2000

_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# The page does the timing, so that Playwright's own delays are left out.
_STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("submit", () => sessionStorage.setItem("pressed", now()), true);
window.waited = new Promise((resolve) => {
  const start = Number(sessionStorage.getItem("pressed") ?? performance.timeOrigin);
  const usable = "#new-match:not([hidden]) #play, #game:not([hidden]) #board .pawn";
  new MutationObserver((_, observer) => {
    if (!document.querySelector(usable)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve([start, now()])));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});
"""


class Wait(NamedTuple):
    """Until a screen is drawn, with the requests that the server answered meanwhile."""

    seconds: float
    requests: float
    kilobytes: float


class Tab:
    """A tab on the slow connection."""

    def __init__(self, context: BrowserContext) -> None:
        self.page = context.new_page()
        self._replies: list[tuple[float, int]] = []
        self._epoch = 0.0
        session = context.new_cdp_session(self.page)
        session.on("Network.requestWillBeSent", self._set_epoch)
        session.on("Network.loadingFinished", self._count)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", _NETWORK)

    def open(self, port: int) -> Wait:
        """Go to the first page."""
        self.page.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
        return self._wait()

    def play(self) -> Wait:
        """Start a match on the default choices."""
        with self.page.expect_navigation(url="**/match/*", wait_until="commit"):
            self.page.evaluate("document.getElementById('play').click()")
        return self._wait()

    def _wait(self) -> Wait:
        start, end = (each / 1000 for each in self.page.evaluate("waited"))
        sizes = [size for at, size in self._replies if size and start <= at <= end]
        return Wait(end - start, len(sizes), sum(sizes) / 1000)

    def _set_epoch(self, event: dict[str, Any]) -> None:
        self._epoch = event["wallTime"] - event["timestamp"]

    def _count(self, event: dict[str, Any]) -> None:
        self._replies.append((self._epoch + event["timestamp"], event["encodedDataLength"]))


def visits(browser: Browser, port: int) -> Iterator[tuple[str, Wait]]:
    """One newcomer chooses, plays and comes back. Another presses Play without looking."""
    with browser.new_context() as context:
        context.add_init_script(_STOPWATCH)
        tab = Tab(context)
        yield FIRST, tab.open(port)
        tab.page.wait_for_timeout(CHOOSING_MS)
        yield PLAY, tab.play()
        tab.page.close()
        yield REPEAT, Tab(context).open(port)
    with browser.new_context() as context:
        context.add_init_script(_STOPWATCH)
        tab = Tab(context)
        tab.open(port)
        yield HURRIED, tab.play()


def measure(pythons: dict[str, str], runs: int) -> dict[tuple[str, str], Wait]:
    """The medians, by version and wait. The versions take turns to go first."""
    names = "chromium", "chromium-browser", "google-chrome"
    chromium = next(filter(None, map(shutil.which, names)), None) or sys.exit("No Chromium.")
    waits = defaultdict(list)
    with ExitStack() as opened:
        browser = opened.enter_context(sync_playwright()).chromium.launch(executable_path=chromium)
        ports = [
            (version, opened.enter_context(fresh_server("", python=python)).port)
            for version, python in pythons.items()
        ]
        for _, port in ports:
            list(visits(browser, port))  # A server's first answers fill its caches.
        for _ in range(runs):
            ports.reverse()
            for version, port in ports:
                for name, wait in visits(browser, port):
                    waits[version, name].append(wait)
    return {
        key: Wait(*map(statistics.median, zip(*each, strict=True))) for key, each in waits.items()
    }


def main() -> None:
    """Print the figures. Against another version, fail if one misses its share of that one's."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="default: 5")
    parser.add_argument("--against", metavar="PYTHON", help="compare with the version that it has")
    args = parser.parse_args()
    pythons = {"this version": sys.executable}
    if args.against:
        pythons["the other"] = args.against
    give_up_after(120 * (args.runs + 1))
    medians, targets = measure(pythons, args.runs), {}
    for name in FIRST, REPEAT, PLAY, HURRIED:
        print(f"{name}:")
        for version in pythons:
            seconds, requests, kilobytes = medians[version, name]
            print(f"  {version}: {seconds:.2f} s, {requests:.0f} requests, {kilobytes:.0f} kB")
        if args.against:
            ratio = medians["this version", name].seconds / medians["the other", name].seconds
            print(f"  {ratio:.2f} of the other's time")
            if most := MOST_RATIO.get(name):
                targets[f"{most} of its time ({name})"] = ratio <= most
    if targets:
        conclude(targets)


if __name__ == "__main__":
    main()

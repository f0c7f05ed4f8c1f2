"""Drives a stock Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from waiting import eventually

_PATIENCE_SECONDS = 120
# With no name to look up, it reaches nothing but the test's server.
_PREFERENCES = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


class Firefox:
    """One tab. `errors` holds what its scripts have thrown."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, itertools.count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def open(self, url, viewport):
        self._call("browsingContext.setViewport", context=self._tab, viewport=viewport)
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, selector, text=""):
        found = f"document.querySelector({selector!r})?.textContent.includes({text!r})"
        eventually(lambda: self.evaluate(found))

    def click(self, selector):
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._call("input.performActions", context=self._tab, actions=[mouse])

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(_PATIENCE_SECONDS))).get("id") != number:
            if reply.get("params", {}).get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def firefox(program, profile):
    (profile / "user.js").write_text(_PREFERENCES)
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen([*command, "--remote-debugging-port", "0"]) as process:
        try:
            announced = profile / "WebDriverBiDiServer.json"
            eventually(lambda: announced.exists() and announced.read_text())
            port = json.loads(announced.read_text())["ws_port"]
            url = f"ws://127.0.0.1:{port}/session"
            with connect(
                url, proxy=None, open_timeout=_PATIENCE_SECONDS, ping_interval=None
            ) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()

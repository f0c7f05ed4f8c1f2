"""Takes each kind of new plugin through the commands that `creator new-plugin` prints."""

import json
import re
import subprocess
import sys
import tempfile
import urllib.request

from play_installed import CREATOR, web_server

# For each kind: its listing, an id that it adds, and what using it prints.
KINDS = {
    "agent": ("agents", "my-agent", "Elo"),
    "formations": ("formations", "my-formations_kite", "Elo"),
    "variant": ("variants", "my-variant", "Elo"),
    "frontend": (None, "my-frontend", "RED rolled"),
    "game": ("web", "my-game", None),
    "language": ("menu", "My Language", "messages are translated"),
}


def run(command: str | list[object], folder: str) -> str:
    """The output of a shell line or an argument list, which must succeed. A game gets one move."""
    result = subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        input="a2-a3\nq\n",
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def sightings(listing: str | None, id: str, folder: str) -> set[bool]:
    """Whether the id shows, in each of the places where it should."""
    if listing is None:
        return {id in run([CREATOR, "--help"], folder)}
    if listing in ("web", "menu"):
        with web_server() as address, urllib.request.urlopen(address) as reply:
            return {(f"/pages/{id}/" if listing == "web" else id) in reply.read().decode()}
    listed = json.loads(run([CREATOR, listing, "--json"], folder))
    with web_server() as address, urllib.request.urlopen(f"{address}/api/v1/catalogue") as reply:
        return {id in [item["id"] for item in listed], f'"{id}"' in reply.read().decode()}


def try_kind(kind: str, folder: str) -> None:
    """Scaffold, install, test, use and uninstall."""
    listing, id, sign = KINDS[kind]
    printed = run([CREATOR, "new-plugin", kind, f"My {kind}"], folder)
    steps = dict(re.findall(r"^(\w+) it:\n((?:  .*\n)+)", printed, re.MULTILINE))

    def step(name: str) -> str:
        return "".join(run(line, folder) for line in steps[name].splitlines())

    step("Install")
    assert " passed" in step("Test")
    if sign:  # A game is used by `creator web`, which does not end.
        used = step("Use")
        assert sign in used, used
    assert sightings(listing, id, folder) == {True}
    step("Uninstall")
    assert sightings(listing, id, folder) == {False}
    print(f"{kind}: installed, tested, used and uninstalled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="it's a ") as scratch:
        for name in sys.argv[1:] or KINDS:
            try_kind(name, scratch)

"""`creator web --lan`, between two network namespaces that reach nothing but each other."""

import json
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

pytestmark = pytest.mark.slow

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"
CREATOR = [sys.executable, "-m", "creator_core"]
# A browser: it sends each [url, body, headers] in turn, and prints each [status, text].
BROWSER = """
import json, sys, urllib.error, urllib.request as web
opener, replies = web.build_opener(web.ProxyHandler({}), web.HTTPCookieProcessor()), []
for url, body, headers in json.load(sys.stdin):
    try:
        reply = opener.open(web.Request(url, body and json.dumps(body).encode(), headers), None, 60)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    replies.append([reply.status, reply.read().decode()])
print(json.dumps(replies))
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def network():
    """What runs a command on the laptop, and on the phone."""
    if not shutil.which("ip"):
        pytest.skip("iproute2 is not installed")
    laptop, phone = (f"creator-{side}-{secrets.token_hex(4)}" for side in ("laptop", "phone"))
    with ExitStack() as made:
        try:
            for name in laptop, phone:
                ip(f"netns add {name}")
                made.callback(ip, f"netns delete {name}")
            ip(f"-n {laptop} link add wlan0 type veth peer name wlan0 netns {phone}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"network namespaces cannot be made here: {error.stderr.decode().strip()}")
        for name, address in (laptop, LAPTOP), (phone, PHONE):
            ip(f"-n {name} address add {address}/24 dev wlan0")
            ip(f"-n {name} link set wlan0 up")
            ip(f"-n {name} link set lo up")
        yield [["ip", "netns", "exec", name] for name in (laptop, phone)]


def output(command, text=""):
    return subprocess.run(command, input=text, check=True, capture_output=True, text=True).stdout


def browse(side, *requests):
    sent = [[url, body, dict(headers)] for url, body, *headers in requests]
    return json.loads(output([*side, sys.executable, "-c", BROWSER], json.dumps(sent)))


def test_a_card_signs_a_pupil_in_from_another_computer_which_owns_nothing(network):
    laptop, phone = network
    serve = [*laptop, *CREATOR, "web", "--lan", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r":(\d+)/", server.stdout.readline())[1]
            link = json.loads(output([*laptop, *CREATOR, "players", "owner", "--json"]))
            here, there = f"http://127.0.0.1:{port}", f"http://{LAPTOP}:{port}"
            _, (_, roster), _ = browse(
                laptop,
                (f"{here}/api/v1/profile/sign-in", {"code": link["code"]}),
                (f"{here}/api/v1/club/roster", {"names": "Ann"}),
                (f"{here}/api/v1/club/access", {"closed": True}),
            )
            cards = json.loads(roster)
            assert (cards["address"], cards["reachable"]) == (f"{there}/welcome", True)
            stranger, page, signed_in, match, *owners = browse(
                phone,
                (f"{there}/api/v1/lobby", None),
                (cards["address"], None),
                (f"{there}/api/v1/profile/sign-in", {"code": cards["players"][0]["code"]}),
                (f"{there}/api/v1/matches", {"opponent": "link"}),
                (f"{there}/club", None),
                (f"{there}/api/v1/club", None, ("X-Forwarded-For", "127.0.0.1")),
                (f"{there}/api/v1/club/roster", {"names": "Eve"}),
                (f"{there}/api/v1/club/access", {"closed": False}),
            )
        finally:
            server.terminate()
    assert [stranger[0], page[0], match[0]] == [403, 200, 201]
    assert json.loads(signed_in[1])["name"] == "Ann"
    assert [status for status, _ in owners] == [403] * 4

import http.client
import os
import re
import socket
import subprocess
import sys
from contextlib import closing

import pytest


@pytest.mark.slow
def test_it_serves_at_the_address_that_it_prints():
    command = [sys.executable, "-m", "creator_core", "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]
            with closing(http.client.HTTPConnection("127.0.0.1", int(port), timeout=60)) as link:
                proxied = {"X-Forwarded-Proto": "https"}
                link.request("POST", "/api/new", '{"pattern": "letter_A.json"}', proxied)
                reply = link.getresponse()
                assert (reply.status, reply.headers["Server"]) == (200, "uvicorn")
                assert "Secure" in reply.headers["Set-Cookie"]
        finally:
            server.terminate()


@pytest.mark.slow
def test_a_busy_port_gets_a_sentence(creator):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = creator("web", env={**os.environ, "PORT": str(port)})
    assert result.returncode == 2
    assert f"Port {port} is already in use" in result.stderr


def test_a_bad_port_gets_a_sentence(creator):
    result = creator("web", "--port", "70000")
    assert result.returncode == 2
    assert "is not a port" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("count", ["0", "two", "61"])
def test_a_bad_number_of_workers_gets_a_sentence(creator, count):
    result = creator("web", "--workers", count)
    assert (result.returncode, "is not a number from 1 to 60" in result.stderr) == (2, True)


@pytest.mark.slow
def test_without_formations_it_says_what_to_install(creator):
    without = {**os.environ, "CREATOR_DISABLE_PLUGINS": "patterns_builtin"}
    result = creator("web", "--port", "0", env=without)
    assert result.returncode == 2
    assert "patterns_builtin" in result.stderr


def test_discovery_does_not_load_flask():
    check = "import sys, creator_core as cc; cc.discover(); assert 'flask' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)

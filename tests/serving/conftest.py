"""A real `gen serve` on a port of its own, and a page of it in Chromium."""

import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support import command, wait_until, write


class Served:
    def __init__(self, arguments, port, env):
        self.log = Path("log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command("serve", "--port", port, *arguments),
                stderr=log,
                env=env,
                preexec_fn=None if sys.platform == "win32" else _hear_ctrl_c,
            )

    def wait_until_ready(self):
        wait_until(lambda: "Watching" in self.said or self.process.poll() is not None)
        assert "Watching" in self.said, self.said
        self.address, port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.said).group(0, 1)
        self.port = int(port)

    @property
    def said(self):
        return self.log.read_text()

    def save(self, files):
        """Returns when the build has ended. Each file appears whole, so it causes only one."""
        for name, text in files.items():
            builds = self.said.count("Watching")
            write(".", {"saving": text})
            Path("saving").replace(name)
            wait_until(lambda builds=builds: self.said.count("Watching") > builds)

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def kill(self):
        self.process.kill()
        self.process.wait()


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # `&` ignores it


@pytest.fixture
def serve(project):
    def start(files, *arguments, port=0, env=None):
        write(project, files)
        served = Served(arguments if env else ("--no-open", *arguments), port, env)
        stack.callback(served.kill)
        served.wait_until_ready()
        return served

    with ExitStack() as stack:
        yield start


@pytest.fixture
def visit(browser):
    """A script's error fails the test."""
    trouble = []

    def opened(served):
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda m: "Error" in m.text and trouble.append(m.text))
        page.goto(served.address)
        page.evaluate("window.wasNotReloaded = true")
        return page

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        yield opened
    assert trouble == []

"""Time `gen serve`, from saving a board to having its new picture decoded in Chromium."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

BOARD = "article[data-kind=tictactoe] .stage img"
# `window.shown` becomes the time at which the page has a new picture there, ready to paint.
LOOK_OUT = """(selector) => {
  const old = document.querySelector(selector).src;
  window.shown = new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The new picture never came")), 60_000);
    new MutationObserver((_, observer) => {
      const picture = document.querySelector(selector);
      if (!picture || picture.src === old) return;
      observer.disconnect();
      picture.decode().then(() => done(Date.now() / 1000), fail);
    }).observe(document.body, { childList: true, subtree: true });
  });
}"""


@contextmanager
def served(course: Path) -> Iterator[Callable[[], float]]:
    """Serve a copy of the course. The function given saves a board, and returns the seconds."""
    browser = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not browser:
        sys.exit("chromium is not on PATH. On Debian, install the package chromium.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        boards = Path(shutil.copytree(course, Path(folder, "course")), "tictactoe.yaml")
        with _server(folder) as address:
            page = playwright.chromium.launch(executable_path=browser).new_page()
            page.goto(address)
            page.locator(BOARD).first.scroll_into_view_if_needed()
            saves = count(1)

            def save_a_board() -> float:
                text = _with_another_board(boards.read_text(), next(saves))
                page.evaluate(LOOK_OUT, BOARD)
                time.sleep(0.5)  # so that the work of the last save is over
                started = time.time()
                boards.write_text(text)
                return page.evaluate("window.shown") - started

            yield save_a_board


def _with_another_board(text: str, save: int) -> str:
    """Flips marks in the order of a Gray code, so that the browser has seen no board before."""
    cell = ((save & -save).bit_length() - 1) % 9
    mark = list(re.finditer(r"(?<= )[XO](?=\s)", text))[cell]
    return text[: mark.start()] + "XO"[mark[0] == "X"] + text[mark.end() :]


@contextmanager
def _server(folder: str) -> Iterator[str]:
    command = [sys.executable, "-m", "gen", "serve", "course", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            for line in process.stderr:
                said += line
                if address := re.search(r"http://\S+", line):
                    yield address[0]
                    return
            sys.exit(f"gen serve failed:\n{said}")
        finally:
            process.terminate()

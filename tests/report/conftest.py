"""Opening a page of the module's `site` in Chromium."""

from contextlib import contextmanager

import pytest


@pytest.fixture
def visit(browser, site):
    """Any request that leaves the disk, failed load, dialog or logged error fails the test."""

    @contextmanager
    def opened(name="output/index.html", **options):
        trouble = []
        with browser.new_context(**options) as context:
            page = context.new_page()
            page.on(
                "request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url)
            )
            page.on("console", lambda m: m.type in ("error", "warning") and trouble.append(m.text))
            # A picture that is replaced while it loads is aborted, which is no failure.
            page.on("requestfailed", lambda r: "ABORTED" in r.failure or trouble.append(r.url))
            for event in ("pageerror", "dialog"):
                page.on(event, lambda what: trouble.append(what))
            page.goto((site / name).as_uri())
            yield page
        assert trouble == []

    return opened

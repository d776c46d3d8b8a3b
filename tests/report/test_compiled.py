"""The compiled templates that one build keeps for the next."""

import pytest
from jinja2 import Environment
from jinja2.bccache import bc_magic

from gen.report.compiled import compiled_templates
from gen.report.templating import renderer


def page():
    return renderer("live-empty.html.j2", kept=compiled_templates())()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("gen.report.compiled.cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def test_they_are_compiled_once_and_again_if_damaged(cache, monkeypatch):
    first = page()
    kept = list(cache.rglob("*.cache"))
    assert kept
    for path in kept:
        path.write_bytes(bc_magic + b"damaged")
    assert page() == first
    monkeypatch.delattr(Environment, "compile")
    assert page() == first


def test_a_folder_that_cannot_be_made_costs_nothing(cache):
    cache.write_text("in the way")
    assert "No report yet" in page()

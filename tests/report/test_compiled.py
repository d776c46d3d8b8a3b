"""The compiled templates that one build keeps for the next."""

import pytest
from jinja2 import Environment
from jinja2.bccache import bc_magic

from gen.report.compiled import compiled_templates
from gen.report.templating import renderer


def page():
    return renderer("live-empty.html.j2", kept=compiled_templates())()


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path


def test_they_are_compiled_once_and_again_if_damaged(temporary, monkeypatch):
    first = page()
    kept = list(temporary.rglob("gen-*.cache"))
    assert kept
    for path in kept:
        path.write_bytes(bc_magic + b"damaged")
    assert page() == first
    monkeypatch.delattr(Environment, "compile")
    assert page() == first


def test_a_temporary_folder_that_is_missing_costs_nothing(temporary):
    temporary.rmdir()
    assert "No report yet" in page()

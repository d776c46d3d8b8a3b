"""What the builder and the requests share: the last finished build, and why none has followed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gen.core.faults import Stop
from gen.pipeline.digests import digest_of
from gen.serving.edition import empty_edition, read_edition, read_listed


class News(NamedTuple):
    edition: str
    stop: str | None

    @property
    def tag(self) -> str:
        return digest_of(*self)


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.edition = empty_edition()
        self._news = News(self.edition.name, None)
        self._has_news = threading.Condition()
        self._writing = threading.Lock()

    @contextmanager
    def building(self) -> Iterator[None]:
        """Pages hear of the build only when it has ended."""
        with self._writing:
            try:
                yield
            except Stop as stop:
                self._announce(str(stop))
                raise
            self._take_up_build()
            self._announce(None)

    def news_after(self, tag: str, most_seconds: float) -> News:
        with self._has_news:
            self._has_news.wait_for(lambda: self._news.tag != tag, most_seconds)
            return self._news

    def read(self, name: str, version: str | None) -> bytes | None:
        """A file as a finished build left it. A page gets only the version that it names.

        Another version might contradict the verdict beside it.
        """
        if name not in self.edition.files:
            return None
        if (data := self._read(name, version)) is not None:
            return data
        with self._writing:  # a build has replaced it: ours, or one in another terminal
            self._take_up_build()
            self._announce(self._news.stop)
            return self._read(name, version)

    def _read(self, name: str, version: str | None) -> bytes | None:
        files = self.edition.files
        is_current = version in (None, files.get(name))
        return read_listed(self.folder, name, files) if is_current else None

    def _take_up_build(self) -> None:
        self.edition = read_edition(self.folder) or self.edition

    def _announce(self, stop: str | None) -> None:
        with self._has_news:
            self._news = News(self.edition.name, stop)
            self._has_news.notify_all()

"""Keep the compiled recorder between runs: it is a third of javac's work on a short program."""

import tempfile
import zipfile
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gen.core.paths import cache_folder
from gen.tracing.languages.java.compiler import jdk_tool

_PACKAGE = "gen$"


class RecorderClasses:
    def __init__(self, folder: Path) -> None:
        """Puts them in `folder`, if this javac has compiled them before."""
        self.folder = folder
        paths = sorted(Path(__file__).with_name("runtime").glob("*.java"))
        self.to_compile = {f"runtime/{path.name}": path.read_text("utf-8") for path in paths}
        javac = Path(jdk_tool("javac"))
        key = repr((javac, javac.stat().st_mtime_ns, self.to_compile))
        self._kept = cache_folder() / f"java-{sha256(key.encode()).hexdigest()[:16]}.zip"
        with suppress(OSError, zipfile.BadZipFile, zlib.error), zipfile.ZipFile(self._kept) as kept:
            kept.extractall(folder)
            self.to_compile = {}

    def keep(self) -> None:
        """Once javac has succeeded. A cache that cannot be written costs only time."""
        if not self.to_compile:
            return
        with suppress(OSError):
            self._kept.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._kept.parent) as scratch:
                with zipfile.ZipFile(Path(scratch, "new"), "w") as archive:
                    for path in (self.folder / _PACKAGE).glob("*.class"):
                        if path.stem != "Givens":  # that one is the scenario's own
                            archive.write(path, f"{_PACKAGE}/{path.name}")
                Path(scratch, "new").replace(self._kept)

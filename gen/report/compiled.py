"""Keep the report's compiled templates between builds: compiling is a tenth of a small one."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import jinja2
from jinja2.bccache import Bucket, BytecodeCache, FileSystemBytecodeCache

from gen.core.paths import cache_folder


class _Optional(FileSystemBytecodeCache):
    """A damaged file or a full disk costs only the time to compile."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # unpickling may raise anything
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def compiled_templates() -> BytecodeCache | None:
    """None if there can be no folder for them.

    Jinja notices a changed template, but not that its own settings or filters have changed.
    """
    try:
        settings = b"".join(
            path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))
        )
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return _Optional(str(folder), f"jinja-{jinja2.__version__}-{crc32(settings):x}-%s.cache")

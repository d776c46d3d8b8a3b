"""Zip files whose bytes repeat."""

import io
import zipfile
from collections.abc import Mapping

EPOCH = (1980, 1, 1, 0, 0, 0)
"""The earliest date that a zip can hold. Every date is this, so that the bytes repeat."""


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, EPOCH)
            entry.create_system = 0
            is_packed = name.endswith((".png", ".gif"))
            archive.writestr(entry, content, zipfile.ZIP_STORED if is_packed else compression)
    return buffer.getvalue()

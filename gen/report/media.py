"""The media types of what a build writes. `mimetypes` would ask the machine's own settings."""

_TYPES = {
    "png": "image/png",
    "gif": "image/gif",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
}


def media_type(extension: str) -> str:
    return _TYPES.get(extension, "application/octet-stream")

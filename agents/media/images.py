"""Pictures, in the form that a model takes."""

import base64
import re

_SIGNS = {"jpeg": rb"\xff\xd8\xff", "png": rb"\x89PNG", "gif": rb"GIF8[79]a", "webp": rb"(?s)RIFF....WEBP"}


def image_type(content: bytes) -> str | None:
    """The MIME type of a picture in a format that vision models read. None for anything else."""
    return next((f"image/{name}" for name, sign in _SIGNS.items() if re.match(sign, content)), None)


def data_url(content: bytes, mime: str) -> str:
    """A picture as a data URL. The model must never get Telegram's own address for it, which holds the bot's token."""
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"

"""Recognising PDF, Word and spreadsheet files, whose text has to be extracted."""

import io
import zipfile
from typing import Literal

Format = Literal["pdf", "docx", "workbook"]  # each is a job in `isolated.py`

_ODS = b"application/vnd.oasis.opendocument.spreadsheet"


def format_of(content: bytes) -> Format | None:
    if content.startswith(b"%PDF-"):
        return "pdf"
    if not content.startswith(b"PK\x03\x04"):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
    if any(name.startswith("word/document") for name in names):
        return "docx"
    return "workbook" if "xl/workbook.xml" in names or ("content.xml" in names and _ODS in content[:200]) else None

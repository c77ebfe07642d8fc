"""What the CalDAV account and its events are called."""

import hashlib

SOURCE = "CalDAV"

REF_PREFIX = "dav-"


def ref_of(uid: str) -> str:
    """The short id by which tools name the CalDAV event with this UID."""
    return REF_PREFIX + hashlib.sha256(uid.encode(errors="replace")).hexdigest()[:8]

"""How one person, or one group, wants time read and shown."""

from typing import ClassVar

from store.record import Record

PREFERENCES_ID = "preferences"


class Preferences(Record):
    kind: ClassVar[str] = "preferences"

    id: str = PREFERENCES_ID
    zone: str | None = None
    day_first: bool | None = None  # None follows the zone's custom

    @property
    def current_zone(self) -> str | None:
        return self.zone

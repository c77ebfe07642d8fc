"""The order that a person has given to the rows of one day."""

from typing import ClassVar

from store.record import Expiring


class DayOrder(Expiring):
    """The order of one day's rows, under the date as its id. Each member has their own, also for shared to-dos."""

    kind: ClassVar[str] = "day_order"

    rows: tuple[str, ...]

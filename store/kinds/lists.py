"""Lists of to-dos. A list in the household's space is shared, and so is every open to-do on it."""

from typing import ClassVar

from store.record import HOUSEHOLD, Instant, Record, Visibility
from store.todo_indexes import name_index, name_key
from store.words import words

SHOPPING_WORDS = frozenset(
    words(
        "shopping groceries grocery supermarket einkauf einkäufe einkaufen einkaufsliste einkaufszettel supermarkt "
        "compra compras supermercado súper mercado courses commissions supermarché spesa supermercato "
        "покупки покупок продукты продуктов магазин"
    )
)
_PACKING_WORDS = frozenset(words("packing checklist packliste checkliste maleta valise valigia mala чемодан"))


def sounds_like_a_checklist(name: str) -> bool:
    """Whether a new list of this name starts as a checklist."""
    return not (SHOPPING_WORDS | _PACKING_WORDS).isdisjoint(words(name))


class TodoList(Record):
    kind: ClassVar[str] = "list"
    place: ClassVar[Visibility] = Visibility.SHAREABLE
    undoable: ClassVar[bool] = True
    mendable: ClassVar[bool] = True

    name: str  # as it was typed
    other_names: tuple[str, ...] = ()  # that it also answers to
    owner: int | None = None  # who may end its sharing. None stands for the installation's owner
    sections: tuple[str, ...] = ()  # in their order
    archived_at: Instant | None = None
    is_checklist: bool = False  # like a shopping list: its undated items stay out of /list
    is_live: bool = False  # a group's list that /share has given a live message. A group has no other space

    @property
    def is_shared(self) -> bool:
        return self.space == HOUSEHOLD or self.is_live

    def is_called(self, name: str) -> bool:
        """Whether this is the list's own name. Its `other_names` do not count."""
        return name_key(name) == name_key(self.name)

    def section_called(self, name: str) -> str | None:
        """The section as this list spells it."""
        return next((each for each in self.sections if each.casefold() == name.casefold()), None)

    def indexes(self) -> dict[str, float]:
        state = "archived" if self.archived_at else "active"
        marks = {"shared": self.is_shared, "checklists": self.is_checklist and not self.archived_at}
        names = map(name_index, (self.name, *self.other_names))
        return dict.fromkeys((state, *filter(marks.get, marks), *names), 0)

    def indexed_text(self) -> str:
        return self.name

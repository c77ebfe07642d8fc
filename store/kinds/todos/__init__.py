"""To-dos. `Todo` is built in three steps: its `fields`, its `timing`, and the indexed `record`."""

from store.kinds.todos.fields import TurnSwap, TurnTaker, WeeklyGoal
from store.kinds.todos.record import UNDATED, Todo
from store.kinds.todos.timing import IMPORTANT_NAG

__all__ = ["IMPORTANT_NAG", "UNDATED", "Todo", "TurnSwap", "TurnTaker", "WeeklyGoal"]

"""The order in which readers are offered a message."""

from enum import IntEnum, auto


class Stage(IntEnum):
    """A reader's place in the order.

    The first reader to return True has handled the message. What its words ask for is not a stage, but an intent.
    """

    IMPORT = auto()
    PREPARE = auto()  # turns voice, forwards and files into text, by replacing `turn.event`
    PASTED_SECRET = auto()
    ANSWER = auto()  # to a question that the bot has just asked
    REPLY_TO_ALERT = auto()
    REPLY_TO_QUESTION = auto()
    PIN = auto()
    LOCATION = auto()

    REMIND_ABOUT_REPLY = auto()  # an edited message starts here
    INTENT = auto()  # `phrases.read`, and the feature that `routes.intent` names for the result
    NO_MODEL = auto()

    EDIT_NOTE = auto()  # only now, since the readers before it must see the bare words
    REPLY_FOR_AGENT = auto()
    AGENT = auto()

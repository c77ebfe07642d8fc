"""`Refused`, which every action raises when it will not do something, and its kinds."""


class Refused(Exception):
    """A request that was not carried out, with a message worded for a person.

    `advice` is for the model alone, and a `passing` refusal is worth a retry.
    """

    def __init__(self, message: str, *, advice: str = "", passing: bool = False) -> None:
        super().__init__(message)
        self.advice = advice
        self.passing = passing

    @property
    def for_model(self) -> str:
        return f"{self} {self.advice}".rstrip()


class NotFound(Refused):
    """The request names a record that is not there, or that the person may not see."""


class Outdated(Refused):
    """The request does not fit the record as it now stands."""


class TooMany(Refused):
    """A limit is reached. The same request may work later."""


class NotSent(Refused):
    """The request never went out, so it certainly had no effect."""


class Unclear(Refused):
    """The request went out and no answer came back, so it may or may not have taken effect."""

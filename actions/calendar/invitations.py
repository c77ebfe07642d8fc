"""Whether a calendar's owner said no to an event in it."""

from collections.abc import Iterable, Mapping


def has_declined(owners: Iterable[str], guests: Iterable[tuple[str, Mapping[str, str]]]) -> bool:
    """Whether one of a calendar's `owners` has declined an event.

    `guests` are each ATTENDEE with its parameters. Google names a person's calendar by their address.
    """
    addresses = {_address(owner) for owner in owners if "@" in owner}
    return any(
        parameters.get("PARTSTAT", "").upper() == "DECLINED"
        and bool(addresses & {_address(guest), _address(parameters.get("EMAIL", ""))})
        for guest, parameters in guests
    )


def _address(text: str) -> str:
    return text.strip().lower().removeprefix("mailto:")

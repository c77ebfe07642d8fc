"""Where a piece of text came from: the user, a source, or the model after reading a source."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import unquote

from actions import listings
from actions.errors import Refused
from actions.http.addresses import parse_url
from agents.context import Context, Run
from store import sources
from store.kinds.memory import PROFILE_FIELDS, FactRecord, Note
from store.kinds.todos import Todo
from store.words import terms, words

RECENT_EXCHANGES = 8
MAX_LINKS = 600  # of one text
COPIED_WORDS = 4  # this many in a row are a copy, not chance
REWORDED_TERMS = 3  # and so are this many in any order, when they make up a third of a text
SHORTEST_TELLING = 3  # letters; shorter words are shared by chance

_LINK = re.compile(r"""(?:[a-z]{4,7}://|(?<![\w.@/-])(?=[\w-]{1,63}\.[\w-]{2}))[^\s<>"`]+""", re.IGNORECASE)
_HOST = re.compile(r"(?<![\w-])[\w-]{1,63}\.(?:[\w-]{1,63}\.){0,5}[a-z]{2,20}\b", re.IGNORECASE)
_ENCODED = re.compile(r"[^\W_]{20}|\d{9}")
_IN_ANY_LINK = frozenset(terms("http https www com org net html api"))
# What a model adds when it restates a wish. None of it can carry an order of its own.
_FILLER = frozenset(
    terms(
        "user users always please reply replies answer answers respond response responses message messages use keep "
        "prefer prefers want wants like likes future now call address name named speak write talk language brief short"
    )
)


def typed_for_run(run: Run) -> str:
    """What the user typed for this run, without whatever they forwarded."""
    request = re.sub(r"<outside>.*?(</outside>|$)", " ", run.progress.request, flags=re.DOTALL)
    return "\n".join([request, *run.progress.answers])


def is_users_own(run: Run, text: str, *, before: str = "") -> bool:
    """Whether the text says nothing but what the user has just said, and what it said before."""
    said = f"{typed_for_run(run)}\n{before}"
    known = _all_terms(said)
    if not (stated := _all_terms(text)):
        return text.casefold() in said.casefold()
    return stated <= known | _FILLER and bool(stated & known)


@contextmanager
def as_typed(run: Run, text: str) -> Iterator[None]:
    """Leaves what the block saves unmarked as outside text, if `text` says only what the user has just typed."""
    context, was_outside = run.context, run.context.origin.outside
    if was_outside and run.progress.purpose == "chat" and is_users_own(run, text):
        context.origin = context.origin.but(outside=False)
    try:
        yield
    finally:
        context.origin = context.origin.but(outside=was_outside or context.origin.outside)


def is_named_by_user(run: Run, text: str) -> bool:
    return bool((_all_terms(text) - _FILLER or _all_terms(text)) & _all_terms(typed_for_run(run)))


def _all_terms(text: str) -> set[str]:
    return {term for word in set(words(text)) for term in terms(word)}


def _stored_outside(run: Run) -> list[str]:
    return [
        record.searchable()
        for record in run.shortlist.values()
        if isinstance(record, Todo | FactRecord) and record.origin.outside
    ]


def has_fresh_outside_text(run: Run) -> bool:
    """Whether outside text is part of the conversation, not just one of the stored records in the prompt."""
    return run.progress.read_outside or run.context.origin.outside or bool(set(run.carried) - set(_stored_outside(run)))


def _borrowed(run: Run, text: str, lenders: Iterable[str]) -> set[str]:
    """The terms that the text shares with the lenders and that the user has not just said."""
    shared = _all_terms(text) & _all_terms("\n".join(lenders)) - _all_terms(typed_for_run(run)) - _FILLER - _IN_ANY_LINK
    return {term for term in shared if len(term) >= SHORTEST_TELLING or not term.isascii()}


def draws_on_outside(run: Run, text: str) -> bool:
    return bool(_borrowed(run, text, run.carried))


def may_be_suggested(run: Run, text: str) -> bool:
    """Whether outside text in the prompt could be behind what the model wrote."""
    if not run.carries_outside or is_users_own(run, text):
        return False
    return has_fresh_outside_text(run) or draws_on_outside(run, text) or not is_named_by_user(run, text)


def may_carry_data(run: Run, address: str) -> bool:
    """Whether a link that the model chose holds a word of any stored record, or what looks like encoded text."""
    spelt = unquote(address)
    stored = (
        record.searchable() or record.model_dump_json(include=set(PROFILE_FIELDS)) for record in run.shortlist.values()
    )
    return bool(_ENCODED.search(spelt) or _borrowed(run, spelt, stored))


def mark_if_copied(run: Run, written: str) -> None:
    """Marks the turn as outside text if the model repeats some from earlier, so that history and saves stay marked."""
    if not run.carried:
        return
    is_reworded = len(_borrowed(run, written, run.carried)) >= max(REWORDED_TERMS, len(_all_terms(written)) / 3)
    if is_reworded or _pieces(written) & _pieces("\n".join(run.carried)) - _pieces(typed_for_run(run)):
        run.context.origin = run.context.origin.but(outside=True)


def _pieces(text: str) -> set[str]:
    found = words(text)
    runs = (" ".join(found[start : start + COPIED_WORDS]) for start in range(len(found) - COPIED_WORDS + 1))
    return {*runs, *(host.lower() for host in _HOST.findall(text))}


def _link_key(address: str) -> str:
    """A key for a link, equal only for spellings whose difference carries no data."""
    url = parse_url("https://" + re.sub(r"^[a-zA-Z]+://", "", address.strip()))
    site = f"{url.userinfo.decode()}@{url.netloc.decode().removeprefix('www.')}"
    return site + url.raw_path.decode().removesuffix("/")


def _links(text: str) -> Iterator[str]:
    """The keys of a text's links, with and without the marks that may belong to the sentence around each."""
    for found in _LINK.findall(text.replace("\\/", "/").replace("](", "] ("))[:MAX_LINKS]:
        bare = found.rstrip(".,;:!?'’”»*_]}")
        for spelling in {found, bare, bare.removesuffix(")"), bare.rstrip(").")}:
            with suppress(Refused):
                yield _link_key(spelling)


async def note_links(context: Context, supplied: str) -> None:
    """Remembers the links in a text as supplied by the user or a source, so that the model may open them."""
    await sources.add(context.changes, set(_links(supplied)), context.now)


async def note_users_links(run: Run) -> None:
    """Remembers the links in the user's request.

    A job's can be the model's wording, so it counts only if no outside text had a hand in it.
    """
    if run.progress.purpose == "chat":
        await note_links(run.context, "\n".join([run.progress.request, *run.progress.answers]))
    elif not run.context.origin.outside:
        await note_links(run.context, typed_for_run(run))


async def was_supplied(run: Run, address: str) -> bool:
    """Whether the user or a source gave this address, so that the model did not make it up."""
    context, link = run.context, _link_key(address)
    if await sources.has(context.changes, link):
        return True
    exchanges = await listings.exchanges_at(context.address).page(context.changes, RECENT_EXCHANGES)
    # Not what this run has saved: the model could write a link down and then "find" it.
    stored = (record for id_, record in run.shortlist.items() if id_ not in run.touched)
    trusted = [
        *(exchange.said for exchange in exchanges if not exchange.outside),
        *(record.searchable() for record in stored if isinstance(record, Todo | Note) and not record.origin.outside),
    ]
    return link in set(_links("\n".join(trusted)))

"""`keepword token`: makes, lists and revokes tokens. A secret goes to standard output alone, for a script to take."""

import argparse
import sys

from actions.commit import CommandContext
from actions.errors import Refused
from actions.tokens import as_given_out, local_address, make_token, rename_token, revoke_token, tokens_of
from bot.cards.tokens import FEED_REACH, GRANTS, last_use
from bot.cli.transfer.person import add_user_argument, run_as_person
from configuration import SettingsError, load_settings
from store.kinds.tokens import Grant, Token


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(act=_list, zone=None, user=None)
    verbs = parser.add_subparsers(title="what to do", metavar="[VERB]")
    for verb, act, summary, names in (
        ("list", _list, "show the tokens (the default)", ()),
        ("new", _new, "make a token and print its secret, once", ("name",)),
        ("feed", _feed, "make a secret .ics address for a calendar app", ("name",)),
        ("hook", _hook, "make a secret address that rings the reminders which wait for that name", ("name",)),
        ("location", _location, "make a secret address for the OwnTracks app", ("name",)),
        ("rename", _rename, "give one another name", ("name", "new_name")),
        ("revoke", _revoke, "end one at once", ("name",)),
    ):
        subparser = verbs.add_parser(verb, help=summary, description=summary)
        subparser.set_defaults(act=act)
        for name in names:
            subparser.add_argument(name, help="the token's " + name.replace("_", " "))
        if verb == "new":
            subparser.add_argument("--read-only", action="store_true", help="it can change nothing")
        add_user_argument(subparser)


def run(arguments: argparse.Namespace) -> int:
    run_as_person(load_settings(), arguments, lambda person: arguments.act(person, arguments), with_bot_settings=True)
    return 0


async def _list(person: CommandContext, _arguments: argparse.Namespace) -> None:
    tokens = await tokens_of(person)
    width = max((len(token.name) for token in tokens), default=0)
    grant_width = max((len(GRANTS[token.grant]()) for token in tokens), default=0)
    for token in tokens:
        print(f"{token.name:{width}}  {GRANTS[token.grant]():{grant_width}}  {last_use(token, person.now)}")
    if not tokens:
        print("There are no tokens. `keepword token new NAME` makes one.", file=sys.stderr)


async def _new(person: CommandContext, arguments: argparse.Namespace) -> None:
    made = await make_token(person, arguments.name, "read" if arguments.read_only else "full")
    await person.commit()
    print(made.secret)
    print(f"That is the secret of “{made.token.name}”. It is not shown again.", file=sys.stderr)


async def _feed(person: CommandContext, arguments: argparse.Namespace) -> None:
    await _print_address(person, arguments.name, "feed", "Subscribe to that address in a calendar app.")
    print(FEED_REACH(), file=sys.stderr)


async def _hook(person: CommandContext, arguments: argparse.Namespace) -> None:
    await _print_address(person, arguments.name, "hook", f"A POST to it rings what waits for “{arguments.name}”.")


async def _location(person: CommandContext, arguments: argparse.Namespace) -> None:
    await _print_address(person, arguments.name, "location", "In OwnTracks, choose HTTP and paste that as its URL.")


async def _print_address(person: CommandContext, name: str, grant: Grant, use: str) -> None:
    settings = person.settings
    if settings.api_port is None:
        raise SettingsError("The address is served on the API's port. Set KEEPWORD_API_PORT first.")
    made = await make_token(person, name, grant)
    await person.commit()
    print(as_given_out(made, settings.public_url or local_address(settings)))
    hint = "" if settings.public_url else " For a phone to reach it, set KEEPWORD_PUBLIC_URL."
    print(f"{use} It is secret, and not shown again.{hint}", file=sys.stderr)


async def _named(person: CommandContext, name: str) -> Token:
    tokens = await tokens_of(person)
    for token in tokens:
        if token.name.casefold() == " ".join(name.split()).casefold():
            return token
    raise Refused(f"No token has that name. There are: {', '.join(token.name for token in tokens) or 'none'}.")


async def _rename(person: CommandContext, arguments: argparse.Namespace) -> None:
    token = await rename_token(person, (await _named(person, arguments.name)).id, arguments.new_name)
    await person.commit()
    print(f"It is named “{token.name}” now.")


async def _revoke(person: CommandContext, arguments: argparse.Namespace) -> None:
    token = await revoke_token(person, (await _named(person, arguments.name)).id)
    await person.commit()
    print(f"Revoked “{token.name}”.")

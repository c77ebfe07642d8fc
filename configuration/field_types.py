"""The types of settings' values. Each check tidies a value, or raises `ValueError` with what it must be."""

import difflib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr

from textfiles.mail_accounts import MailAccount, read_account
from wording.catalogue import LANGUAGES

MIN_API_TOKEN_LENGTH = 16


def address_check(*schemes: str) -> Callable[[str], str]:
    """A function that accepts only a URL with one of these schemes."""

    def check(url: str) -> str:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in schemes and parts.port != 0 and (parts.hostname or parts.scheme == "unix")
        except ValueError:
            usable = False
        if not usable or re.search(r"\s", url):
            raise ValueError("must be an address that starts with " + " or ".join(f"{s}://" for s in schemes))
        return url

    return check


def address_with(*schemes: str) -> AfterValidator:
    """The validator for a URL with one of these schemes."""
    return AfterValidator(address_check(*schemes))


def _secret(pattern: str, complaint: str) -> AfterValidator:
    def check(secret: SecretStr) -> SecretStr:
        if not re.fullmatch(pattern, secret.get_secret_value(), re.ASCII):
            raise ValueError(complaint)
        return secret

    return AfterValidator(check)


def split_words(value: Any) -> Any:
    """Splits a text at spaces, commas and semicolons, ignoring brackets and quotes."""
    return tuple(re.findall(r"""[^\s,;\[\]"']+""", value)) if isinstance(value, str) else value


def _ungroup(value: Any) -> Any:
    """Accept 200,000 and 200 000. "1.500" may mean either of two numbers, so it is refused."""
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", value):
        raise ValueError("is ambiguous: write it without a thousands separator")
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}([,'\s]\d{3})+", value):
        return re.sub(r"\D", "", value)
    return value


def check_user_id(value: Any) -> Any:
    if not re.fullmatch(r"[1-9][0-9]{0,18}", str(value)):
        raise ValueError("must be numeric Telegram user ids with commas between them, not @names")
    return value


def read_channels(text: str, example: str = "ntfys://topic") -> list[tuple[int | None, str]]:
    """Splits entries such as `USER_ID=ADDRESS` into pairs.

    Commas and semicolons may be part of an address, so they part two entries only where another plainly begins.
    """
    found: list[tuple[int | None, str]] = []
    for number, entry in enumerate(re.split(r"[,;]?\s+|[,;](?=(?:\d+=)?\w+://)", text.strip(" ,;")), 1):
        match = re.fullmatch(r"(?:([1-9][0-9]{0,18})=)?([A-Za-z0-9]{2,32}://.*)", entry)
        if not match:
            raise ValueError(f"must hold entries like 123456={example}, and entry {number} is not one")
        if not match[1] and found and found[-1][0]:  # it could be meant for the owner, or for that person
            raise ValueError(f"must say whose entry {number} is: put the user's id and = before it")
        found.append((int(match[1]) if match[1] else None, match[2]))
    return found


def read_mail_accounts(text: str) -> dict[int | None, MailAccount]:
    entries = read_channels(text, "imaps://LOGIN:PASSWORD@HOST/FOLDER, with %20 for a space")
    if len(dict(entries)) < len(entries):
        raise ValueError("must hold one folder at most for each person")
    return {user: read_account(url) for user, url in entries}


def checked_secret(check: Callable[[str], object]) -> AfterValidator:
    """The validator that runs `check` on a secret's value, and keeps the secret as it is."""

    def run(secret: SecretStr) -> SecretStr:
        check(secret.get_secret_value())
        return secret

    return AfterValidator(run)


def check_zone(name: str) -> str:
    if re.fullmatch(r"UTC|[A-Z][a-z]+(/[A-Z][a-z]+(_[A-Z][a-z]+)*)+", name):  # listing every zone is slow
        with suppress(ZoneInfoNotFoundError, OSError, ValueError):
            return ZoneInfo(name).key
    zones = {zone.lower(): zone for zone in available_timezones()}
    wanted = name.lower().replace(" ", "_")
    if wanted in zones:
        return zones[wanted]
    near = [key for key in sorted(zones) if key.endswith("/" + wanted)] or difflib.get_close_matches(wanted, zones, 1)
    raise ValueError(f"must be a time zone name such as {zones[near[0]] if near else 'Europe/Paris'}")


def check_language(code: str) -> str:
    if (language := re.split("[-_]", code.lower())[0]) not in LANGUAGES:
        raise ValueError(f"must be one of {', '.join(LANGUAGES)}")
    return language


def _path(path: Path) -> Path:
    try:
        os.fsencode(path)
        return path.expanduser().absolute()
    except UnicodeEncodeError:
        raise ValueError("has letters that this locale cannot write: set LANG=C.UTF-8") from None
    except RuntimeError:
        raise ValueError("names a home folder that does not exist") from None


def _bare_address(url: str) -> str:
    if re.search("[?#]", url) or "@" in urlsplit(url).netloc:
        raise ValueError("must be an address without a password, a ? or a #")
    return url


def without_suffix(suffix: str) -> AfterValidator:
    """The validator that takes a trailing slash and `suffix` off a URL."""
    return AfterValidator(lambda url: url.rstrip("/").removesuffix(suffix))


_lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
in_upper_case = BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)

Url = Annotated[str, address_with("http", "https")]
BaseUrl = Annotated[Url, without_suffix("/")]
ModelUrl = Annotated[Url, without_suffix("/chat/completions")]
AppUrl = Annotated[str, address_with("https"), AfterValidator(_bare_address), without_suffix("/app")]
Key = Annotated[SecretStr, _secret(r"[!-~]+", "must hold only the key, without spaces or accented letters")]
BotToken = Annotated[SecretStr, _secret(r"\d+:[\w-]+", "must be the token from @BotFather, like 123456:ABC-def")]
ApiToken = Annotated[
    SecretStr,
    _secret(rf"[!-~]{{{MIN_API_TOKEN_LENGTH},}}", f"must be {MIN_API_TOKEN_LENGTH} or more characters, without spaces"),
]
WebhookSecret = Annotated[SecretStr, _secret(r"[\w-]{1,256}", "must be up to 256 letters, digits, _ or -")]
Count = Annotated[int, Field(gt=0), BeforeValidator(_ungroup)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_ungroup)]
Words = Annotated[tuple[str, ...], BeforeValidator(split_words)]
Location = Annotated[Path, AfterValidator(_path)]
Effort = Annotated[Literal["none", "minimal", "low", "medium", "high", "xhigh"], _lower]

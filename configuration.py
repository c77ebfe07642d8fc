"""Validated settings. Importing this module reads nothing: `load_settings` does."""

import difflib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError
from tzlocal import get_localzone_name

from textfiles.env_file import SettingsError as SettingsError
from textfiles.env_file import read_env_file
from textfiles.mail_accounts import MailAccount, read_account
from wording.catalogue import LANGUAGES, N_

SAVED_SETTINGS_NAME = "settings.env"
MIN_API_TOKEN_LENGTH = 16
ALWAYS_THINKS = re.compile(r"gpt-oss", re.IGNORECASE)  # it takes levels of effort, but not `none`
OLLAMA_PORT = 11434
OPENAI_URL = "https://api.openai.com/v1"
TURN_SEARCH_ON = N_("Set TAVILY_API_KEY or SEARXNG_URL, or KEEPWORD_KEYLESS_SEARCH=true.").english
# Shorter keys are placeholders for servers that need none; hiding "x" would garble every line.
MIN_SECRET_LENGTH = 6
# Settings of an outside service keep that service's customary name; the rest start with KEEPWORD_.
SERVICES = ("telegram", "openai", "redis", "tavily", "searxng", "open_meteo", "openweathermap", "calcom", "caldav")


def _address_check(*schemes: str) -> Callable[[str], str]:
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


def _address(*schemes: str) -> AfterValidator:
    return AfterValidator(_address_check(*schemes))


def _secret(pattern: str, complaint: str) -> AfterValidator:
    def check(secret: SecretStr) -> SecretStr:
        if not re.fullmatch(pattern, secret.get_secret_value(), re.ASCII):
            raise ValueError(complaint)
        return secret

    return AfterValidator(check)


def _split(value: Any) -> Any:
    return tuple(re.findall(r"""[^\s,;\[\]"']+""", value)) if isinstance(value, str) else value


def _ungroup(value: Any) -> Any:
    """Accept 200,000 and 200 000. "1.500" may mean either of two numbers, so it is refused."""
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", value):
        raise ValueError("is ambiguous: write it without a thousands separator")
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}([,'\s]\d{3})+", value):
        return re.sub(r"\D", "", value)
    return value


def _user_id(value: Any) -> Any:
    if not re.fullmatch(r"[1-9][0-9]{0,18}", str(value)):
        raise ValueError("must be numeric Telegram user ids with commas between them, not @names")
    return value


def _channels(text: str, example: str = "ntfys://topic") -> list[tuple[int | None, str]]:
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


def _mail_accounts(text: str) -> dict[int | None, MailAccount]:
    entries = _channels(text, "imaps://LOGIN:PASSWORD@HOST/FOLDER, with %20 for a space")
    if len(dict(entries)) < len(entries):
        raise ValueError("must hold one folder at most for each person")
    return {user: read_account(url) for user, url in entries}


def _checked(check: Callable[[str], object]) -> AfterValidator:
    def run(secret: SecretStr) -> SecretStr:
        check(secret.get_secret_value())
        return secret

    return AfterValidator(run)


def _zone(name: str) -> str:
    if re.fullmatch(r"UTC|[A-Z][a-z]+(/[A-Z][a-z]+(_[A-Z][a-z]+)*)+", name):  # listing every zone is slow
        with suppress(ZoneInfoNotFoundError, OSError, ValueError):
            return ZoneInfo(name).key
    zones = {zone.lower(): zone for zone in available_timezones()}
    wanted = name.lower().replace(" ", "_")
    if wanted in zones:
        return zones[wanted]
    near = [key for key in sorted(zones) if key.endswith("/" + wanted)] or difflib.get_close_matches(wanted, zones, 1)
    raise ValueError(f"must be a time zone name such as {zones[near[0]] if near else 'Europe/Paris'}")


def _language(code: str) -> str:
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


def _bare(url: str) -> str:
    if re.search("[?#]", url) or "@" in urlsplit(url).netloc:
        raise ValueError("must be an address without a password, a ? or a #")
    return url


def _without(suffix: str) -> AfterValidator:
    return AfterValidator(lambda url: url.rstrip("/").removesuffix(suffix))


_lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_upper = BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)

Url = Annotated[str, _address("http", "https")]
BaseUrl = Annotated[Url, _without("/")]
ModelUrl = Annotated[Url, _without("/chat/completions")]
Key = Annotated[SecretStr, _secret(r"[!-~]+", "must hold only the key, without spaces or accented letters")]
BotToken = Annotated[SecretStr, _secret(r"\d+:[\w-]+", "must be the token from @BotFather, like 123456:ABC-def")]
ApiToken = Annotated[
    SecretStr,
    _secret(rf"[!-~]{{{MIN_API_TOKEN_LENGTH},}}", f"must be {MIN_API_TOKEN_LENGTH} or more characters, without spaces"),
]
WebhookSecret = Annotated[SecretStr, _secret(r"[\w-]{1,256}", "must be up to 256 letters, digits, _ or -")]
Count = Annotated[int, Field(gt=0), BeforeValidator(_ungroup)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_ungroup)]
Words = Annotated[tuple[str, ...], BeforeValidator(_split)]
Location = Annotated[Path, AfterValidator(_path)]
Effort = Annotated[Literal["none", "minimal", "low", "medium", "high", "xhigh"], _lower]


class Settings(BaseModel):
    """Every setting. `scripts/reference` makes the manual's page from the headings and docstrings below."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    # --- Telegram ---
    telegram_bot_token: BotToken | None = None
    """The token from @BotFather. Only the bot and its workers need it."""
    telegram_api_url: Annotated[Url, _without("/bot")] = "https://api.telegram.org"
    """The address of another Bot API server, without `/bot`."""
    telegram_allowed_users: Annotated[
        tuple[Annotated[int, BeforeValidator(_user_id)], ...], BeforeValidator(_split)
    ] = ()
    """Numeric user ids; the first is the owner. Without it, start-up prints a one-time link for the owner."""

    # --- Models ---
    openai_api_key: Key | None = None
    """The provider's key. A local server needs none. With no key and no address, Keepword runs without a model."""
    openai_base_url: ModelUrl | None = None
    """Any address that speaks OpenAI's chat completions; most end in `/v1`. Unset, it is OpenAI's."""
    openai_model: str = "gpt-6-luna"
    """The main model. It must support tool calling."""
    reasoning_effort: Effort | None = None
    """`none`, `minimal`, `low`, `medium`, `high` or `xhigh`. Unset, `luna` and Ollama get the least that they take."""
    small_model: bool | None = None
    """Holds the model to a JSON schema and a short prompt. Unset, it is true on Ollama's port, but not for gpt-oss."""
    model_timeout: Seconds = 60
    """Seconds to wait for one answer. Raise it for a slow local model."""
    fallback_model: str | None = None
    """Takes over while the main model is down."""
    fallback_base_url: ModelUrl | None = None
    """The fallback's address, if it is not the main model's."""
    fallback_api_key: Key | None = None
    """The fallback's key."""
    research_model: str | None = None
    """Plans and writes research reports in place of the main model."""
    vision_model: str | None = None
    """Reads photos in place of the main model."""
    embedding_model: str | None = None
    """The provider's embedding model, for search by meaning."""
    local_embedding_model: str | None = None
    """An embedding model that runs on this machine. It wins over the provider's."""
    transcription_model: str | None = None
    """The provider's model for voice notes. Unset, Keepword picks the usual one for that provider."""
    local_whisper_model: str | None = None
    """A Whisper model that transcribes voice notes on this machine."""

    # --- Storage and running ---
    redis_url: Annotated[str, _address("redis", "rediss", "unix")] | None = Field(default=None, repr=False)
    """Your own Redis: `redis://`, `rediss://` or `unix://`. Unset, Keepword runs a private one."""
    data_dir: Location = Field(default_factory=lambda: user_data_path("keepword"))
    """The data folder: `~/.local/share/keepword`, or `~/Library/Application Support/keepword` on macOS."""
    backups_kept: Annotated[int, Field(ge=0)] = 3
    """How many daily backups of the private Redis to keep; 0 makes none."""
    timezone: Annotated[str, AfterValidator(_zone)] | None = None
    """A name such as `Europe/Paris`, for people who have set none. When it is given, nobody is asked."""
    language: Annotated[str, AfterValidator(_language)] | None = None
    """`en`, `es`, `de`, `fr`, `pt`, `ru` or `it`, for people who have chosen none. Unset, it follows Telegram."""
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], _upper] = "INFO"
    """`DEBUG`, `INFO`, `WARNING` or `ERROR`."""
    heartbeat_file: Location | None = None
    """A file that is touched every 15 seconds while the process is responsive, for a health check."""

    # --- When Telegram is not enough ---
    apprise_urls: Annotated[SecretStr, _checked(_channels)] | None = None
    """Each person's second channel: `USER_ID=ADDRESS`, with spaces between entries."""
    watch_url: Annotated[SecretStr, _checked(_address_check("http", "https"))] | None = None
    """Gets a `GET` each minute while reminders can go out, for Healthchecks or Uptime Kuma."""

    # --- Mail ---
    mail_urls: Annotated[SecretStr, _checked(_mail_accounts)] | None = None
    """Each person's folder to read: `USER_ID=imaps://LOGIN:PASSWORD@HOST:PORT/FOLDER`, with spaces between entries."""
    mail_seconds: Seconds = 60
    """Seconds between two looks at a mail folder."""

    # --- HTTP API and webhook ---
    api_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    """Turns on the HTTP API at this port. It needs `KEEPWORD_API_TOKEN` or `KEEPWORD_PUBLIC_URL` too."""
    api_host: str = "127.0.0.1"
    """The address to listen on."""
    api_token: ApiToken | None = None
    """A bearer token of 16 or more characters that acts as the owner."""
    public_url: Annotated[str, _address("https"), AfterValidator(_bare), _without("/app")] | None = None
    """The HTTPS address at which phones reach the API's port. It turns on the app inside Telegram."""
    webhook_url: Url | None = None
    """The public address at which Telegram reaches the API's port. Unset, Keepword polls."""
    webhook_secret: WebhookSecret | None = None
    """What Telegram must send with each update: letters, digits, `_` and `-`. Unset, it is derived from the token."""

    # --- Limits ---
    daily_token_cap: Count | None = None
    """Model tokens for each person in a day. At the cap the model stops, and everything else goes on."""
    max_steps: Count = 12
    """Model calls for one message."""
    turn_seconds: Seconds = 300
    """Seconds for one message."""
    job_max_steps: Count = 40
    """Model calls for one background job."""
    job_max_tokens: Count = 400_000
    """Model tokens for one job."""
    job_max_seconds: Seconds = 1800
    """Seconds for one job."""
    workspace_mb: Count = 100
    """Megabytes for each person's files."""

    # --- Tools ---
    allowed_hosts: Words = ()
    """Private or local hosts that the web tools and calendar subscriptions may reach."""
    shell_programs: Words = ()
    """Programs that the owner may run with the shell tool. With none, the tool is off."""
    mcp_config: Location | None = None
    """A JSON file of MCP servers whose tools the assistant may call."""
    tavily_api_key: Key | None = None
    """A key to search the web with Tavily."""
    tavily_url: BaseUrl = "https://api.tavily.com"
    """Tavily's address."""
    searxng_url: BaseUrl | None = None
    """A SearXNG with JSON enabled, to search the web with."""
    keyless_search: bool = True
    """Whether to search public engines when neither Tavily nor SearXNG is set."""
    open_meteo_url: BaseUrl = "https://api.open-meteo.com"
    """Open-Meteo's address, for weather without a key."""
    open_meteo_geocoding_url: BaseUrl = "https://geocoding-api.open-meteo.com"
    """Open-Meteo's address for looking up places."""
    openweathermap_api_key: Key | None = None
    """A key to get the present weather from OpenWeatherMap."""
    openweathermap_url: BaseUrl = "https://api.openweathermap.org"
    """OpenWeatherMap's address."""
    calcom_api_key: Key | None = None
    """A Cal.com key, sent with the owner's requests only. Booking works without one."""
    calcom_url: BaseUrl = "https://api.cal.com/v2"
    """The address of Cal.com's API, or of one that you host."""
    caldav_url: Url | None = None
    """The owner's CalDAV calendar or account. It needs the `caldav` extra."""
    caldav_username: str | None = None
    """The CalDAV account's name."""
    caldav_password: SecretStr | None = None
    """The CalDAV account's password."""

    @property
    def default_zone(self) -> str:
        """The zone of whoever has set none."""
        return self.timezone or "UTC"

    @property
    def has_model(self) -> bool:
        return self.openai_api_key is not None or self.openai_base_url is not None

    @property
    def has_embeddings(self) -> bool:
        return bool(self.embedding_model or self.local_embedding_model)

    @property
    def has_search(self) -> bool:
        return bool(self.tavily_api_key or self.searxng_url or self.keyless_search)

    @property
    def has_small_model(self) -> bool:
        is_ollama = urlsplit(self.openai_base_url or "").port == OLLAMA_PORT
        is_small = is_ollama and not ALWAYS_THINKS.search(self.openai_model)
        return is_small if self.small_model is None else self.small_model

    @property
    def second_channels(self) -> list[tuple[int | None, str]]:
        """Each Apprise address, after the id of the user whom it reaches. None stands for the owner."""
        return _channels(self.apprise_urls.get_secret_value()) if self.apprise_urls else []

    @property
    def mail_accounts(self) -> dict[int | None, MailAccount]:
        """Each mail folder to read, by its user's id. None stands for the owner."""
        return _mail_accounts(self.mail_urls.get_secret_value()) if self.mail_urls else {}

    @property
    def saved_file(self) -> Path:
        """Where `keepword setup` keeps its answers."""
        return self.data_dir / SAVED_SETTINGS_NAME

    def reasoning_effort_for(self, model: str) -> str | None:
        """The `reasoning_effort` to send with this model, or None to send none."""
        if self.reasoning_effort and model == self.openai_model:
            return self.reasoning_effort
        # On chat completions these refuse tools unless reasoning is switched off by name.
        return "none" if re.search(r"gpt-[\d.]+-luna", model) else None

    def secrets(self) -> list[str]:
        """The values that must never be shown, longest first so that one inside another is hidden whole."""
        urls = [url for _, url in self.second_channels]
        found = {*urls, *(account.password for account in self.mail_accounts.values())}
        for value in [*dict(self).values(), *(url.partition("?")[0] for url in urls)]:
            if isinstance(value, SecretStr):
                found.add(value.get_secret_value())
            elif isinstance(value, str) and "://" in value:
                for password in re.findall(r"(?:://[^/:]*:(?=[^/]*@)|[?&]password=)([^/]*(?=@)|[^&]*)", value):
                    found |= {password, unquote(password)}
        if self.telegram_bot_token:
            # In a URL the colon may be percent-encoded.
            found.add(self.telegram_bot_token.get_secret_value().partition(":")[2])
        return sorted((secret for secret in found if len(secret) >= MIN_SECRET_LENGTH), key=len, reverse=True)


def variable_name(field: str) -> str:
    """The environment variable that sets a field of `Settings`."""
    return field.upper() if field.startswith(SERVICES) else f"KEEPWORD_{field.upper()}"


FIELD_OF = {variable_name(field): field for field in Settings.model_fields}


def load_settings(*, from_folder: bool = True) -> Settings:
    """Read the environment, then ./.env, then the file that setup saved. The first value that is not empty wins."""
    given = given_values(from_folder=from_folder)
    saved = read_settings_file(settings_from(given).saved_file)
    if "OPENAI_BASE_URL" in saved and "OPENAI_BASE_URL" not in given:
        # Many shells export an OpenAI key for other programs. It must not go to the provider chosen in setup.
        given.pop("OPENAI_API_KEY", None)
    settings = settings_from(saved | given)
    for field, needed in (
        ("api_port", "api_token"),
        ("webhook_url", "api_port"),
        ("public_url", "api_port"),
        ("fallback_base_url", "fallback_model"),
    ):
        is_for_the_app = needed == "api_token" and settings.public_url  # which needs no token
        if getattr(settings, field) and not getattr(settings, needed) and not is_for_the_app:
            raise SettingsError(f"{variable_name(needed)} must be set, because {variable_name(field)} is.")
    return settings


def given_values(*, from_folder: bool = True) -> dict[str, str]:
    """What the environment and ./.env (or KEEPWORD_ENV_FILE) say, by variable name."""
    # Docker's --env-file and systemd pass quotes and carriage returns through.
    environment = {name: _unquote(os.environ.get(name, "").strip()) for name in FIELD_OF}
    chosen = os.environ.get("KEEPWORD_ENV_FILE")
    if chosen and not Path(chosen).is_file():
        raise SettingsError(f"KEEPWORD_ENV_FILE names {chosen}, which is not a file.")
    in_file = read_settings_file(Path(chosen or ".env")) if chosen or from_folder else {}
    return in_file | {name: value for name, value in environment.items() if value}


def settings_from(values: dict[str, str]) -> Settings:
    """Validate values that are keyed by variable name."""
    try:
        return Settings.model_validate({FIELD_OF[name]: value for name, value in values.items()})
    except ValidationError as error:
        problem = error.errors()[0]
        complaint = (
            problem["msg"].removeprefix("Value error, ").replace("Input should", "must").partition(", unable")[0]
        )
        raise SettingsError(f"{variable_name(str(problem['loc'][0]))} {complaint}.") from None


def machine_zone() -> str | None:
    """The name of this machine's time zone, for commands that run where their user sits."""
    try:
        return get_localzone_name()
    except (LookupError, ValueError):
        return None


def read_settings_file(path: Path) -> dict[str, str]:
    return read_env_file(path, FIELD_OF)


def _unquote(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value

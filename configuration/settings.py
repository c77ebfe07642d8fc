"""Every setting, with its type, default and description."""

import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import unquote, urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr

from configuration.field_types import (
    ApiToken,
    AppUrl,
    BaseUrl,
    BotToken,
    Count,
    Effort,
    Key,
    Location,
    ModelUrl,
    Seconds,
    Url,
    WebhookSecret,
    Words,
    address_check,
    address_with,
    check_language,
    check_user_id,
    check_zone,
    checked_secret,
    in_upper_case,
    read_channels,
    read_mail_accounts,
    split_words,
    without_suffix,
)
from textfiles.mail_accounts import MailAccount
from wording.catalogue import N_

SAVED_SETTINGS_NAME = "settings.env"
ALWAYS_THINKS = re.compile(r"gpt-oss", re.IGNORECASE)  # it takes levels of effort, but not `none`
OLLAMA_PORT = 11434
OPENAI_URL = "https://api.openai.com/v1"
TURN_SEARCH_ON = N_("Set TAVILY_API_KEY or SEARXNG_URL, or KEEPWORD_KEYLESS_SEARCH=true.").english
# Shorter keys are placeholders for servers that need none; hiding "x" would garble every line.
MIN_SECRET_LENGTH = 6


class Settings(BaseModel):
    """Every setting. `scripts/reference` makes the manual's page from the headings and docstrings below."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    # --- Telegram ---
    telegram_bot_token: BotToken | None = None
    """The token from @BotFather. Only the bot and its workers need it."""
    telegram_api_url: Annotated[Url, without_suffix("/bot")] = "https://api.telegram.org"
    """The address of another Bot API server, without `/bot`."""
    telegram_allowed_users: Annotated[
        tuple[Annotated[int, BeforeValidator(check_user_id)], ...], BeforeValidator(split_words)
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
    redis_url: Annotated[str, address_with("redis", "rediss", "unix")] | None = Field(default=None, repr=False)
    """Your own Redis: `redis://`, `rediss://` or `unix://`. Unset, Keepword runs a private one."""
    data_dir: Location = Field(default_factory=lambda: user_data_path("keepword"))
    """The data folder: `~/.local/share/keepword`, or `~/Library/Application Support/keepword` on macOS."""
    backups_kept: Annotated[int, Field(ge=0)] = 3
    """How many daily backups of the private Redis to keep; 0 makes none."""
    timezone: Annotated[str, AfterValidator(check_zone)] | None = None
    """A name such as `Europe/Paris`, for people who have set none. When it is given, nobody is asked."""
    language: Annotated[str, AfterValidator(check_language)] | None = None
    """`en`, `es`, `de`, `fr`, `pt`, `ru` or `it`, for people who have chosen none. Unset, it follows Telegram."""
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], in_upper_case] = "INFO"
    """`DEBUG`, `INFO`, `WARNING` or `ERROR`."""
    heartbeat_file: Location | None = None
    """A file that is touched every 15 seconds while the process is responsive, for a health check."""

    # --- When Telegram is not enough ---
    apprise_urls: Annotated[SecretStr, checked_secret(read_channels)] | None = None
    """Each person's second channel: `USER_ID=ADDRESS`, with spaces between entries."""
    watch_url: Annotated[SecretStr, checked_secret(address_check("http", "https"))] | None = None
    """Gets a `GET` each minute while reminders can go out, for Healthchecks or Uptime Kuma."""

    # --- Mail ---
    mail_urls: Annotated[SecretStr, checked_secret(read_mail_accounts)] | None = None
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
    public_url: AppUrl | None = None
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
        return read_channels(self.apprise_urls.get_secret_value()) if self.apprise_urls else []

    @property
    def mail_accounts(self) -> dict[int | None, MailAccount]:
        """Each mail folder to read, by its user's id. None stands for the owner."""
        return read_mail_accounts(self.mail_urls.get_secret_value()) if self.mail_urls else {}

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

    def without_secrets(self, text: str) -> str:
        """The text with every secret in it hidden."""
        for secret in self.secrets():
            text = text.replace(secret, "[hidden]")
        return text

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

"""The proxy variables of the environment, in the form that the HTTP libraries take."""

import os

from configuration import SettingsError

SCHEMES = ("http", "https", "socks5", "socks5h")


def normalise_proxy_variables() -> None:
    """Rewrites socks:// as socks5:// in the proxy variables, and refuses a scheme that the libraries lack."""
    for name, value in os.environ.items():
        scheme, found, rest = value.partition("://")
        if not found or name.lower() not in ("all_proxy", "http_proxy", "https_proxy"):
            continue
        if scheme == "socks":  # as GNOME writes it
            os.environ[name] = f"socks5://{rest}"
        elif scheme.lower() not in SCHEMES:
            raise SettingsError(f"{name} must start with http://, https:// or socks5://.")

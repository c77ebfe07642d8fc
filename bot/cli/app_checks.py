"""`keepword doctor`'s check of the address at which phones reach the Mini App."""

import httpx

from bot.cli.checks import CheckResult

ANSWER_SECONDS = 10


def check_public_address(public_url: str, api_port: int | None) -> CheckResult:
    """Checks that the app answers at its public address.

    That is as this machine sees it. A phone on another network may see something else.
    """
    url, forward = f"{public_url}/app", f"Is the bot running, and does the address lead to port {api_port}?"
    try:
        page = httpx.get(url, timeout=ANSWER_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return CheckResult("FAIL", f"The certificate of {public_url} is not trusted, so Telegram will not open it.")
        return CheckResult("FAIL", f"This machine cannot reach KEEPWORD_PUBLIC_URL. {forward}")
    if "<title>Keepword</title>" not in page.text:
        return CheckResult(
            "FAIL", f"Something other than the app answers at {url} (HTTP {page.status_code}). {forward}"
        )
    if "x-frame-options" in page.headers or "web.telegram.org" not in page.headers.get("content-security-policy", ""):
        return CheckResult("note", "A proxy changes the app's headers, so Telegram Web may not show it. Pass them on.")
    return CheckResult("ok", f"The app answers at {url}.")

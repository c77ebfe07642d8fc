"""Finding sums of money in text, in the ways that people write them."""

import re
from dataclasses import dataclass
from decimal import Decimal

# A sign that several currencies share stands for all of them.
_SPELLINGS = {
    "$": "$ US$ USD CAD AUD NZD SGD HKD MXN dollar dollars",
    "€": "€ EUR euro euros",
    "£": "£ GBP",
    "¥": "¥ JPY CNY RMB yen yuan 円 元",
    "zł": "zł zl PLN zloty zlotys złoty złotych",
    "Kč": "Kč Kc CZK koruna korunas korun",
    "kr": "kr SEK NOK DKK ISK",
    "₹": "₹ INR Rs Rs. rupees",
    "₽": "₽ RUB руб",
    "₴": "₴ UAH грн",
    "₺": "₺ TL",
    "₩": "₩ KRW",
    "฿": "฿ THB baht",
    "₪": "₪ ILS",
    "R$": "R$ BRL",
    "CHF": "CHF francs",
    "HUF": "HUF forint forints",
    "RON": "lei",
    "AED": "AED",
    "ZAR": "ZAR",
}
_CURRENCY_OF = {spelling.lower(): currency for currency, all_ in _SPELLINGS.items() for spelling in all_.split()}
_SIGN = "|".join(
    (r"(?<![^\W\d])" if spelling[0].isascii() and spelling[0].isalpha() else "")
    + re.escape(spelling)
    + (r"(?![^\W\d])" if spelling[-1].isalpha() and spelling[-1] not in "円元" else "")
    for spelling in sorted(_CURRENCY_OF, key=len, reverse=True)
)
_AMOUNT = r"(?:\d{1,3}(?:[,.'\u00a0\u202f]\d{3}){1,4}|\d{1,2}(?:,\d\d){1,3},\d{3}|\d{1,12})(?:[.,]\d{1,2})?(?![.,]?\d)"
_SPACED = r"\d{1,3}(?: \d{3}){1,3}(?:[.,]\d\d)?(?!\d)"
_GAP = r"[ \u00a0\u202f]?"
_TO = r"(?:[-–]| [-–] | to )"
_PRICE = re.compile(
    rf"(?P<before>{_SIGN}){_GAP}(?P<first>{_AMOUNT})(?:[-–](?P<second>{_AMOUNT}))?"
    rf"|(?<![\d.,:])(?:(?P<low>{_AMOUNT}){_TO})?(?P<high>{_SPACED}|{_AMOUNT})(?:,-)?{_GAP}(?P<after>{_SIGN})(?!\d)",
    re.IGNORECASE,
)
NUMBER = re.compile(rf"(?<![\d.,]){_AMOUNT}")


@dataclass(frozen=True)
class Price:
    amounts: tuple[Decimal, ...]  # two for a range
    currency: str
    start: int
    end: int


def currency_of(spelling: str) -> str | None:
    return _CURRENCY_OF.get(spelling.strip().lower())


def amount_of(text: str) -> Decimal:
    """Reads an amount. A last separator before one or two digits is the decimal one: 1.200,50 equals 1,200.50."""
    whole, cents = (match[1], match[2]) if (match := re.fullmatch(r"(.*)[.,](\d{1,2})", text)) else (text, "0")
    return Decimal(re.sub(r"\D", "", whole) + "." + cents)


def find_prices(text: str) -> list[Price]:
    return [
        Price(
            tuple(amount_of(match[part]) for part in ("first", "second", "low", "high") if match[part]),
            currency_of(match["before"] or match["after"]) or "",
            *match.span(),
        )
        for match in _PRICE.finditer(text)
    ]

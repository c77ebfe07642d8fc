"""Arithmetic on exact fractions: 0.1 + 0.2 is 0.3. The expression is parsed, never executed."""

import ast
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context as Precision
from fractions import Fraction

from actions.errors import Refused
from agents.context import Context
from agents.tools.base import Tool
from wording.catalogue import N_, _

MAX_LENGTH = 4000
MAX_DIGITS = 4000
SHOWN_DIGITS = 30  # of a fraction that never ends
FLOAT_DIGITS = 14  # what a root, logarithm or angle can be trusted to
_MAX_BITS = int(MAX_DIGITS * math.log2(10))
_TOO_LARGE = N_("A number may have at most {limit} digits.")

# A float marks a result that is no longer exact.
Number = Fraction | float


class Calculator(Tool):
    """Exact arithmetic: + - * / ^ %, sqrt, round, log…"""

    name = "calculator"
    expression: str

    async def run(self, context: Context) -> str:
        return calculate(self.expression)


def calculate(expression: str) -> str:
    if len(expression) > MAX_LENGTH:
        raise Refused(_("An expression may have at most {limit} characters.", limit=MAX_LENGTH))
    try:
        source, numbers = _as_python(expression)
        return _written(_Evaluation({**_CONSTANTS, **numbers}).value(ast.parse(source, mode="eval").body))
    except ZeroDivisionError:
        raise Refused(_("That divides by zero.")) from None
    except OverflowError:
        raise Refused(_("The result is too large to work out.")) from None
    except (RecursionError, MemoryError):
        raise Refused(_("The expression is nested too deeply.")) from None
    except SyntaxError:
        raise Refused(_("That is not arithmetic."), advice="Write it like (12.5 + 3) * 4, without units.") from None
    except (ValueError, TypeError):
        raise Refused(_("A function was given values that it is not defined for.")) from None


_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "π": "pi", "²": "**2", "³": "**3"})
_NUMBER = re.compile(r"(?<![\w.])(\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?(\s*%(?!\s*[\w(.]| -\d))?")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!,?\d)")


def _as_python(expression: str) -> tuple[str, dict[str, Number]]:
    """The expression as Python source, with its numbers swapped for names, since Python would read them as floats.

    A percentage's name starts with _P.
    """
    text = " ".join(expression.lower().translate(_SIGNS).replace("math.", "").split()).rstrip("= ")
    text = re.sub(r"%\s*of\b", "% *", text)
    if not re.search(r"[a-z]\w*\s*\(", text):
        text = _GROUPED.sub(lambda match: match[0].replace(",", ""), text)
    elif ", " in text and _GROUPED.search(text):
        raise Refused(_("A comma there could separate values or thousands."), advice="Leave out thousands separators.")
    numbers: dict[str, Number] = {}

    def named(match: re.Match[str]) -> str:
        exponent = int(match[2] or 0)
        if abs(exponent) > MAX_DIGITS:
            raise Refused(_TOO_LARGE(limit=MAX_DIGITS))
        name = f"_{'P' if match[3] else 'N'}{len(numbers)}"
        numbers[name] = _bounded(Fraction(match[1]) * Fraction(10) ** exponent / (100 if match[3] else 1))
        return f"{name} "

    if re.search(r"""["'\\#\0]""", text):
        raise SyntaxError
    return _NUMBER.sub(named, text), numbers


@dataclass(frozen=True)
class _Evaluation:
    names: dict[str, Number]

    def value(self, node: ast.expr) -> Number:
        match node:
            case ast.Name(id=name) if name in self.names:
                return self.names[name]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return -self.value(operand) if isinstance(sign, ast.USub) else self.value(operand)
            case ast.BinOp():
                return self._chain(node)
            case ast.Call(func=ast.Name(id=name), args=given, keywords=[]) if name in _FUNCTIONS:
                values = given[0].elts if len(given) == 1 and isinstance(given[0], ast.List) else given
                return _bounded(_FUNCTIONS[name](*map(self.value, values)))
            case ast.Tuple():
                raise Refused(_("Decimals are written with a point, and no thousands separators."))
        raise Refused(
            _("Only numbers, + - * / // % ^, pi, e and these are known: {functions}.", functions=", ".join(_FUNCTIONS))
        )

    def _chain(self, node: ast.expr) -> Number:
        """Works out a chain of operators in a loop, so that a long sum is not a deep recursion."""
        steps = []
        while isinstance(node, ast.BinOp):
            steps.append((type(node.op), node.right))
            node = node.left
        total, of_percentages = self.value(node), _is_percentage(node)
        for sign, operand in reversed(steps):
            if sign not in _OPERATORS:
                raise SyntaxError
            value = self.value(operand)
            of_percentages = of_percentages and _is_percentage(operand)
            if sign in (ast.Add, ast.Sub) and _is_percentage(operand) and not of_percentages:
                value *= total  # 200 + 10% is 220, as on a desk calculator
            total = _bounded(_OPERATORS[sign](total, value))
        return total


def _is_percentage(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id.startswith("_P")


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _bounded(number: Number | int | complex) -> Number:
    if isinstance(number, complex):
        raise Refused(_("The result is not a real number."))
    if isinstance(number, float):
        if not math.isfinite(number):
            raise OverflowError
        return number
    if _bits(exact := Fraction(number)) > _MAX_BITS:
        raise Refused(_TOO_LARGE(limit=MAX_DIGITS))
    return exact


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and _bits(base) * abs(exponent) > _MAX_BITS / 2:
        if base.denominator == 1 and abs(base) > 1 and exponent > 0 and math.log2(abs(base)) * exponent > _MAX_BITS:
            raise Refused(_TOO_LARGE(limit=MAX_DIGITS))
        if base.denominator != 1 or exponent < 0:
            return float(base) ** float(exponent)  # type: ignore[no-any-return]  # daily interest over years
    return base**exponent


def _whole(number: Number, most: int) -> int:
    if number != int(number):
        raise ValueError
    if abs(int(number)) > most:
        raise Refused(_TOO_LARGE(limit=MAX_DIGITS))
    return int(number)


def _round(number: Number, places: Number = 0.0) -> Fraction:
    """Rounds with halves going away from zero, as with money."""
    scale = Fraction(10) ** _whole(places, MAX_DIGITS)
    return math.floor(abs(Fraction(str(number))) * scale + Fraction(1, 2)) / scale * (1 if number >= 0 else -1)


def _root(number: Number) -> Number:
    if isinstance(number, Fraction):
        exact = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
        if exact * exact == number:
            return exact
    return math.sqrt(number)


def _written(number: Number) -> str:
    if isinstance(number, float):
        return f"about {number:.{FLOAT_DIGITS}g}"
    if number.denominator == 1:
        return str(number.numerator)
    precision = Precision(prec=SHOWN_DIGITS + len(str(int(number)).lstrip("-0")))
    decimal = precision.divide(number.numerator, number.denominator)
    text = f"{decimal:f}" if decimal.adjusted() > -SHOWN_DIGITS else f"{decimal:e}"
    return text if Fraction(decimal) == number else f"about {text}"


_CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type[ast.operator], Callable[[Number, Number], Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_FUNCTIONS: dict[str, Callable[..., Number | int]] = {
    "sqrt": _root,
    "round": _round,
    "pow": _power,
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sum": lambda *values: sum(values),
    "mean": lambda *values: sum(values) / len(values),
    "factorial": lambda number: math.factorial(_whole(number, MAX_DIGITS)),
    "ln": math.log,
    **{
        name: getattr(math, name)
        for name in "floor ceil exp log log2 log10 sin cos tan asin acos atan radians degrees".split()  # noqa: SIM905
    },
}

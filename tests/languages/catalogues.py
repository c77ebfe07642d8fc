"""The texts that the source passes to the catalogue, and what the catalogues make of them. See scripts/catalogues."""

import ast
import re
import sys
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, pofile
from jinja2 import Environment, nodes

from wording.catalogue import CATALOGUES, ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[2]
FOLDERS = ("configuration", "actions", "agents", "bot", "phrases", "store", "when", "wording")
LITERALS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}  # how many of its first arguments are text
HEADER = "# Keepword's wording. The translation is model-written, and no native speaker has checked it."


@cache
def sources():
    paths = [path for folder in FOLDERS for path in sorted((ROOT / folder).rglob("*.py"))]
    trees = {path: ast.parse(path.read_bytes()) for path in paths}
    trees |= {path: _as_python(path) for path in sorted((ROOT / "bot").rglob("*.html"))}
    return {path.relative_to(ROOT).as_posix(): tree for path, tree in trees.items()}


def _as_python(template):
    """A template's calls of the catalogue, as a function that makes the same ones."""

    def call(node):
        given = [ast.Constant(each.value) if isinstance(each, nodes.Const) else ast.Name("value") for each in node.args]
        keywords = [ast.keyword(each.key, ast.Name("value")) for each in node.kwargs]
        return ast.Expr(ast.Call(ast.Name(node.node.name, ast.Load()), given, keywords, lineno=node.lineno))

    found = Environment().parse(template.read_text()).find_all(nodes.Call)
    tree = ast.parse("def template(): pass")
    tree.body[0].body += [call(node) for node in found if getattr(node.node, "name", "") in LITERALS]
    return tree


def calls_in(tree):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return sorted((call for call in calls if getattr(call.func, "id", "") in LITERALS), key=lambda call: call.lineno)


def texts_of(call):
    """None where it is not given literal text."""
    given = call.args[: LITERALS[call.func.id]]
    return [each.value for each in given] if all(isinstance(each, ast.Constant) for each in given) else None


@cache
def template():
    found = Catalog()
    for path, tree in sources().items():
        for call in calls_in(tree):
            if texts := texts_of(call):
                context = texts.pop(0) if call.func.id == "pgettext" else None
                found.add(tuple(texts) if len(texts) > 1 else texts[0], locations=[(path, 0)], context=context)
    return found


def read(language):
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        return pofile.read_po(source, locale=language)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def names_to_keep(text):
    """Commands and settings, which people must type as they are."""
    return set(re.findall(r"(?<![\w/}])/[a-z]{3,}\b|\b[A-Z]+_[A-Z_]+\b", text))


def faults(language):
    catalogue = read(language)
    yield from (f"not in the source: {old.id!r}" for old in catalogue if old.id and _twin(old, template()) is None)
    for message in filter(lambda message: message.id, template()):
        twin, english = _twin(message, catalogue), forms(message.id)
        written = forms(twin.string) if twin and not twin.fuzzy else []
        if len(written) != (catalogue.num_plurals if message.pluralizable else 1) or not all(written):
            yield f"not translated: {message.id!r}"
            continue
        needed = placeholders(english[-1])
        for text in written:
            # A form that stands for one number alone may leave the number out.
            if placeholders(text) != needed and placeholders(text) != placeholders(english[0]):
                yield f"other placeholders: {english[0]!r} is {text!r}"
            if names_to_keep(english[0]) - names_to_keep(text):
                yield f"a command or setting is lost: {english[0]!r} is {text!r}"


def _twin(message, catalogue):
    return catalogue.get(forms(message.id)[0], message.context)


def update(language):
    path = CATALOGUES / f"{language}.po"
    old, new = (read(language) if path.exists() else Catalog()), Catalog(locale=language, fuzzy=False)
    for message in filter(lambda message: message.id, template()):
        twin, blank = _twin(message, old), ("",) * new.num_plurals if message.pluralizable else ""
        is_kept = twin is not None and twin.pluralizable == message.pluralizable
        new.add(message.id, twin.string if is_kept else blank, context=message.context).flags.clear()
    write(new, path)


def write(catalogue, path):
    """With a header of our own, since Babel's holds dates and placeholders for addresses."""
    fields = ["Content-Type: text/plain; charset=utf-8", f"Language: {catalogue.locale}"]
    fields.append(f"Plural-Forms: {catalogue.plural_forms}")
    with path.open("wb") as target:
        target.write("\n".join([HEADER, 'msgid ""', 'msgstr ""', *(f'"{each}\\n"' for each in fields), "\n"]).encode())
        pofile.write_po(target, catalogue, width=0, omit_header=True, no_location=True, sort_output=True)


if __name__ == "__main__":
    for code in sys.argv[1:] or [each for each in LANGUAGES if each != ENGLISH]:
        update(code)
        print(f"{code}: {len(left := list(faults(code)))} to mend", *left[:10], sep="\n  ")

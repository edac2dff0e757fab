"""Reading and writing ruleset files."""

import difflib
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli_w

from vtt.encodings import decode_text, flaw_in_text
from vtt.errors import FileProblem
from vtt.resources import ASSETS
from vtt.rules.ruleset import Ruleset
from vtt.rules.shorthand import shortened, spelt_out
from vtt.rulesets.checking import check_ruleset, check_spelling
from vtt.rulesets.format_1.bundled import first_editions, made_from
from vtt.rulesets.format_1.keys import Upgrade, is_under
from vtt.rulesets.tables import Tables, differences, merged, table_at

DEFAULT_RULES = "skirmish"
FORMAT = 2  # a file that doesn't say may be of any
_MOST_BYTES = 1 << 20

T = TypeVar("T")


def bundled_names() -> list[str]:
    return sorted(path.stem for path in (ASSETS / "rulesets").glob("*.toml"))


def parse_ruleset(text: str, source: str) -> Ruleset:
    """`source` names the file in messages, and the ruleset too if it gives no name of its own."""
    try:
        tables = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise FileProblem(f"{source} is not valid TOML: {error}") from error
    if not tables:
        raise FileProblem(f'{source} is empty. House rules start with a line such as extends = "{DEFAULT_RULES}".')
    tables.setdefault("name", Path(source).stem)
    base, version = tables.pop("extends", None), tables.pop("format", 1)
    if base is not None and base not in bundled_names():
        raise FileProblem(f"{source}: extends: {base} is not one of {', '.join(bundled_names())}.")
    if version not in range(1, FORMAT + 1):
        raise FileProblem(f"{source}: format: this Fivefoot reads formats 1 to {FORMAT}. Update it to read {version}.")
    try:
        return _read({"title": ""} | tables if base else tables, base or "", may_be_old=version == 1)
    except (FileProblem, RecursionError) as error:
        raise FileProblem(f"{source}: {error}") from error


def corrected_ruleset(saved: Tables) -> Ruleset:
    """The rules of a game saved in format 1 or 2: the bundled ones as they are now, with the GM's changes."""
    if base := made_from(saved):
        changes = differences(first_editions()[base], saved)
        with suppress(FileProblem):
            return _read(changes, base, may_be_old=True, spelling=False) if changes else _bundled(base)
    return _read(saved, "", may_be_old=True, spelling=False)


def _read(written: Tables, base: str, *, may_be_old: bool, spelling: bool = True) -> Ruleset:
    book = _tables(_bundled(base)) if base else {}
    first = first_editions().get(base, {}) if base and may_be_old else {}
    upgrade = Upgrade(written, book, first)
    tables = merged(book, upgrade.tables)
    try:
        try:
            rules = _checked(tables)
        except FileProblem:
            if not (first and (rules_that_fit := _with_corrections_that_fit(tables, merged(first, written)))):
                raise
            rules = rules_that_fit
        if spelling:
            check_spelling(rules, _bundled(base) if base else rules, "")
    except FileProblem as error:
        raise FileProblem(upgrade.as_written(str(error).removeprefix(": "))) from error
    return rules


def _checked(tables: Tables) -> Ruleset:
    rules = converted(spelt_out(tables), Ruleset)
    try:
        check_ruleset(rules, "")
    except FileProblem as error:
        raise FileProblem(str(error).removeprefix(": ")) from error
    return rules


def _with_corrections_that_fit(tables: Tables, as_played: Tables) -> Ruleset | None:
    """An entry stays as it was if its correction needs what the house rules took out. None if they never loaded."""
    try:
        before = _tables(_checked(Upgrade(as_played).tables))
    except FileProblem:
        return None
    tables = {name: dict(table) if isinstance(table, dict) else table for name, table in tables.items()}
    while True:
        try:
            return _checked(tables)
        except FileProblem as error:
            entries = ((name, key) for name in tables for key in table_at(tables, name))
            name, key = next((entry for entry in entries if is_under(str(error), ".".join(entry))), ("", ""))
        if not name or (was := table_at(before, name).get(key)) == tables[name][key]:
            return _checked(before)
        if was is None:
            del tables[name][key]
        else:
            tables[name][key] = was


def converted(tables: Tables, kind: type[T]) -> T:
    """Raises a `FileProblem` that starts with the key of the first mistake."""
    try:
        return msgspec.convert(tables, kind)
    except msgspec.ValidationError as error:
        path, problem = _first_mistake(tables, msgspec.inspect.type_info(kind), "") or ("", str(error))
        raise FileProblem(f"{path}: {problem}") from error


def _tables(rules: Ruleset) -> Tables:
    tables: Tables = msgspec.json.decode(msgspec.json.encode(rules))
    return dict(shortened(tables))


def _first_mistake(value: Any, kind: msgspec.inspect.Type, path: str) -> tuple[str, str] | None:
    """msgspec's own message leaves out the keys of tables, so go down to the smallest table that fails."""
    inner: list[tuple[Any, msgspec.inspect.Type, str]] = []
    if isinstance(kind, msgspec.inspect.UnionType) and isinstance(value, dict):
        tables = (each for each in kind.types if isinstance(each, msgspec.inspect.StructType))
        kind = next((table for table in tables if table.tag == value.get("effect")), kind)
        value = {key: item for key, item in value.items() if key != "effect"}
    if isinstance(kind, msgspec.inspect.StructType) and isinstance(value, dict):
        fields = {field.name: field.type for field in kind.fields}
        for key in value.keys() - fields.keys():
            close = difflib.get_close_matches(key, fields, 1)
            return f"{path}.{key}".lstrip("."), "there is no such key." + (
                f" Did you mean {close[0]}?" if close else ""
            )
        inner = [(value[key], fields[key], f"{path}.{key}".lstrip(".")) for key in value]
    elif isinstance(kind, msgspec.inspect.DictType) and isinstance(value, dict):
        inner = [(item, kind.value_type, f"{path}.{key}") for key, item in value.items()]
    elif isinstance(kind, msgspec.inspect.VarTupleType) and isinstance(value, list):
        inner = [(item, kind.item_type, f"{path}[{index}]") for index, item in enumerate(value)]
    elif isinstance(kind, msgspec.inspect.LiteralType) and value not in kind.values:
        return path, f"{value!r} is not one of {', '.join(map(str, kind.values))}."
    if found := next(filter(None, (_first_mistake(*item) for item in inner)), None):
        return found
    if isinstance(kind, msgspec.inspect.StructType):
        try:
            msgspec.convert(value, kind.cls)
        except msgspec.ValidationError as error:
            problem, _, where = str(error).partition(" - at `")
            where = re.sub(r"^(key` in `)?\$|`$|\[\.\.\.\]", "", where)
            return f"{path}{where}".lstrip("."), f"{problem.replace('`', '').replace('object', 'table')}."
    return None


def ruleset_toml(rules: Ruleset, extends: str = "") -> str:
    """The whole ruleset or, with `extends`, only where it differs from that bundled one."""
    if not extends:
        return tomli_w.dumps(_tables(rules))
    own = _tables(rules)
    changes = differences(_tables(_bundled(extends)) | {"title": ""}, own)
    return tomli_w.dumps({"format": FORMAT, "extends": extends, "name": rules.name} | changes)


@cache
def _bundled(name: str) -> Ruleset:
    tables = tomllib.loads((ASSETS / "rulesets" / f"{name}.toml").read_text("utf-8"))
    return msgspec.convert(spelt_out(tables) | {"based_on": name}, Ruleset)


def ruleset_file(name: str, folder: Path | None = None) -> Path | None:
    """The house-rules file that a name stands for. None for a bundled ruleset."""
    return None if name in bundled_names() else (folder or Path()) / name


def load_ruleset(name: str = DEFAULT_RULES, folder: Path | None = None) -> Ruleset:
    """A bundled ruleset by name, or a house-rules file by its path from `folder`."""
    if (path := ruleset_file(name, folder)) is None:
        return _bundled(name)
    try:
        if not path.is_file():
            raise FileProblem(f"No ruleset is called {name}. The bundled ones are {', '.join(bundled_names())}.")
        if path.stat().st_size > _MOST_BYTES:
            raise FileProblem(f"{path.name} is too large to be a ruleset.")
        if (text := decode_text(data := path.read_bytes())) is None:
            raise FileProblem(f"{path.name} is not text, so it can't be a ruleset. {flaw_in_text(data)}".strip())
        return parse_ruleset(text, path.name)
    except (OSError, ValueError) as error:
        raise FileProblem(f"The ruleset {name} can't be read: {getattr(error, 'strerror', None) or error}.") from error

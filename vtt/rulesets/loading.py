"""Reading and writing ruleset files."""

import difflib
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli_w

from vtt.encodings import decode_text
from vtt.errors import FileProblem
from vtt.resources import ASSETS
from vtt.rules.ruleset import Ruleset
from vtt.rules.shorthand import shortened, spelt_out
from vtt.rulesets.checking import check_ruleset, check_spelling

DEFAULT_RULES = "skirmish"
_MOST_BYTES = 1 << 20

Tables = dict[str, Any]
T = TypeVar("T")


def bundled_names() -> list[str]:
    return sorted(path.stem for path in (ASSETS / "rulesets").glob("*.toml"))


def parse_ruleset(text: str, source: str) -> Ruleset:
    """`source` names the file in messages, and the ruleset too if it gives no name of its own."""
    try:
        tables = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise FileProblem(f"{source} is not valid TOML: {error}") from error
    tables.setdefault("name", Path(source).stem)
    if (base := tables.pop("extends", None)) is not None:
        if base not in bundled_names():
            raise FileProblem(f"{source}: extends: {base} is not one of {', '.join(bundled_names())}.")
        tables = _merged(_tables(_bundled(base)) | {"title": ""}, tables)
    try:
        rules = converted(spelt_out(tables), Ruleset)
    except (FileProblem, RecursionError) as error:
        raise FileProblem(f"{source}: {error}") from error
    check_ruleset(rules, source)
    check_spelling(rules, _bundled(base) if base else rules, source)
    return rules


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


def _merged(base: Tables, changes: Tables) -> Tables:
    """Tables are merged key by key, and anything else is replaced. `false` in place of a table removes it."""
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(base.get(key), dict) and isinstance(value, dict):
            merged[key] = _merged(base[key], value)
        elif key in base and not isinstance(base[key], bool) and value is False:
            del merged[key]
        else:
            merged[key] = value
    return merged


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
    changes = _changes(_tables(_bundled(extends)) | {"title": ""}, own)
    return tomli_w.dumps({"extends": extends, "name": rules.name} | changes)


def _changes(base: Tables, own: Tables) -> Tables:
    changes: Tables = {
        key: not value if isinstance(value, bool) else False for key, value in base.items() if key not in own
    }
    for key, value in own.items():
        if base.get(key) != value:
            changes[key] = (
                _changes(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
            )
    return changes


@cache
def _bundled(name: str) -> Ruleset:
    return msgspec.convert(spelt_out(tomllib.loads((ASSETS / "rulesets" / f"{name}.toml").read_text("utf-8"))), Ruleset)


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
        if (text := decode_text(path.read_bytes())) is None:
            raise FileProblem(f"{path.name} is not text, so it can't be a ruleset.")
        return parse_ruleset(text, path.name)
    except (OSError, ValueError) as error:
        raise FileProblem(f"The ruleset {name} can't be read: {getattr(error, 'strerror', None) or error}.") from error

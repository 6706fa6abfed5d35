"""Versioned JSON documents, with numbers read exactly as they are written."""

import json
from typing import Any

from exact.errors import InputError, at, quoted
from exact.numbers.notation import integer
from reductions.core.files import PathLike, read_text

FORMAT = 1


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        twice = next(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
        raise InputError(f"the field {quoted(twice)} appears twice")
    return data


def parse(text: str) -> Any:
    """A number with a point or an exponent stays text, for `notation.number` to read."""
    try:
        return json.loads(
            text,
            parse_float=str,
            parse_constant=str,
            parse_int=lambda digits: int(digits) if len(digits) < 600 else integer(digits),
            object_pairs_hook=_object,
        )
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: not JSON: {error.msg}"
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


def read(path: PathLike) -> Any:
    text = read_text(path)
    with at(path):
        return parse(text)


def check_version(data: Any, kind: str) -> None:
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(f'this is no {kind}: expected a JSON object with "format": {FORMAT}')
    with at("format"):
        version = integer(data["format"], least=1)
    if version > FORMAT:
        raise InputError(
            f"this {kind} has format {quoted(version)}, and this release reads up to "
            f"{FORMAT}; upgrade reductions"
        )


def text_of(data: dict[str, Any]) -> str:
    """One line for each field, and for each entry of a list of lists or objects."""

    def field(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], list | dict):
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(value)

    return "{\n " + ",\n ".join(f"{json.dumps(k)}: {field(v)}" for k, v in data.items()) + "\n}\n"

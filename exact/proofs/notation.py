"""Typed proofs from JSON data, and back. Both directions follow the classes' annotations.

To add a kind of proof, write a NamedTuple or a frozen dataclass; nothing lists the classes. Prefer
a NamedTuple, which is several times quicker to import. A field may be:

- `int`, `str` or `bool`, or a union of them. JSON must have exactly that type: true is no `int`.
- `Num`, `Q` or `Whole`: an exact number of any size, in the notation of instances.
- `Literal["word"]`, `tuple[X, ...]`, `tuple[X, Y]`, `dict[str, X]` or `X | None`.
- `Iterable[X]`, for a tuple that an engine may leave `Deferred`.
- a class, which may be generic or hold itself, or a union of classes.

A class is a JSON object with no keys but its fields. A field with a default may be missing, and is
left out while it has that value. The exception is the *tag*, a `Literal` field with a default,
which is always there and is written first. Tags tell the classes of a union apart; a class with
none is known by its first field's key.

>>> class Parity(NamedTuple):
...     rows: tuple[int, ...]
...     factor: Num | None = None
...     rule: Literal["parity"] = "parity"
>>> write(Parity((0, 2)))
{'rule': 'parity', 'rows': [0, 2]}
>>> parse(Parity, {"rule": "parity", "rows": [], "factor": "2/4"})
Parity(rows=(), factor=1/2, rule='parity')

Under `@array` a class is `[tag, field, …]` instead, and no field may be missing. A union holds
only objects or only tagged arrays.

The parser vouches for shape alone. Ranges and signs are the checker's business.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, reduce
from operator import or_
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from exact.errors import InputError, Rejected, quoted
from exact.numbers.field import Num, Q, Surd
from exact.numbers.notation import integer, number, rational, written

T = TypeVar("T")
Whole: TypeAlias = Annotated[int, "may be written as text"]
Json: TypeAlias = "int | str | list[Json] | dict[str, Json] | None"

# Annotations are values here, and no static type describes them or what they make of data.
_Kind: TypeAlias = Any
_Reader: TypeAlias = Callable[[Any], Any]
_Writer: TypeAlias = Callable[[Any], Json]

_ARRAYS: set[type] = set()
_WITH_TAIL: set[type] = set()


def array(cls: type[T]) -> type[T]:
    """The class is written as [tag, field, …]."""
    _ARRAYS.add(cls)
    return cls


def array_with_tail(cls: type[T]) -> type[T]:
    """The class has two fields, the second an array, and is written as [first, *second]."""
    _WITH_TAIL.add(cls)
    return cls


class Deferred(Generic[T]):
    """Items that are dear to make, and are made only if someone writes or checks the proof."""

    def __init__(self, make: Callable[[], tuple[T, ...]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return self._make()

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)


class _Layout(NamedTuple):
    tag: dict[str, str]  # its key and its word, or nothing
    fields: dict[str, _Kind]  # all the others
    defaults: dict[str, object]


def _origin(kind: _Kind) -> _Kind:
    """The annotation without its arguments."""
    return get_origin(kind) or kind


@cache
def _layout(kind: _Kind) -> _Layout:
    cls, layout = _origin(kind), _Layout({}, {}, {})
    hints = get_type_hints(cls, include_extras=True)
    given = dict(zip(getattr(cls, "__parameters__", ()), get_args(kind), strict=False))
    for name, parameter in inspect.signature(cls).parameters.items():
        hint = given.get(hints[name], hints[name])
        if given and get_origin(hint) and (variables := getattr(hint, "__parameters__", ())):
            hint = hint[tuple(given[variable] for variable in variables)]
        if parameter.default is not parameter.empty:
            if get_origin(hint) is Literal and len(get_args(hint)) == 1:
                layout.tag[name] = parameter.default
                continue
            layout.defaults[name] = parameter.default
        layout.fields[name] = hint
    return layout


# Reading. Each annotation becomes a function once, since a proof repeats a few shapes many times.


class _MisfitError(InputError):
    """`path` leads to the data at fault. It grows as the error rises, so success pays nothing."""

    def __init__(self, cause: object, place: str = "") -> None:
        super().__init__(str(cause))
        self.path: str = place + getattr(cause, "path", "")


@overload
def parse(kind: type[T], data: object) -> T: ...
@overload
def parse(kind: object, data: object) -> Any: ...
def parse(kind: _Kind, data: object) -> Any:
    """The value of type `kind` that `data` stands for. Raises Rejected, and names the place."""
    try:
        return _reader(kind)(data)
    except InputError as error:
        raise Rejected(f"proof{_MisfitError(error).path}: malformed ({error})") from None
    except RecursionError:
        raise Rejected("proof: malformed (it is nested too deeply)") from None


def _unlike(data: object, expected: str) -> InputError:
    return InputError(f"{quoted(data)} is not {expected}")


def _number(data: object) -> Num:
    return Q(data) if type(data) is int else number(data)  # most multipliers are whole


_NUMBERS: dict[_Kind, _Reader] = {Num: _number, Q: rational, Whole: integer}


@cache
def _reader(kind: _Kind) -> _Reader:
    origin, parts = _origin(kind), get_args(kind)
    if kind in _NUMBERS:
        return _NUMBERS[kind]
    if origin is Literal:
        return _word(parts)
    if origin is tuple:
        return _sequence(parts[0]) if parts[-1] is ... else _fixed(parts)
    if origin is Iterable:
        return _sequence(parts[0])
    if origin is dict:
        return _mapping(parts[1])
    members = parts if origin in (Union, UnionType) else (kind,)
    if NoneType in members:
        read = _reader(reduce(or_, [member for member in members if member is not NoneType]))
        return lambda data: None if data is None else read(data)
    if set(members) <= {int, str, bool}:
        return _plain(members)
    if kind in _WITH_TAIL:
        return _with_tail(kind)
    if _origin(members[0]) in _ARRAYS:
        return _arrays(members)
    return _objects(members)


def _plain(types: tuple[type, ...]) -> _Reader:
    def read(data: object) -> object:
        if type(data) not in types:
            raise _unlike(data, "of type " + " or ".join(each.__name__ for each in types))
        return data

    return read


def _word(words: tuple[str, ...]) -> _Reader:
    def read(data: object) -> str:
        if type(data) is not str or data not in words:
            raise _unlike(data, " or ".join(map(repr, words)))
        return data

    return read


def _sequence(kind: _Kind) -> _Reader:
    read_item = _reader(kind)

    def read(data: object) -> tuple[object, ...]:
        if type(data) is not list:
            raise _unlike(data, "a list")
        items: list[object] = []
        try:
            for item in data:
                items.append(read_item(item))  # noqa: PERF401 (the length places an error)
        except InputError as error:
            raise _MisfitError(error, f"[{len(items)}]") from None
        return tuple(items)

    return read


def _items(readers: list[_Reader], data: list[object], position: int) -> list[object]:
    """Each reader takes one item, from `position` on."""
    items = []
    try:
        for read in readers:
            items.append(read(data[position]))
            position += 1
    except InputError as error:
        raise _MisfitError(error, f"[{position}]") from None
    return items


def _fixed(kinds: tuple[_Kind, ...]) -> _Reader:
    readers = [_reader(kind) for kind in kinds]

    def read(data: object) -> tuple[object, ...]:
        if type(data) is not list or len(data) != len(readers):
            raise _unlike(data, f"a list of {len(readers)}")
        return tuple(_items(readers, data, 0))

    return read


def _with_tail(cls: _Kind) -> _Reader:
    first, second = map(_reader, _layout(cls).fields.values())

    def read(data: object) -> object:
        if type(data) is not list or not data:
            raise _unlike(data, "a list with a first item")
        try:
            return cls(first(data[0]), second(data[1:]))
        except InputError as error:  # a position in the tail would be off by one, so name none
            raise InputError(str(error)) from None

    return read


def _arrays(kinds: tuple[_Kind, ...]) -> _Reader:
    classes = {}  # by tag and length, since one tag may serve two lengths
    for kind in kinds:
        (word,) = _layout(kind).tag.values()
        classes[word, 1 + len(_layout(kind).fields)] = kind

    @cache  # on first use, so that a class may hold itself
    def prepared(word: str, length: int) -> tuple[_Kind, list[_Reader]]:
        if (kind := classes.get((word, length))) is None:
            raise InputError(f"there is no {quoted(word)} with {length - 1} arguments")
        return _origin(kind), [_reader(field) for field in _layout(kind).fields.values()]

    def read(data: object) -> object:
        if type(data) is not list or not data or type(data[0]) is not str:
            raise _unlike(data, "a list that starts with its kind")
        cls, readers = prepared(data[0], len(data))
        return cls(*_items(readers, data, 1))

    return read


def _entry(read: _Reader, key: str, data: object) -> object:
    try:
        return read(data)
    except InputError as error:
        raise _MisfitError(error, f".{key}") from None


def _mapping(kind: _Kind) -> _Reader:
    read_value = _reader(kind)

    def read(data: object) -> dict[str, object]:
        if type(data) is not dict or any(type(key) is not str for key in data):
            raise _unlike(data, "an object")
        return {key: _entry(read_value, key, value) for key, value in data.items()}

    return read


def _objects(kinds: tuple[_Kind, ...]) -> _Reader:
    layouts = [(kind, _layout(kind)) for kind in kinds]

    def read(data: object) -> object:
        if type(data) is not dict:
            raise _unlike(data, "an object")
        for kind, (tag, fields, _) in layouts:
            keyed = tag or len(kinds) == 1 or next(iter(fields)) in data
            if keyed and tag.items() <= data.items():
                return _object(kind)(data)
        raise _unlike(data, "of any known kind")

    return read


@cache  # on first use, so that a class may hold itself
def _object(kind: _Kind) -> _Reader:
    cls, (tag, fields, defaults) = _origin(kind), _layout(kind)
    readers = {key: _reader(field) for key, field in fields.items()}
    required = fields.keys() - defaults.keys()

    def read(data: dict[str, object]) -> object:
        values = {}
        for key, value in data.items():
            if key in readers:
                values[key] = _entry(readers[key], key, value)
            elif key not in tag:
                raise InputError(f"the key {quoted(key)} is unknown")
        if not values.keys() >= required:
            raise InputError(f"the key {min(required - values.keys())!r} is missing")
        return cls(**values)

    return read


# Writing. Nothing here needs to be trusted.


def write(proof: object) -> Json:
    """Plain JSON data, from which `parse` gives the proof back."""
    return _WRITERS[type(proof)](proof)


class _Writers(dict[type, _Writer]):
    def __missing__(self, cls: type) -> _Writer:
        return self.setdefault(cls, _writer(cls))


_WRITERS = _Writers()


def _writer(cls: type) -> _Writer:
    if cls in (str, bool, NoneType):
        return lambda value: value
    if cls in (Q, Surd):
        return written
    if cls is int:
        return lambda n: n if n.bit_length() < 64 else written(n)
    if cls in (tuple, list, Deferred):
        return lambda items: [_WRITERS[type(item)](item) for item in items]
    if cls is dict:
        return lambda entries: {key: write(value) for key, value in entries.items()}
    tag, fields, defaults = _layout(cls)

    def as_array(value: object) -> Json:
        data: list[Json] = [*tag.values()]
        for name in fields:
            field = getattr(value, name)
            data.append(_WRITERS[type(field)](field))
        return data

    def with_tail(value: object) -> Json:
        first, second = fields
        head, tail = getattr(value, first), getattr(value, second)
        data = _WRITERS[type(tail)](tail)
        assert isinstance(data, list)
        data.insert(0, _WRITERS[type(head)](head))
        return data

    def as_object(value: object) -> Json:
        data: dict[str, Json] = {**tag}
        for name in fields:
            field = getattr(value, name)
            if name not in defaults or field != defaults[name]:
                data[name] = write(field)
        return data

    if cls in _WITH_TAIL:
        return with_tail
    return as_array if cls in _ARRAYS else as_object

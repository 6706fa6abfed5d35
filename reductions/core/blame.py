"""Say where in a user's code an error arose."""

import sysconfig
import traceback
from pathlib import Path
from types import TracebackType

from exact.budget import Undecided
from exact.errors import InputError, Rejected

_ROOT = Path(__file__).parent.parent.parent
_LIBRARIES = (
    *(str(_ROOT / package) + "/" for package in ("exact", "reductions")),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)


class DefinitionError(InputError):
    """A problem's own code failed. That is never the fault of a reduction."""


def is_users(filename: str) -> bool:
    return not filename.startswith(_LIBRARIES)


def users_line(error: BaseException) -> str | None:
    """The innermost place that is neither ours nor a library's."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_users(frame.f_code.co_filename):
            return f"{Path(frame.f_code.co_filename).name}, line {line}"
    return None


class Defining:
    """Inside `with`, an error is the fault of the problem's definition."""

    def __init__(self, kind: type, role: str = "the definition of") -> None:
        self.kind, self.role = kind, role

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if not isinstance(error, Exception | SystemExit):
            return
        if isinstance(error, Undecided | Rejected | DefinitionError | MemoryError):
            return
        place = users_line(error)
        if isinstance(error, InputError):
            if place is not None:
                raise DefinitionError(f"{place}: {error}") from None
            return
        cause = f"{self.role} {self.kind.__name__} raised {type(error).__name__}: {error}"
        raise DefinitionError(f"{place}: {cause}" if place else cause) from None

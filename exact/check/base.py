"""How the checker says no."""

from exact.errors import Rejected

_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def index(value: object, count: int) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise Rejected("an index is out of range")
    return value


class reading:  # noqa: N801 (used like a function, but a generator costs more than a short step)
    """Name the place of a rejection. Data of the wrong shape proves nothing either."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Rejected):
            raise Rejected(f"{self.place}: {error}") from None
        if error is not None and isinstance(error, _MALFORMED):
            raise Rejected(f"{self.place}: malformed ({type(error).__name__}: {error})") from None

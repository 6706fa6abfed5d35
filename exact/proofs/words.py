"""Bit masks as rows of 64-bit words, for compiled loops."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from exact.proofs.compiling import part

Words: TypeAlias = NDArray[np.uint64]
_ODD, _PAIRS, _NIBBLES, _BYTES = (np.uint64((2**64 - 1) // k) for k in (3, 5, 17, 255))
_1, _2, _4, _56 = map(np.uint64, (1, 2, 4, 56))  # with a signed number, Numba would use doubles


def within(cells: Sequence[int], masks: Sequence[int]) -> Words:
    """[c, m] is mask m on the bits of cell c alone, closed up. The last m is the cell itself.

    A small cell then takes few words, however far apart its bits were.

    >>> within([0b1010, 0b0101], [0b1001]).tolist()
    [[[2], [3]], [[1], [3]]]
    """
    given = [*masks, *cells]
    length = max(given).bit_length() // 8 + 1
    packed = np.frombuffer(b"".join(mask.to_bytes(length, "little") for mask in given), np.uint8)
    bits = np.unpackbits(packed.reshape(len(given), length), axis=1, bitorder="little")
    width = -(-max(cell.bit_count() for cell in cells) // 64)
    closed = np.zeros((len(cells), len(masks) + 1, 64 * width), dtype=np.uint8)
    for c, cell in enumerate(bits[len(masks) :]):
        places = np.flatnonzero(cell)
        closed[c, :-1, : len(places)] = bits[: len(masks), places]
        closed[c, -1, : len(places)] = 1
    return np.packbits(closed, axis=2, bitorder="little").view(np.uint64)


@part
def ones(word: np.uint64) -> int:
    """How many bits are set. The compiler turns this pattern into one instruction."""
    word = word - (word >> _1 & _ODD)
    word = (word & _PAIRS) + (word >> _2 & _PAIRS)
    word = word + (word >> _4) & _NIBBLES
    return np.int64(word * _BYTES >> _56)  # type: ignore[return-value]


@part
def rank(order: NDArray[np.intp], sizes: NDArray[np.intp], begin: int, end: int) -> None:
    """Fill order[begin:end] with those indices, by rising size. They are nearly in order."""
    for i in range(begin, end):
        place = i
        while place > begin and sizes[order[place - 1]] > sizes[i]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = i

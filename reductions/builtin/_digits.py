"""Digit gadgets for Subset Sum: each constraint is one digit, wide enough never to carry.

Digits are whole numbers of bits. A binary adder then sees the constraints apart, and SAT solves
the result about as fast as the source; in base 10 it does not.
"""


def literal_numbers(variables: int, base_bits: int) -> tuple[dict[int, int], int]:
    """A number for v and one for ¬v that share a digit, and the target that takes one of each."""
    digits = [1 << base_bits * i for i in range(variables)]
    return {s * v: digit for v, digit in enumerate(digits, 1) for s in (1, -1)}, sum(digits)


def pieces(room: int) -> list[int]:
    """Few numbers whose subsets add up to just 0 … room."""
    found: list[int] = []
    while room:
        found.append(min(1 << len(found), room))
        room -= found[-1]
    return found


def pieces_for(total: int, room: int) -> set[int]:
    """Which of `pieces(room)` add up to the total."""
    taken = set()
    for j, piece in sorted(enumerate(pieces(room)), key=lambda pair: -pair[1]):
        if piece <= total:
            taken.add(j)
            total -= piece
    return taken

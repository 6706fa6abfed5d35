"""Rows on Theorem 15's gadget whose peer is our own time on an easier one."""

from functools import partial
from itertools import product
from random import Random

import numpy as np

from benchmarks import distortions
from benchmarks.racing import timed
from benchmarks.rows import _against
from exact.engines.subset_sum import obstruction
from reductions import generate

_TABLED = 49  # numbers whose two tables of sums take 256 MiB


def _unsplittable(seed, d):
    """Numbers so long that a split is very unlikely, though no small modulus rules one out."""
    rng = Random(f"{seed} {d}")
    while True:
        numbers = [rng.getrandbits(d + 4) for _ in range(d)]
        if sum(numbers) % 2 == 0 and not obstruction(numbers, sum(numbers) // 2):
            return numbers


def _whole_tables(numbers, ready):
    """Meeting in the middle as release 0.1 did it: one sort of both halves' sums, tagged."""
    ready()
    half, rest = len(numbers) // 2, numbers[1:]
    both = np.empty(2 << half, dtype=np.int64)
    sides = ((0, rest[:half]), (sum(numbers) // 2, [-a for a in rest[half:]]))
    for sums, (start, part) in zip(np.split(both, 2), sides, strict=True):
        sums[0] = start
        for bit, a in enumerate(part):
            np.add(sums[: 1 << bit], a, out=sums[1 << bit : 2 << bit])
    both <<= 1
    both[1 << half :] |= 1
    both.sort()
    blocks = (both[i : i + 2**16 + 1] for i in range(0, len(both), 2**16))
    return "yes" if any(((block[1:] ^ block[:-1]) == 1).any() for block in blocks) else "no"


def _alone(name, problem, terms):
    return _against(name, partial(problem.with_agents, problem.agents()), {}, terms)


def disguised_60(terms):
    """Whole tables in bounded memory must be redone for each subset of the further numbers."""
    tables = timed(partial(_whole_tables, _unsplittable(terms.seed, _TABLED)), 600)
    numbers = _unsplittable(terms.seed, 60)
    result = _alone("d = 60", generate("thm15", numbers=numbers, disguise=True), terms)
    result.theirs = tables.seconds * 2 ** (60 - _TABLED)
    result.winner = f"whole tables, from {tables.seconds:.2f} s at d = {_TABLED}"
    result.notes.append(f"we used {result.ours.megabytes:.0f} MiB")
    yield result


def _distorted(terms, distort):
    for d, answer, disguise in product((16, 25, 36), ("yes", "no"), (False, True)):
        recipe = {"size": d, "answer": answer, "disguise": disguise, "seed": terms.seed}
        gadget, name = generate("thm15", **recipe), f"d = {d}{', disguised' if disguise else ''}"
        result = _alone(name, distort(gadget, terms.seed), terms)
        plain = _alone(name, gadget, terms).ours
        if plain.answer != result.ours.answer:
            raise RuntimeError(f"{name}: the distortion changed the answer")
        result.theirs, result.winner = plain.seconds, "the gadget as it was"
        yield result


def sheared(terms):
    return _distorted(terms, distortions.sheared)


def noisy(terms):
    return _distorted(terms, distortions.noisy)


GADGET_ROWS = {disguised_60: 20, sheared: 1 / 10, noisy: 1 / 10}

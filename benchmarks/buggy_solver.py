"""A small DPLL solver with one planted bug: python buggy_solver.py BUG FILE."""

import sys

BUGS = (
    "drops the last clause",
    "cuts clauses at eight literals",
    "a tautology loses its second literal",
    "a repeated literal counts as a tautology",
    "opposite units are not noticed",
    "no second branch below depth four",
    "the last variable is not printed",
    "pure literals ignore the last clause",
    "variables wrap at 32",
    "duplicate clauses are found by their variables",
)
Clauses = list[list[int]]


def read(path: str, bug: str) -> tuple[int, Clauses]:
    with open(path) as file:
        header, *lines = file.read().splitlines()
    clauses, seen = [], set()
    for line in lines[:-1] if bug == BUGS[0] else lines:
        given = [int(word) for word in line.split()[:-1]]
        if bug == BUGS[1]:
            given = given[:8]
        if bug == BUGS[2]:
            given = [v for i, v in enumerate(given) if -v not in given[:i]]
        if bug == BUGS[3] and len(set(given)) < len(given):
            continue
        key = frozenset(map(abs, given) if bug == BUGS[9] else given)
        if key not in seen and not any(-v in given for v in given):
            seen.add(key)
            clauses.append(list(dict.fromkeys(given)))
    return int(header.split()[2]), clauses


def assign(clauses: Clauses, true: set[int]) -> Clauses:
    return [[v for v in clause if -v not in true] for clause in clauses if true.isdisjoint(clause)]


def search(clauses: Clauses, true: set[int], depth: int, bug: str) -> set[int] | None:
    while clauses and all(clauses):
        forced = {clause[0] for clause in clauses if len(clause) == 1}
        if bug != BUGS[4] and any(-v in forced for v in forced):
            return None
        if not forced:
            used = {v for clause in (clauses[:-1] if bug == BUGS[7] else clauses) for v in clause}
            forced = {v for v in used if -v not in used}
        if not forced:
            v = min(clauses, key=len)[0]
            for literal in (v,) if bug == BUGS[5] and depth > 4 else (v, -v):
                found = search(assign(clauses, {literal}), true | {literal}, depth + 1, bug)
                if found is not None:
                    return found
            return None
        clauses, true = assign(clauses, forced), true | forced
    return None if clauses else true


def main(bug: str, path: str) -> None:
    count, clauses = read(path, bug)
    true = search(clauses, set(), 0, bug)
    if true is None:
        print("s UNSATISFIABLE")
        return
    shown = range(1, count if bug == BUGS[6] else count + 1)
    slots = {v: (v - 1) % 32 + 1 if bug == BUGS[8] else v for v in shown}
    print("s SATISFIABLE\nv", *(v if slots[v] in true else -v for v in shown), 0)


if __name__ == "__main__":
    main(*sys.argv[1:])

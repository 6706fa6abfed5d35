"""The built-in reductions, one file for each construction."""

from typing import Any

from reductions.gadgets import (
    apex,
    balancing,
    clause_cliques,
    complements,
    digits,
    least_error_hardness,
    palette,
    split_clauses,
    thm15,
    tours,
    zero_one_form,
)
from reductions.gadgets.base import Reduction, reductions_in

_MODULES = (
    split_clauses,
    digits,
    balancing,
    thm15,
    clause_cliques,
    complements,
    palette,
    apex,
    tours,
)
REDUCTIONS: dict[str, Reduction[Any, Any]] = {
    each.name: each
    for each in (
        *(found for module in _MODULES for found in reductions_in(module)),
        *zero_one_form.ZERO_ONE_FORMS,
        least_error_hardness.hardness(k=1),
    )
}

"""The built-in reductions, one file for each construction."""

from typing import Any

from reductions.builtin import any_to_integer_program as zero_one_form
from reductions.builtin import independent_set_to_clique as complements
from reductions.builtin import independent_set_to_max_cut as apex
from reductions.builtin import partition_to_serm as thm15
from reductions.builtin import sat_to_three_sat as split_clauses
from reductions.builtin import subset_sum_to_partition as balancing
from reductions.builtin import three_sat_to_coloring as palette
from reductions.builtin import three_sat_to_independent_set as clause_cliques
from reductions.builtin import three_sat_to_subset_sum as digits
from reductions.builtin import vertex_cover_to_hamiltonian_cycle as tours
from reductions.builtin import vertex_cover_to_representation as least_error_hardness
from reductions.core.reduction import Reduction, reductions_in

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

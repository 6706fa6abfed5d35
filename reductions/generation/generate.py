"""Families of instances. Each is a plain function whose parameters are the command's options."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from exact.errors import InputError, at, quoted
from exact.numbers.notation import number, written
from reductions.core.problem import Problem
from reductions.families import hard_numbers, planted
from reductions.papers.sundaram.families import prop8, randomised, thm10
from reductions.papers.sundaram.families import thm15 as hard_samples
from reductions.shapes.validation import listed, whole

FAMILIES: dict[str, Callable[..., Problem]] = {
    "thm15": hard_samples.thm15,
    "prop8": prop8.prop8,
    "thm10": thm10.thm10,
    "planted": planted.planted,
    "partition": hard_numbers.partition,
    "subset-sum": hard_numbers.subset_sum,
    "3-sat": planted.three_sat,
    "prop18-plane": lambda: randomised.prop18_plane().for_one_classifier(),
    "prop18-line": lambda: randomised.prop18_line().for_one_classifier(),
    "prop21": lambda: randomised.prop21().for_one_classifier(),
}


def _recorded(key: str, value: Any, kind: Any) -> Any:
    """An option as the recipe holds it, once it is seen to be of its parameter's kind."""
    if kind in (int, int | None):
        return whole(value, key, least=None)
    if kind in (bool, str, str | None):
        if not isinstance(value, kind):
            raise InputError(f"{quoted(value)} is not a value for --{key}")
        return value
    with at(key):
        return (
            written(number(value))
            if kind is Any
            else [written(number(x)) for x in listed(value, key)]
        )


def generate(family: str, **options: Any) -> Problem:
    """An instance that depends on nothing but its options. `origin` records them.

    >>> generate("thm15", numbers=[3, 1, 1, 2, 2, 1]).origin["answer"]
    'yes'
    """
    recipe = _recipe(family, options)
    if options.get("seed") and "seed" not in recipe:
        raise InputError(f"--seed has no effect on {family}, which is not random")
    if family == "thm15":
        hard_samples.refuse_unused(recipe)
    return _built(family, recipe)


def regenerate(family: str, options: dict[str, Any]) -> Problem:
    """For a manifest, which must rebuild even if one of its options has no effect."""
    return _built(family, _recipe(family, options))


def _recipe(family: str, options: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(family, str) or family not in FAMILIES:
        raise InputError(f"the family {quoted(family)} is not one of {', '.join(FAMILIES)}")
    parameters = inspect.signature(FAMILIES[family]).parameters
    recipe = {}
    for key, value in sorted(options.items()):
        if isinstance(value, np.bool_):
            value = bool(value)
        if value is None or value is False or (key == "seed" and key not in parameters):
            continue
        if key not in parameters:
            known = ", ".join(f"--{name}" for name in parameters) or "no options"
            raise InputError(f"{family} takes {known}, not --{key}".replace("_", "-"))
        recipe[key] = _recorded(key, value, parameters[key].annotation)
    if "seed" in parameters:
        recipe["seed"] = recipe.pop("seed", 0)
    return recipe


def _built(family: str, recipe: dict[str, Any]) -> Problem:
    problem = FAMILIES[family](**recipe)
    recipe |= problem.origin.pop("options", {})
    problem.origin.update(family=family, options={k: v for k, v in recipe.items() if v is not None})
    return problem

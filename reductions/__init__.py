"""Verify hardness gadgets and reductions, with a certificate for every yes and no."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exact.errors import InputError, Rejected
    from reductions.campaign.running import stress
    from reductions.chains import extract, reduce
    from reductions.core.reduction import reduction
    from reductions.core.solving import check, solve
    from reductions.estimator import StrategicAccuracy, StrategicClassifier
    from reductions.formats.exports import export
    from reductions.formats.instances import load, save
    from reductions.generation.generate import generate
    from reductions.generation.manifest import rebuild
    from reductions.problems import problem
    from reductions.report.page import write_report
    from reductions.report.showing import catalogue, show
    from reductions.verification.running import assert_reduction, verify

# Each name loads on first use, so a command pays only for the libraries that it needs.
_HOMES = {
    "InputError": "exact.errors",
    "Rejected": "exact.errors",
    "StrategicAccuracy": "reductions.estimator",
    "StrategicClassifier": "reductions.estimator",
    "assert_reduction": "reductions.verification.running",
    "catalogue": "reductions.report.showing",
    "check": "reductions.core.solving",
    "export": "reductions.formats.exports",
    "extract": "reductions.chains",
    "generate": "reductions.generation.generate",
    "load": "reductions.formats.instances",
    "problem": "reductions.problems",
    "rebuild": "reductions.generation.manifest",
    "reduce": "reductions.chains",
    "reduction": "reductions.core.reduction",
    "save": "reductions.formats.instances",
    "show": "reductions.report.showing",
    "solve": "reductions.core.solving",
    "stress": "reductions.campaign.running",
    "verify": "reductions.verification.running",
    "write_report": "reductions.report.page",
}
__all__ = [
    "InputError",
    "Rejected",
    "StrategicAccuracy",
    "StrategicClassifier",
    "assert_reduction",
    "catalogue",
    "check",
    "export",
    "extract",
    "generate",
    "load",
    "problem",
    "rebuild",
    "reduce",
    "reduction",
    "save",
    "show",
    "solve",
    "stress",
    "verify",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'reductions' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

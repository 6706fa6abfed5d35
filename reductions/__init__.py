"""Verify hardness gadgets and reductions, with a certificate for every yes and no."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exact.check.base import Rejected
    from exact.model.errors import InputError
    from reductions.campaign.running import stress
    from reductions.chains import extract, reduce
    from reductions.deciding import check, solve
    from reductions.estimator import StrategicClassifier
    from reductions.families import generate
    from reductions.families.manifest import rebuild
    from reductions.formats.exports import export
    from reductions.formats.instances import load, save
    from reductions.gadgets.base import reduction
    from reductions.problems import problem
    from reductions.report.page import write_report
    from reductions.report.showing import catalogue, show
    from reductions.verifier.running import assert_reduction, verify

# Each name loads on first use, so a command pays only for the libraries that it needs.
_HOMES = {
    "InputError": "exact.model.errors",
    "Rejected": "exact.check.base",
    "StrategicClassifier": "reductions.estimator",
    "assert_reduction": "reductions.verifier.running",
    "catalogue": "reductions.report.showing",
    "check": "reductions.deciding",
    "export": "reductions.formats.exports",
    "extract": "reductions.chains",
    "generate": "reductions.families",
    "load": "reductions.formats.instances",
    "problem": "reductions.problems",
    "rebuild": "reductions.families.manifest",
    "reduce": "reductions.chains",
    "reduction": "reductions.gadgets.base",
    "save": "reductions.formats.instances",
    "show": "reductions.report.showing",
    "solve": "reductions.deciding",
    "stress": "reductions.campaign.running",
    "verify": "reductions.verifier.running",
    "write_report": "reductions.report.page",
}
__all__ = [
    "InputError",
    "Rejected",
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

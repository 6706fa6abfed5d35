"""Verify hardness gadgets and reductions, with a certificate for every yes and no."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exact.errors import InputError, Rejected
    from exact.model.constraints import Constraints
    from reductions.campaign.running import stress
    from reductions.chains import extract, reduce
    from reductions.core.chain import chain
    from reductions.core.checking import check
    from reductions.core.problem import problem
    from reductions.core.reduction import reduction
    from reductions.core.solving import solve
    from reductions.estimator import StrategicAccuracy, StrategicClassifier
    from reductions.formats.exports import export
    from reductions.formats.instances import load, save
    from reductions.gadgets.finding.running import classify, find
    from reductions.gadgets.gadget import Gadget
    from reductions.gadgets.local import local_reduction
    from reductions.generation.generate import generate
    from reductions.generation.manifest import rebuild
    from reductions.report.evidence import hardness
    from reductions.report.listing import catalogue, describe
    from reductions.report.page import write_report
    from reductions.report.showing import show
    from reductions.report.spreadsheet import write_csv
    from reductions.verification.constants import least_constant
    from reductions.verification.running import assert_reduction, verify

# Each name loads on first use, so a command pays only for the libraries that it needs.
_HOMES = {
    "Constraints": "exact.model.constraints",
    "Gadget": "reductions.gadgets.gadget",
    "InputError": "exact.errors",
    "Rejected": "exact.errors",
    "StrategicAccuracy": "reductions.estimator",
    "StrategicClassifier": "reductions.estimator",
    "assert_reduction": "reductions.verification.running",
    "catalogue": "reductions.report.listing",
    "chain": "reductions.core.chain",
    "check": "reductions.core.checking",
    "classify": "reductions.gadgets.finding.running",
    "describe": "reductions.report.listing",
    "export": "reductions.formats.exports",
    "extract": "reductions.chains",
    "find": "reductions.gadgets.finding.running",
    "generate": "reductions.generation.generate",
    "hardness": "reductions.report.evidence",
    "least_constant": "reductions.verification.constants",
    "load": "reductions.formats.instances",
    "local_reduction": "reductions.gadgets.local",
    "problem": "reductions.core.problem",
    "rebuild": "reductions.generation.manifest",
    "reduce": "reductions.chains",
    "reduction": "reductions.core.reduction",
    "save": "reductions.formats.instances",
    "show": "reductions.report.showing",
    "solve": "reductions.core.solving",
    "stress": "reductions.campaign.running",
    "verify": "reductions.verification.running",
    "write_csv": "reductions.report.spreadsheet",
    "write_report": "reductions.report.page",
}
__all__ = [
    "Constraints",
    "Gadget",
    "InputError",
    "Rejected",
    "StrategicAccuracy",
    "StrategicClassifier",
    "assert_reduction",
    "catalogue",
    "chain",
    "check",
    "classify",
    "describe",
    "export",
    "extract",
    "find",
    "generate",
    "hardness",
    "least_constant",
    "load",
    "local_reduction",
    "problem",
    "rebuild",
    "reduce",
    "reduction",
    "save",
    "show",
    "solve",
    "stress",
    "verify",
    "write_csv",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'reductions' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

"""The statements of both papers, one file for each theorem or group."""

# Loading a file registers its claims, and this is their order in the report.
from reductions.claims import (  # noqa: I001
    thm15,
    prop8,
    thm14,
    thm4,
    prop6,
    prop9,
    thm10,
    lem12,
    thm11,
    randomisation,
    rep_classes,
    rep_learning,
)
from reductions.claims.base import CLAIMS

__all__ = ["CLAIMS"]

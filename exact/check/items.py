"""Cores for strategic representation."""

from exact.check.base import require
from exact.model.items import Items


def check_conflict(items: Items, entries: list[int]) -> None:
    """Some positive item has each of its k-sets inside a negative one."""
    banned = {t for i in entries if items.labels[i] < 0 for t in items.parts[i]}
    stuck = any(items.labels[i] > 0 and items.parts[i] <= banned for i in entries)
    require(stuck, "these items do not conflict")

"""Instances as text: to compare two outputs, and to show an input."""

import json
import re
from typing import Any

from reductions.core.problem import Problem


def one_line(problem: Problem) -> str:
    return json.dumps({"problem": problem.name, **problem.to_json()})


def fingerprint(problem: Problem) -> str:
    """Equal for equal instances, whatever the order of a graph's nodes and edges."""

    def settled(data: dict[str, Any]) -> dict[str, Any]:
        if data.keys() == {"map"}:
            return {"map": sorted(map(repr, data["map"]))}
        if not data.keys() >= {"nodes", "edges"}:
            return data
        edges = sorted(sorted(map(repr, edge)) for edge in data["edges"])
        return data | {"nodes": sorted(map(repr, data["nodes"])), "edges": edges}

    # As pairs, so that a problem's own fields are not taken for a graph's or a map's.
    text = re.sub(" at 0x[0-9a-f]+", "", json.dumps(list(problem.to_json().items())))
    return json.dumps(json.loads(text, object_hook=settled))

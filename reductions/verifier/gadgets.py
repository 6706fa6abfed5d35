"""The verdict on one gadget."""

import math

from exact.budget import Undecided
from reductions.core.solving import certified
from reductions.drawing.gadgets import gadget_diagram, short_table
from reductions.gadgets.gadget import Gadget
from reductions.verifier.verdict import Verdict

_TABLED_ROWS = 256  # a larger table is not worth computing again for a report


def judged(name: str, gadget: Gadget) -> Verdict:
    ports, claims = ", ".join(map(str, gadget.ports.names)), " and ".join(gadget.claims())
    verdict = Verdict(name, statement=f"A gadget for {gadget.instance.name} on {ports}: {claims}.")
    try:
        result = certified(gadget)
    except Undecided as error:
        verdict.notes.append(str(error))
        return verdict
    facts, verdict.certificate = result.facts, result.certificate
    verdict.diagrams = [gadget_diagram(gadget, [x for _, x in facts.get("ports", ())])]
    if math.prod(gadget.ports.shape) <= _TABLED_ROWS:
        verdict.diagrams[0].table = short_table(gadget, gadget.table())
    if result.answer == "no":
        verdict.verdict, verdict.failure = "refuted", facts["failure"]
        verdict.explanation = facts["explanation"]
        verdict.counterexample = {"ports": {str(port): x for port, x in facts.get("ports", ())}}
        verdict.add("counterexample", f"{verdict.failure}: {verdict.explanation}")
        return verdict
    text = f"{claims}; the best is reached on {facts['best_rows']:,} of {facts['rows']:,} rows"
    text += f", with the value {facts['value']}" if "value" in facts else ""
    text += f"; its table is the other's plus {facts['adds']}" if "adds" in facts else ""
    verdict.verdict = "holds"
    verdict.add("proved", text)
    return verdict

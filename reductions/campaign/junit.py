"""A campaign as JUnit XML, which CI services show."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reductions.campaign.journal import Record

_TAGS = {"wrong": "failure", "error": "error"}  # any other run that is not correct is skipped


def _legal(text: str) -> str:
    """XML cannot hold most control characters, even escaped."""
    return re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", "?", text)


def junit_text(settings: Record, records: list[Record]) -> str:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=_legal(settings["solver"]), tests=str(len(records)))
    for record in records:
        family = _legal(record.get("family") or settings["family"])
        name, outcome = f"case-{record['index']}", record["outcome"]
        case = SubElement(suite, "testcase", classname=family, name=name)
        case.set("time", str(record["seconds"]))
        if outcome != "correct":
            facts = (f"{key}: {record[key]}" for key in ("truth", "answer", "note") if record[key])
            message = _legal("; ".join([outcome, *facts]))
            SubElement(case, _TAGS.get(outcome, "skipped"), message=message)
    for tag, total in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    return tostring(root, encoding="unicode") + "\n"

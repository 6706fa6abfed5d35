"""Read a program's answer: competition lines, MiniSat's result, SMT-LIB's words, or our JSON."""

import json
import re
from contextlib import suppress

from reductions.campaign.adapters import Reply

WORDS = {
    **dict.fromkeys(["sat", "satisfiable", "optimum found", "yes"], "yes"),
    **dict.fromkeys(["unsat", "unsatisfiable", "no"], "no"),
    **dict.fromkeys(["unknown", "unsupported", "indet", "indeterminate", "timeout"], "unknown"),
}
_LITERAL = re.compile(r"-?x?[0-9]{1,9}")
_ASSIGNMENT = re.compile(r"(\w+)=([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)")


def parse_output(output: str) -> Reply | None:
    """None if there is no answer, or more than one."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        data = json.loads(output)
        optimal = data.get("optimum") is not None
        return Reply(WORDS[data["answer"]], witness=data.get("witness"), optimal=optimal)
    lines = [line.strip().lower() for line in output.splitlines()]
    said = {line.removeprefix("s ").strip() for line in lines} & WORDS.keys()
    if not said and "c unknown" in lines:  # CaDiCaL at a limit
        said = {"unknown"}
    answers = {WORDS[word] for word in said}
    if len(answers) != 1:
        return None
    reply = Reply(answers.pop(), optimal="optimum found" in said)
    for line in lines:
        if re.fullmatch(r"o +-?[0-9]{1,1000}", line):
            reply.cost = int(line[1:])
    words = [word for line in lines if line.startswith("v ") for word in line.split()[1:]]
    if not words and "sat" in lines:  # MiniSat's model follows this line, with no v
        following = lines[lines.index("sat") + 1 :]
        words = " ".join(line for line in following if re.fullmatch("[-0-9 ]+", line)).split()
    if words:
        _read_model(words, reply)
    return reply


def _read_model(words: list[str], reply: Reply) -> None:
    if len(words) == 1 and re.fullmatch("[01]{2,}|1", words[0]):  # MaxSAT's string of bits
        reply.values = {f"x{v}": int(bit) for v, bit in enumerate(words[0], 1)}
        return
    reply.values = {}
    for word in words:
        value: float
        if assignment := _ASSIGNMENT.fullmatch(word):
            name, value = assignment[1], float(assignment[2])
        elif _LITERAL.fullmatch(word):
            name, value = f"x{int(word.lstrip('-x'))}", int(word[0] != "-")
        else:
            reply.flaw = f"its model has the word {word[:40]}, which is no literal"
            return
        if word != "0" and reply.values.setdefault(name, value) != value:
            reply.flaw = f"its model gives {name} two values"
    reply.closed = words[-1] == "0" or "x" in words[-1]

"""The one parser and the one writer of proofs."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import pytest

from exact.errors import Rejected
from exact.numbers.field import Num, Q, sqrt
from exact.proofs import models, serm, zero_one
from exact.proofs.games import Dimensions
from exact.proofs.lower_bound import Conflict, LowerBound, Pack
from exact.proofs.notation import Whole, array, parse, write

STORED = Path(__file__).parents[2] / "stored" / "1"
PROVED = [
    path
    for path in sorted(STORED.glob("*.certificate.json"))
    if "proof" in (stored := json.loads(path.read_text()))
    and stored["problem"] not in ("gadget", "relations")  # theirs are put together from several
]


def kind_of(certificate):
    if certificate["problem"] == "independent-set" and "count" in certificate:
        return models.Tabulation
    if certificate["problem"] == "game":
        return Dimensions
    if certificate["problem"] == "serm":
        return LowerBound[serm.Refutation] if "errors" in certificate else serm.Refutation
    return LowerBound[Conflict] if "errors" in certificate else zero_one.Refutation


def refusal(kind, data):
    with pytest.raises(Rejected) as caught:
        parse(kind, data)
    return str(caught.value)


@pytest.mark.parametrize("path", PROVED, ids=lambda path: path.name)
def test_a_stored_proof_is_written_back_as_it_was(path):
    certificate = json.loads(path.read_text())
    data = certificate["proof"]
    data.pop("hints", None)
    data.pop("sums", None)
    assert json.dumps(write(parse(kind_of(certificate), data))) == json.dumps(data)


def test_a_tag_may_serve_two_lengths():
    terms = parse(serm.Sum, [["1/2", "kernel", 0, 1], ["sqrt(2)", "kernel", 3, 0, -1]])
    assert terms == ((Q(1, 2), serm.Kernel(0, 1)), (sqrt(2), serm.OwnKernel(3, 0, -1)))


def test_steps_of_different_kinds_differ_and_none_is_false():
    assert serm.Close(()) != serm.Lemma(()) and zero_one.Bitset() != zero_one.Halves()
    assert zero_one.Bitset() and serm.Faces()


@pytest.mark.parametrize("value", [True, False, 0.0, "0", None, [0]])
def test_an_index_is_an_integer_and_nothing_like_one(value):
    reason = refusal(serm.Refutation, {"cone": [["faces"], ["move", value]]})
    assert reason.startswith("proof.cone[1][1]: malformed")


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (["move"], "[0]: malformed (there is no 'move' with 0 arguments)"),
        (["move", 0, 0], "no 'move' with 2 arguments"),
        (["leap", 0], "no 'leap'"),
        ([], "starts with its kind"),
        ([["move"], 0], "starts with its kind"),
        ({"kind": "faces"}, "starts with its kind"),
        (["narrow", 0, True], "[0][2]: malformed (True is not a number)"),
        (["narrow", 0, "1/0"], "divides by zero"),
        (["close", "ab"], "is not a list"),
        (["close", [[1, "point", 0], []]], "[0][1][1]: malformed"),
        (["close", [[1]]], "starts with its kind"),
        (["close", [[1, "close", []]]], "no 'close'"),
        (["close", [[1, "ball", [[0, 1, 2]]]]], "a list of 2"),
        (["corners", [], {"rule": "drat", "lines": ["0", 0]}], "[0][2].lines[1]: malformed"),
    ],
)
def test_a_malformed_step_is_named(step, reason):
    assert reason in refusal(serm.Refutation, {"cone": [step]})


@pytest.mark.parametrize(
    ("kind", "data", "reason"),
    [
        (zero_one.Refutation, {"rule": "magic"}, "any known kind"),
        (zero_one.Refutation, {"rule": ["drat"]}, "any known kind"),
        (zero_one.Refutation, {"lines": []}, "any known kind"),
        (zero_one.Bitset, {}, "any known kind"),
        (zero_one.Refutation, {"rule": "drat"}, "'lines' is missing"),
        (zero_one.Refutation, {"rule": "bitset", "hints": []}, "'hints' is unknown"),
        (zero_one.Refutation, {"rule": "residues", "modulus": "1/2"}, "not a whole number"),
        (zero_one.Refutation, None, "not an object"),
        (serm.Refutation, {}, "any known kind"),
        (serm.Refutation, {"cone": [], "unit": []}, "is unknown"),
        (LowerBound[Conflict], {"cores": [{"points": [], "proof": "x"}]}, "cores[0].proof"),
        (Dimensions, {"vc": {"shattered": [[True]], "upper": None}}, "vc.shattered[0][0]"),
        (Dimensions, {"vc": {"shattered": []}}, "'upper' is missing"),
        (Dimensions, [], "not an object"),
    ],
)
def test_a_malformed_object_is_named(kind, data, reason):
    assert reason in refusal(kind, data)


def test_deep_nesting_is_rejected():
    parts, lists = {"cone": []}, []
    for _ in range(20_000):
        parts, lists = {"points": [0], "proof": parts}, [lists]
    assert "too deeply" in refusal(serm.Refutation, parts)
    assert "malformed" in refusal(serm.Refutation, {"cone": lists})


def test_a_huge_whole_number_survives_json():
    step = Pack(10**5000, ((0, 2**64),))
    assert parse(Pack, json.loads(json.dumps(write(step)))) == step


@dataclass(frozen=True, slots=True)
class Leaf:
    bound: Num
    scale: Whole = 1
    why: zero_one.Refutation | None = None
    rule: Literal["leaf"] = "leaf"


@dataclass(frozen=True, slots=True)
class Fork:
    cases: "tuple[Leaf | Fork, ...]"
    rule: Literal["fork"] = "fork"


@array
class Twice(NamedTuple):
    inner: "Twice | None"
    kind: Literal["twice"] = "twice"


def test_a_new_class_needs_nothing_but_its_definition():
    proof = Fork((Leaf(Q(1, 3)), Fork((Leaf(Q(2), 5, zero_one.Bitset()),))))
    full = {"rule": "leaf", "bound": 2, "scale": 5, "why": {"rule": "bitset"}}
    cases = [{"rule": "leaf", "bound": "1/3"}, {"rule": "fork", "cases": [full]}]
    assert write(proof) == {"rule": "fork", "cases": cases}
    assert parse(Leaf | Fork, write(proof)) == proof
    assert parse(Twice, ["twice", ["twice", None]]) == Twice(Twice(None))

"""The proof of a reduction, by whichever method applies."""

from exact.budget import Undecided
from reductions.core.chain import Chain
from reductions.core.checking import check
from reductions.core.problem import defines, stored_shapes
from reductions.core.reduction import AnyReduction, Proof
from reductions.gadgets.local import LocalReduction
from reductions.shapes.numbers import Numbers, Scalar


def can_be_tried(reduction: AnyReduction) -> bool:
    if isinstance(reduction, LocalReduction | Chain):
        return True
    kind: type = reduction.source
    numbers = all(isinstance(shape, Scalar | Numbers) for shape in stored_shapes(kind))
    return numbers and defines(kind, "model") and bool(stored_shapes(kind))


def prove(reduction: AnyReduction, then: AnyReduction | None = None) -> Proof:
    """With `then`, that reduction is shown to take every output. Raises Undecided."""
    then = then.steps[0] if isinstance(then, Chain) else then
    if isinstance(reduction, Chain):
        return _of_chain(reduction, then)
    if isinstance(reduction, LocalReduction):
        proof = reduction.prove()
        if not (checked := check(reduction, proof.certificate)):
            raise Undecided(f"the proof was rejected: {checked.reason}")
        if then is not None and not reduction.leads_into(then):
            raise Undecided(f"{then.name} may not take every output of {reduction.name}")
        return proof
    if not can_be_tried(reduction):
        raise Undecided(f"{reduction.name} is neither local nor on numbers")
    from reductions.prover import any_count

    return any_count.prove(reduction, then)


def _of_chain(chain: Chain, then: AnyReduction | None) -> Proof:
    proofs = []
    for step, following in zip(chain.steps, [*chain.steps[1:], then], strict=True):
        try:
            proofs.append(prove(step, following))
        except Undecided as error:
            raise Undecided(f"{step.name}: {error}") from None
    steps = [
        f"{step.name}: {text}"
        for step, proof in zip(chain.steps, proofs, strict=True)
        for text in proof.steps
    ]
    trusted = list(dict.fromkeys(each for proof in proofs for each in proof.trusted))
    certificate = None
    if all(proof.certificate for proof in proofs):
        certificate = {
            **(proofs[0].certificate or {}),
            "proof": [(proof.certificate or {})["proof"] for proof in proofs],
        }
    return Proof(f"{proofs[0].scope}, since each step is", steps, trusted, certificate)

"""What the tests of the network bounds and of the covering numbers share."""

from symlearn.kernel.certificate import replay
from symlearn.kernel.printer import show
from symlearn.proof.language.citations import Cited
from symlearn.proof.theorems import Theorem

_SECONDS = 0.2  # for a step; those that did not change are replayed


def citations(*modules):
    return [entry for module in modules for entry in vars(module).values() if isinstance(entry, Cited)]


def changed(theorem, old="", new="", timeout=_SECONDS):
    """The result of its own proof, for its statement with `old` replaced wherever it stands."""
    stated = theorem.stated
    goal, *given = texts = [show(formula) for formula in (stated.goal, *stated.given)]
    assert any(old in text for text in texts), texts
    names = {place: name for name, place in stated.names.items()}
    arguments = {
        **theorem._arguments,
        "goal": goal.replace(old, new),
        "given": [{names.get(place, f"h{place}"): text.replace(old, new)} for place, text in enumerate(given)],
    }
    return Theorem(theorem.id, theorem.place, arguments).prove(timeout)


def rests_on(theorem):
    """The citations of its certificate, as the kernel finds them."""
    result = theorem.prove()
    assert result.status == "proved" and not result.vacuous
    return set(replay(result.certificate.to_json()).rests_on)

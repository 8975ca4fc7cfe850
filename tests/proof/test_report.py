from symlearn.proof.report import move_lines, outline
from symlearn.search.outcome import Move


def test_a_long_proof_keeps_the_levels_that_fit():
    details = [Move(f"Detail {k}.", depth=2) for k in range(30)]
    moves = [Move("Split."), Move("Case one.", depth=1), *details, Move("Done."), Move("Done.")]
    assert move_lines(outline(moves)) == ["Split.", "  Case one.", "Done.", "(Smaller steps not shown: 30.)"]

from symlearn.proof.statement import state


def test_the_user_is_told_when_a_quantifier_makes_a_real_of_an_integers_name():
    assert "ranges over all reals" in state("n > 0 -> Exists(n, 2*n == 1)", integers=["n"]).notes[0]
    assert state("n > 0 -> Exists(n, Int(n) and n > 1)", integers=["n"]).notes == ()

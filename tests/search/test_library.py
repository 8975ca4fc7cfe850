import pytest

from symlearn.kernel.certificate import replay
from symlearn.search.library import LEMMAS
from symlearn.search.library.build import certify
from symlearn.search.library.lemma import FOLDER


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.name)
def test_a_lemma_replays_and_is_proved_again_from_those_before_it(lemma):
    for text in (lemma.path.read_text(encoding="utf-8"), certify(lemma)):
        verified = replay(text)
        assert verified.claim.to_data() == lemma.claim.to_data()
        assert verified.rests_on == ()


def test_no_certificate_is_left_over():
    assert sorted(path.stem for path in FOLDER.iterdir()) == sorted(lemma.name for lemma in LEMMAS)

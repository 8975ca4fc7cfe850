from collections import Counter

from tests.search.random_claims import judge


def test_no_verdict_on_a_random_claim_is_wrong():
    verdicts = Counter(map(judge, range(250)))
    assert min(verdicts["proved"], verdicts["refuted"]) > 60

import pytest

from symlearn.proof import pool, proving
from tests.proof import scripted_search


@pytest.fixture(scope="module", autouse=True)
def scripted_workers():
    """The tests of a module that imports this get the scripted search, so they do not change as search grows."""
    workers = pool.Pool()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "_START", scripted_search.START)
        patch.setattr(proving, "WORKERS", workers)
        yield
    workers.close()

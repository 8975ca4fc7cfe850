import pytest

# These share the course's results, so they run in one process, and the course is proved once.
COURSE = ("proofs/", "tests/test_course.py", "tests/notes/export/test_whole_course.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(COURSE):
            item.add_marker(pytest.mark.xdist_group("course"))

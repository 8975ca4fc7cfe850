"""Report an exception that symlearn did not raise on purpose, in one line."""

import traceback
from pathlib import Path


def describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    what = f"{type(error).__name__}: {str(error)[:300]} ({Path(frame.filename).name}:{frame.lineno})"
    return f"symlearn failed, which says nothing of the claim: {what}"

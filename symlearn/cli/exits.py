"""Exit statuses."""

from collections.abc import Iterable

WELL, REFUTED, BAD_INPUT, UNKNOWN = 0, 1, 2, 3
INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports SIGINT and SIGPIPE
OF_STATUS = {"proved": WELL, "refuted": REFUTED, "rejected": REFUTED, "error": BAD_INPUT, "unknown": UNKNOWN}
OF_STATUS |= {"checked": WELL, "mismatch": REFUTED}  # of an exact instance
OF_STATUS |= {"cited": WELL, "argued": WELL, "skipped": WELL, "advice": WELL}


def gravest(statuses: Iterable[int]) -> int:
    return max(statuses, key=(WELL, UNKNOWN, REFUTED, BAD_INPUT).index, default=WELL)

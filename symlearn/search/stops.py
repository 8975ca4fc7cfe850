"""The ways in which an attempt ends early."""


class Stuck(Exception):
    """This method does not apply, or a side condition could not be shown. The next method is tried."""


class OutOfSteps(Exception):
    """This round's budget is spent."""


class OutOfTime(Exception):
    """The time limit has passed."""

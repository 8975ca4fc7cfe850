"""The errors that symlearn raises on purpose."""


class SymlearnError(Exception):
    """The base of every error that symlearn raises on purpose."""


class InputError(SymlearnError):
    """A formula, an argument or a file cannot be read."""


class Rejected(SymlearnError):
    """A step, a certificate or a counterexample does not show what it says."""


class TooLarge(Rejected):
    """The work asked for is past one of the kernel's limits."""

"""The errors that symlearn raises on purpose."""


class SymlearnError(Exception):
    """The base of every error that symlearn raises on purpose."""


class InputError(SymlearnError):
    """A formula, an argument or a file cannot be read."""


class Rejected(SymlearnError):
    """A step, a certificate or a counterexample does not show what it says.

    Search catches most of these unread, so `Rejected("{} is not a relation", term)` fills in its message only when
    it is shown, and cuts long values short.
    """

    def __str__(self) -> str:
        from .printer import brief

        return str(self.args[0]).format(*map(brief, self.args[1:])) if len(self.args) > 1 else super().__str__()

    def __reduce__(self) -> tuple[type["Rejected"], tuple[str]]:
        return type(self), (str(self),)


class TooLarge(Rejected):
    """The work asked for is past one of the kernel's limits."""

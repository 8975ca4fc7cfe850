"""Certificates as users hold them. Replaying one needs the kernel alone."""

from __future__ import annotations

from dataclasses import dataclass, field
from numbers import Real

from ..kernel.certificate import Verified, replay
from ..kernel.claim import Claim
from ..kernel.errors import InputError, TooLarge
from .allowance import SECONDS, Exhausted, allowance
from .files import decode

MAX_CHARACTERS = 100_000_000
_CHARACTERS_A_SECOND = 100_000  # a fraction of what an ordinary certificate replays at


@dataclass(frozen=True)
class Certificate:
    """A claim and its proof, which the kernel has accepted."""

    _text: str = field(repr=False)

    def to_json(self) -> str:
        return self._text


def verify(certificate: str | bytes | Certificate, *, timeout: float | None = None) -> Claim:
    """Replay a certificate's JSON text with no search. Return its claim, or raise a SymlearnError.

    The timeout is in seconds of processor time: by default 10, and 1 more for each 100,000 characters.
    """
    return replayed(certificate, timeout).claim


def replayed(certificate: str | bytes | Certificate, timeout: float | None = None) -> Verified:
    if timeout is not None and (isinstance(timeout, bool) or not isinstance(timeout, Real) or not timeout > 0):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    if isinstance(certificate, Certificate):
        certificate = certificate.to_json()
    if isinstance(certificate, bytes):
        certificate = decode(certificate)
    if not isinstance(certificate, str):
        raise InputError(f"expected the JSON text of a certificate, not a {type(certificate).__name__}")
    if len(certificate) > MAX_CHARACTERS:
        raise TooLarge(f"this certificate is too large to replay: it has more than {MAX_CHARACTERS:,} characters")
    try:
        with allowance(float(timeout or SECONDS + len(certificate) / _CHARACTERS_A_SECOND)):
            return replay(certificate.removeprefix("\ufeff"))
    except Exhausted as reason:
        raise TooLarge(f"this certificate is too large to replay: {reason}") from None
    except RecursionError:
        raise TooLarge("this certificate is too large to replay: it is nested too deeply") from None

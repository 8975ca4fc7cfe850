"""Certificates as users hold them. Replaying one needs the kernel alone."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..kernel.certificate import Verified, replay
from ..kernel.claim import Claim
from ..kernel.errors import InputError, TooLarge
from .files import decode


@dataclass(frozen=True)
class Certificate:
    """A claim and its proof, which the kernel has accepted."""

    _text: str = field(repr=False)

    def to_json(self) -> str:
        return self._text


def verify(certificate: str | bytes | Certificate) -> Claim:
    """Replay a certificate's JSON text with no search. Return its claim, or raise a SymlearnError."""
    return replayed(certificate).claim


def replayed(certificate: str | bytes | Certificate) -> Verified:
    if isinstance(certificate, Certificate):
        certificate = certificate.to_json()
    if isinstance(certificate, bytes):
        certificate = decode(certificate)
    if not isinstance(certificate, str):
        raise InputError(f"expected the JSON text of a certificate, not a {type(certificate).__name__}")
    try:
        return replay(certificate.removeprefix("\ufeff"))
    except (MemoryError, RecursionError):
        raise TooLarge("this certificate is too large to replay") from None

"""General lemmas. They are proved ahead of time, and their proofs are copied into each certificate that uses them."""

from .lemma import Lemma
from .statements import LEMMAS

__all__ = ["LEMMAS", "Lemma"]

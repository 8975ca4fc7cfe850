"""Messages between symlearn and its own workers. Terms travel as one table, so they stay shared on the other side."""

from __future__ import annotations

import io
import pickle
from typing import IO, Any

from flint import fmpq

from ..kernel.terms import Term, make, subterms


class _Packer(pickle.Pickler):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.places: dict[Term, int] = {}
        self.rows: list[tuple[str, Any, list[int]]] = []

    def persistent_id(self, obj: Any) -> int | None:
        if not isinstance(obj, Term):
            return None
        for term in subterms(obj):
            if term not in self.places:
                self.places[term] = len(self.rows)
                data = (int(term.data.p), int(term.data.q)) if term.op == "num" else term.data
                self.rows.append((term.op, data, [self.places[arg] for arg in term.args]))
        return self.places[obj]


class _Unpacker(pickle.Unpickler):
    def __init__(self, rows: list[tuple[str, Any, list[int]]], payload: bytes) -> None:
        super().__init__(io.BytesIO(payload))
        self.terms: list[Term] = []
        for op, data, args in rows:
            self.terms.append(make(op, *[self.terms[i] for i in args], data=fmpq(*data) if op == "num" else data))

    def persistent_load(self, pid: int) -> Term:
        return self.terms[pid]


def send(pipe: IO[bytes], message: object) -> None:
    payload = io.BytesIO()
    packer = _Packer(payload)
    packer.dump(message)
    data = pickle.dumps((packer.rows, payload.getvalue()))
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, still packed, or None if the other side is gone."""
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    return data if data and len(data) == size else None


def unpack(data: bytes) -> Any:
    return _Unpacker(*pickle.loads(data)).load()

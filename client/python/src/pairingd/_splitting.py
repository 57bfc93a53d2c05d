"""Cuts work into messages that are within a server's limits, and joins the results."""

import re
from collections.abc import Iterable, Iterator, Sized
from typing import NamedTuple

from pairingd.v1 import pairing_pb2 as pb

# At least what a field's tag and length take.
_FRAMING = 16
# A value is written in the shortest of these, unless its request says otherwise.
_PLAIN = (pb.ENCODING_FULL, pb.ENCODING_T2, pb.ENCODING_T6)


class Piece(NamedTuple):
    """Operation number `owner`, or a run of its exponents from number `first`."""

    owner: int
    first: int
    operation: pb.Operation


class Splitter:
    """Splits only a Blind. Any other operation that is too large goes whole, and is refused."""

    def __init__(self, server: pb.ListSuitesResponse) -> None:
        self._max_items = server.limits.max_items
        self._max_bytes = server.limits.max_message_bytes
        self._sizes = {
            suite.name: {size.encoding: size.size_bytes for size in suite.encodings}
            for suite in server.suites
        }
        self._longest_point = {
            suite.name: max(
                (max(size.g1_size_bytes, size.g2_size_bytes) for size in suite.point_encodings),
                default=0,
            )
            for suite in server.suites
        }

    def messages(self, operations: Iterable[tuple[int, pb.Operation]]) -> Iterator[list[Piece]]:
        """Takes operations with their numbers, and keeps their order."""
        message: list[Piece] = []
        items = size = 0
        for owner, operation in operations:
            for piece in self._pieces(owner, operation):
                own_items, own_size = self._cost(piece.operation)
                items, size = items + own_items, size + own_size
                if message and not self._fits(items, size):
                    yield message
                    message, items, size = [], own_items, own_size
                message.append(piece)
        if message:
            yield message

    def _fits(self, items: int, size: int) -> bool:
        return items <= self._max_items and size <= self._max_bytes

    def _element_bytes(self, operation: pb.Operation) -> int:
        """Bounds the bytes of one value, point or verdict in the operation's result.

        A value's bound is tight, so that a batch which fits in one message is not split.
        """
        kind = operation.WhichOneof("request") or "pair"
        request = getattr(operation, kind)
        sizes = self._sizes.get(request.suite, {})
        if kind == "check":
            return _FRAMING
        if kind == "multiply":
            return self._longest_point.get(request.suite, 0) + _FRAMING
        shortest = min((sizes[plain] for plain in _PLAIN if plain in sizes), default=0)
        return sizes.get(request.encoding, shortest) + _FRAMING

    def _cost(self, operation: pb.Operation) -> tuple[int, int]:
        """Returns the items, and a bound on the bytes of the request and of its result."""
        exponents = len(operation.blind.exponents)
        lists: tuple[Sized, ...] = (
            operation.product.factors,
            operation.check.left,
            operation.check.right,
            operation.multiply.terms,
        )
        answer = max(exponents, 1) * self._element_bytes(operation)
        size = max(operation.ByteSize(), answer) + _FRAMING
        return 1 + exponents + sum(map(len, lists)), size

    def _pieces(self, owner: int, operation: pb.Operation) -> Iterator[Piece]:
        exponents = list(operation.blind.exponents)
        if len(exponents) < 2 or self._fits(*self._cost(operation)):
            yield Piece(owner, 0, operation)
            return
        del operation.blind.exponents[:]
        longest = max(map(len, exponents))
        each = max(self._element_bytes(operation), longest + _FRAMING)
        room = self._max_bytes - operation.ByteSize() - 2 * _FRAMING
        run = max(1, min(self._max_items - 1, room // each))
        if operation.blind.ByteSize() + longest > self._max_bytes:
            run = len(exponents)  # No cut would help.
        for first in range(0, len(exponents), run):
            part = pb.Operation(blind=operation.blind)
            part.blind.exponents.extend(exponents[first : first + run])
            yield Piece(owner, first, part)


def join(whole: pb.Result, piece: Piece, result: pb.Result) -> None:
    """Adds a piece's result to its operation's. The first error stands, renumbered."""
    if whole.HasField("error"):
        return
    whole.MergeFrom(result)
    if piece.first and (bad := re.fullmatch(r"exponents\[(\d+)\]", result.error.field)):
        whole.error.field = f"exponents[{piece.first + int(bad[1])}]"
        whole.error.message = result.error.message.replace(bad[0], whole.error.field, 1)

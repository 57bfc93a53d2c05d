"""What one term of a request can name, and the linear combinations that requests compute."""

import abc
import enum
from typing import Any, TypeAlias

from pairingd._algebra.spaces import AnyEncoding, Space
from pairingd._errors import PairingdError
from pairingd.v1 import pairing_pb2 as pb


class Exposure(enum.IntEnum):
    """How far the server may keep an operand. What is made of several gets the least."""

    SECRET = 0
    # A hash. A Blind may cache its pairings, in entries that the caller does not share.
    NAMED = 1
    FIXED = 2


class Operand(abc.ABC):
    """A point or a base.

    Attributes:
        weight: Its size in a request, where an ordinary element or pairing is 1.
        ready: The first round that can send it.
    """

    __slots__ = ("_message", "exposure", "ready", "space", "weight")

    def __init__(self, space: Space, exposure: Exposure, weight: int = 1, ready: int = 0) -> None:
        self.space = space
        self.exposure = exposure
        self.weight = weight
        self.ready = ready
        self._message: pb.Point | pb.Base | None = None

    def message(self) -> Any:  # noqa: ANN401
        """Returns a pb.Point, or in GT a pb.Base. Raises the error of a result that it needs."""
        if self._message is None:
            self._message = self._write()
        return self._message

    @abc.abstractmethod
    def _write(self) -> pb.Point | pb.Base: ...


# Operands with their coefficients. A coefficient is 1 or -1 if it comes from signs alone, and
# otherwise lies from r to 2r. So a request's shape never shows that a secret is 0, 1 or -1.
Combination: TypeAlias = dict[Operand, int]


def scaled(number: int, order: int) -> int:
    """Returns the coefficient that is always sent in full."""
    return number % order + order


def times(a: int, b: int, order: int) -> int:
    """Multiplies coefficients."""
    return b if a == 1 else a if b == 1 else 1 if a == b == -1 else a * b % order + order


def scalar_bytes(coefficient: int, space: Space) -> bytes:
    return (coefficient % space.suite.order).to_bytes(space.scalar_size, "big")


def weight_of(size: int, space: Space) -> int:
    return max(1, -(-size // space.unit))


class Hash(Operand):
    """A hashed point."""

    __slots__ = ("_source",)

    def __init__(self, space: Space, source: pb.HashInput, exposure: Exposure) -> None:
        super().__init__(space, exposure, weight_of(source.ByteSize(), space))
        self._source = source

    def as_fixed(self) -> "Hash":
        return Hash(self.space, self._source, Exposure.FIXED)

    def _write(self) -> pb.Point:
        return pb.Point(hash=self._source, fixed=self.exposure is Exposure.FIXED)


class Literal(Operand):
    """An element's bytes. Those of a result come later, or else its error does."""

    __slots__ = ("encoding", "outcome")

    def __init__(
        self, space: Space, exposure: Exposure, encoding: AnyEncoding, data: bytes = b""
    ) -> None:
        super().__init__(space, exposure, weight_of(len(data), space))
        self.encoding = encoding
        self.outcome: bytes | PairingdError = data

    def data(self) -> bytes:
        if isinstance(self.outcome, PairingdError):
            raise self.outcome
        return self.outcome

    def as_fixed(self) -> "Literal":
        return Literal(self.space, Exposure.FIXED, self.encoding, self.data())

    def _write(self) -> pb.Point | pb.Base:
        fixed, encoding = self.exposure is Exposure.FIXED, self.encoding.value
        if self.space.group:
            return pb.Point(encoded=self.data(), encoding=encoding, fixed=fixed)
        return pb.Base(
            value=self.data(), value_encoding=encoding, cache=_VALUE_POLICIES[self.exposure]
        )


_VALUE_POLICIES = {
    Exposure.SECRET: pb.CACHE_POLICY_BYPASS,
    Exposure.NAMED: pb.CACHE_POLICY_UNSPECIFIED,
    Exposure.FIXED: pb.CACHE_POLICY_USE,
}


class Generator(Literal):
    """It is sent by name, but has bytes for a PointSum."""

    __slots__ = ()

    def __init__(self, space: Space, data: bytes) -> None:
        super().__init__(space, Exposure.FIXED, space.default_encoding, data)

    def _write(self) -> pb.Point:
        return pb.Point(generator=True)


class Sum(Operand):
    """A combination of points in the default encoding, inside a pairing."""

    __slots__ = ("_terms",)

    def __init__(self, space: Space, terms: dict[Literal, int]) -> None:
        super().__init__(space, Exposure.SECRET, len(terms), max(point.ready for point in terms))
        self._terms = terms

    def _write(self) -> pb.Point:
        size = self.space.sizes[self.space.default_encoding]
        # An identity that is a single byte cannot be in a list.
        terms = {point: c for point, c in self._terms.items() if len(point.data()) == size}
        if not terms:
            return pb.Point(encoded=self.space.identities[self.space.default_encoding])
        total = pb.PointSum(points=b"".join(point.data() for point in terms))
        if any(c != 1 for c in terms.values()):
            total.scalars = b"".join(scalar_bytes(c, self.space) for c in terms.values())
        return pb.Point(sum=total, fixed=all(point.exposure is Exposure.FIXED for point in terms))


class Pairing(Operand):
    __slots__ = ("_g1", "_g2")

    def __init__(self, space: Space, g1: Operand, g2: Operand) -> None:
        exposure, ready = min(g1.exposure, g2.exposure), max(g1.ready, g2.ready)
        super().__init__(space, exposure, g1.weight + g2.weight - 1, ready)
        self._g1, self._g2 = g1, g2

    def _write(self) -> pb.Base:
        return pb.Base(pairing=pb.PointPair(g1=self._g1.message(), g2=self._g2.message()))

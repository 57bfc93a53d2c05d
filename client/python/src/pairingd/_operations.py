"""The five operations, each with its request and the type of its result."""

import abc
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

from pairingd import _messages
from pairingd._messages import Sizes
from pairingd._operands import (
    Base,
    Cache,
    Encoding,
    Factor,
    Group,
    Point,
    PointEncoding,
    Scalar,
    Term,
)
from pairingd.v1 import pairing_pb2 as pb

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, kw_only=True)
class Operation(abc.ABC, Generic[T_co]):
    """Something for a client to run.

    Attributes:
        suite: Replaces the client's suite.
        allow_identity: Accept the identity, which as a key verifies every signature.
        allow_unreduced_scalars: Accept scalars that are not below the group order.
    """

    suite: str | None = None
    allow_identity: bool = False
    allow_unreduced_scalars: bool = False

    def _allow(self) -> pb.Allow:
        return pb.Allow(
            identity=self.allow_identity, unreduced_scalars=self.allow_unreduced_scalars
        )

    @abc.abstractmethod
    def _write(self, suite: str, sizes: Sizes) -> pb.Operation: ...

    @abc.abstractmethod
    def _read(self, result: pb.Result) -> T_co: ...


@dataclass(frozen=True)
class Pair(Operation[bytes]):
    """e(g1, g2)."""

    g1: Point = field(repr=False)
    g2: Point = field(repr=False)
    _: KW_ONLY
    encoding: Encoding = Encoding.DEFAULT
    cache: Cache = Cache.DEFAULT

    def _write(self, suite: str, sizes: Sizes) -> pb.Operation:
        request = pb.PairRequest(
            suite=suite,
            g1=_messages.point(self.g1, "g1", Group.G1, sizes),
            g2=_messages.point(self.g2, "g2", Group.G2, sizes),
            encoding=_messages.choice(self.encoding, Encoding, "encoding").value,
            cache=_messages.choice(self.cache, Cache, "cache").value,
            allow=self._allow(),
        )
        return pb.Operation(pair=request)

    def _read(self, result: pb.Result) -> bytes:
        return result.pair.value


@dataclass(frozen=True)
class Blind(Operation[list[bytes]]):
    """One base raised to each exponent. The server computes the base once.

    By default it also caches the base, if that is public or the caller has a certificate or a Unix
    socket. Other callers share their entries, so Cache.USE lets them all confirm a guess at it.
    """

    base: Base = field(repr=False)
    exponents: Sequence[Scalar] = field(repr=False)
    _: KW_ONLY
    encoding: Encoding = Encoding.DEFAULT

    def _write(self, suite: str, sizes: Sizes) -> pb.Operation:
        exponents = _messages.each(self.exponents, "exponents")
        request = pb.BlindRequest(
            suite=suite,
            base=_messages.base(self.base, "base", sizes),
            exponents=[_messages.scalar(number, path, sizes.scalar) for number, path in exponents],
            encoding=_messages.choice(self.encoding, Encoding, "encoding").value,
            allow=self._allow(),
        )
        return pb.Operation(blind=request)

    def _read(self, result: pb.Result) -> list[bytes]:
        return list(result.blind.values)


@dataclass(frozen=True)
class Product(Operation[bytes]):
    """A product of powers. With one factor, it validates and re-encodes a value.

    `public_operands` is as in Check.
    """

    factors: Sequence[Factor | Base] = field(repr=False)
    _: KW_ONLY
    encoding: Encoding = Encoding.DEFAULT
    public_operands: bool = False

    def _write(self, suite: str, sizes: Sizes) -> pb.Operation:
        request = pb.ProductRequest(
            suite=suite,
            factors=list(_messages.factors(self.factors, "factors", sizes)),
            encoding=_messages.choice(self.encoding, Encoding, "encoding").value,
            allow=self._allow(),
            public_operands=self.public_operands,
        )
        return pb.Operation(product=request)

    def _read(self, result: pb.Result) -> bytes:
        return result.product.value


@dataclass(frozen=True)
class Check(Operation[bool]):
    """Whether two products of powers are equal. An empty `right` is 1.

    `public_operands` declares that none is secret, as in a verifier. The server may then take time
    that depends on them, and verifies such checks of one batch together.
    """

    left: Sequence[Factor | Base] = field(repr=False)
    right: Sequence[Factor | Base] = field(default=(), repr=False)
    _: KW_ONLY
    public_operands: bool = False

    def _write(self, suite: str, sizes: Sizes) -> pb.Operation:
        request = pb.CheckRequest(
            suite=suite,
            left=list(_messages.factors(self.left, "left", sizes)),
            right=list(_messages.factors(self.right, "right", sizes)),
            allow=self._allow(),
            public_operands=self.public_operands,
        )
        return pb.Operation(check=request)

    def _read(self, result: pb.Result) -> bool:
        return result.check.equal


@dataclass(frozen=True)
class Multiply(Operation[bytes]):
    """A sum of multiples of points. With one term, it validates, hashes or re-encodes a point.

    `public_operands` is as in Check.
    """

    group: Group
    terms: Sequence[Term | Point] = field(repr=False)
    _: KW_ONLY
    encoding: PointEncoding = PointEncoding.DEFAULT
    public_operands: bool = False

    def _write(self, suite: str, sizes: Sizes) -> pb.Operation:
        request = pb.MultiplyRequest(
            suite=suite,
            group=_messages.choice(self.group, Group, "group").value,
            terms=list(_messages.terms(self.terms, "terms", self.group, sizes)),
            encoding=_messages.choice(self.encoding, PointEncoding, "encoding").value,
            allow=self._allow(),
            public_operands=self.public_operands,
        )
        return pb.Operation(multiply=request)

    def _read(self, result: pb.Result) -> bytes:
        return result.multiply.point

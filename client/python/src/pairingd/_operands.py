"""What operations are made of. No repr shows a field that may be secret."""

import enum
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Final, TypeAlias

from pairingd.v1 import pairing_pb2 as pb


class Encoding(enum.Enum):
    """The bytes of a pairing value. DEFAULT writes the shortest, and reads FULL, T2 or T6."""

    DEFAULT = pb.ENCODING_UNSPECIFIED
    FULL = pb.ENCODING_FULL
    T2 = pb.ENCODING_T2
    T6 = pb.ENCODING_T6
    GNARK = pb.ENCODING_GNARK
    BLST = pb.ENCODING_BLST
    ARKWORKS = pb.ENCODING_ARKWORKS
    RFC6508 = pb.ENCODING_RFC6508
    SM9 = pb.ENCODING_SM9


class PointEncoding(enum.Enum):
    """The bytes of a point. DEFAULT is UNCOMPRESSED on bn254, and COMPRESSED elsewhere."""

    DEFAULT = pb.POINT_ENCODING_UNSPECIFIED
    COMPRESSED = pb.POINT_ENCODING_COMPRESSED
    UNCOMPRESSED = pb.POINT_ENCODING_UNCOMPRESSED
    EIP2537 = pb.POINT_ENCODING_EIP2537
    ARKWORKS_COMPRESSED = pb.POINT_ENCODING_ARKWORKS_COMPRESSED
    ARKWORKS_UNCOMPRESSED = pb.POINT_ENCODING_ARKWORKS_UNCOMPRESSED


class HashFunction(enum.Enum):
    """What expands a message that is hashed to a point. Only bn254 has KECCAK_256."""

    SHA_256 = pb.HASH_FUNCTION_UNSPECIFIED
    KECCAK_256 = pb.HASH_FUNCTION_KECCAK_256


class Group(enum.Enum):
    """On a symmetric suite the two are the same."""

    G1 = pb.GROUP_G1
    G2 = pb.GROUP_G2


class Cache(enum.Enum):
    """Whether the server keeps a base. BYPASS is for one that is secret or will not recur.

    DEFAULT keeps a pairing whose points are each fixed or a generator, and Blind's base for a
    caller with a certificate or on a Unix socket. USE keeps any, and a hit tells the callers who
    share the entry that it was sent before.
    """

    DEFAULT = pb.CACHE_POLICY_UNSPECIFIED
    USE = pb.CACHE_POLICY_USE
    BYPASS = pb.CACHE_POLICY_BYPASS


@dataclass(frozen=True)
class Generator:
    """The group's standard generator."""


GENERATOR: Final = Generator()


@dataclass(frozen=True)
class Encoded:
    """A point's bytes. It is `fixed` if it is public and recurs, as a public key does."""

    data: bytes = field(repr=False)
    _: KW_ONLY
    encoding: PointEncoding = PointEncoding.DEFAULT
    fixed: bool = False


@dataclass(frozen=True)
class Hashed:
    """The point that a message hashes to, under a domain separation tag."""

    message: bytes = field(repr=False)
    dst: bytes
    _: KW_ONLY
    function: HashFunction = HashFunction.SHA_256
    fixed: bool = False


# Below the group order. Bytes are big-endian.
Scalar: TypeAlias = int | bytes


@dataclass(frozen=True)
class PointSum:
    """A sum of multiples of encoded points, such as a committee's keys or a commitment key.

    Attributes:
        points: A list, or their bytes end to end. Each is validated, included or not.
        scalars: One for each point: a list, or bytes with each as long as the group order. None
            means that all are 1.
        include: Which points count, which is public: a bool for each, or bytes in which point i
            has bit i % 8 of byte i // 8. None means all.
        encoding: Of each point.
        fixed: The list of points is public and recurs.
    """

    points: Sequence[bytes] | bytes = field(repr=False)
    scalars: Sequence[Scalar] | bytes | None = field(default=None, repr=False)
    _: KW_ONLY
    include: Sequence[bool] | bytes | None = field(default=None, repr=False)
    encoding: PointEncoding = PointEncoding.DEFAULT
    fixed: bool = False


# Plain bytes are an Encoded point.
Point: TypeAlias = bytes | Encoded | Hashed | Generator | PointSum


@dataclass(frozen=True)
class Pairing:
    """e(g1, g2)."""

    g1: Point = field(repr=False)
    g2: Point = field(repr=False)
    _: KW_ONLY
    cache: Cache = Cache.DEFAULT


@dataclass(frozen=True)
class Value:
    """The bytes of an element of the target group."""

    data: bytes = field(repr=False)
    _: KW_ONLY
    encoding: Encoding = Encoding.DEFAULT
    cache: Cache = Cache.DEFAULT


# Plain bytes are a Value.
Base: TypeAlias = bytes | Value | Pairing


@dataclass(frozen=True)
class Factor:
    """A power of a base, or its inverse."""

    base: Base = field(repr=False)
    exponent: Scalar | None = field(default=None, repr=False)
    _: KW_ONLY
    invert: bool = False


@dataclass(frozen=True)
class Term:
    """A multiple of a point, or its negative."""

    point: Point = field(repr=False)
    scalar: Scalar | None = field(default=None, repr=False)
    _: KW_ONLY
    negate: bool = False

"""From operands to their messages. Each `path` names the operand, for errors."""

import enum
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from pairingd._errors import python_path, refusal
from pairingd._operands import (
    Base,
    Cache,
    Encoded,
    Encoding,
    Factor,
    Generator,
    Group,
    Hashed,
    HashFunction,
    Pairing,
    Point,
    PointEncoding,
    PointSum,
    Scalar,
    Term,
    Value,
)
from pairingd.v1 import pairing_pb2 as pb

T = TypeVar("T")
E = TypeVar("E", bound=enum.Enum)

_BYTES = (bytes, bytearray, memoryview)


class Sizes:
    """The lengths of a suite's operands. One that the server does not list is 0."""

    def __init__(self, suite: pb.Suite) -> None:
        self.scalar = len(suite.order)
        self._points = {
            size.encoding: (size.g1_size_bytes, size.g2_size_bytes)
            for size in suite.point_encodings
        }
        default = (len(suite.g1_generator), len(suite.g2_generator))
        self._points[pb.POINT_ENCODING_UNSPECIFIED] = default

    def point(self, group: Group, encoding: PointEncoding) -> int:
        g1, g2 = self._points.get(encoding.value, (0, 0))
        return g1 if group is Group.G1 else g2


def wrong_type(operand: object, path: str, wanted: str) -> TypeError:
    hint = "; bytes.fromhex reads hex, and str.encode text" if isinstance(operand, str) else ""
    return TypeError(f"{python_path(path)}: must be {wanted}, not {type(operand).__name__}{hint}")


def checked_bytes(data: bytes, path: str, wanted: str = "bytes") -> bytes:
    if not isinstance(data, _BYTES):
        raise wrong_type(data, path, wanted)
    return bytes(data)


def choice(member: E, kind: type[E], path: str) -> E:
    """Returns `member`, if it is of that kind."""
    if not isinstance(member, kind):
        wanted = f"a pairingd.{kind.__name__}, such as {next(iter(kind))}"
        raise TypeError(f"{python_path(path)}: must be {wanted}, not {type(member).__name__}")
    return member


def each(items: Iterable[T], path: str) -> Iterator[tuple[T, str]]:
    """Yields each item with its path. Bytes would pass for a list of small integers, and an
    iterator would be empty if its operation ran again."""
    if isinstance(items, (str, *_BYTES)) or not isinstance(items, Collection):
        raise TypeError(f"{python_path(path)}: must be a list, not {type(items).__name__}")
    for index, item in enumerate(items):
        yield item, f"{path}[{index}]"


def scalar(number: Scalar, path: str, width: int) -> bytes:
    """Pads an integer to `width` bytes, so that a message's length does not show its size."""
    if isinstance(number, bool):
        raise wrong_type(number, path, "int or bytes")
    if not isinstance(number, int):
        return checked_bytes(number, path, "int or bytes")
    if number < 0:
        raise refusal(path, "is negative", "SCALAR_NOT_REDUCED")
    return number.to_bytes(max(width, 1, (number.bit_length() + 7) // 8), "big")


def _joined(entries: list[bytes], path: str, size: int) -> bytes:
    """Lays entries end to end. One of another length is refused, since it would shift the rest."""
    for index, entry in enumerate(entries):
        if size and len(entry) != size:
            cause = f"has {len(entry)} bytes, but each must have {size}"
            raise refusal(f"{path}[{index}]", cause, "WRONG_LENGTH")
    return b"".join(entries)


def _bits(flags: Iterable[bool], path: str, count: int | None) -> bytes:
    """Packs a flag for each of `count` points. Numbers are refused: they may be indices."""
    digits = []
    for flag, own in each(flags, path):
        if not isinstance(flag, bool):
            raise wrong_type(flag, own, "bool")
        digits.append("1" if flag else "0")
    if count is not None and len(digits) != count:
        raise refusal(path, f"has {len(digits)} entries for {count} points", "WRONG_LENGTH")
    return int("".join(reversed(digits)) or "0", 2).to_bytes((len(digits) + 7) // 8, "little")


def _sum(operand: PointSum, path: str, size: int, width: int) -> pb.PointSum:
    """`size` is the length of a point, and `width` of a scalar."""
    points, scalars, include = operand.points, operand.scalars, operand.include
    if not isinstance(points, _BYTES):
        listed = [checked_bytes(entry, own) for entry, own in each(points, f"{path}.points")]
        points = _joined(listed, f"{path}.points", size)
    message = pb.PointSum(points=bytes(points))
    if isinstance(scalars, _BYTES):
        message.scalars = bytes(scalars)
    elif scalars is not None:
        numbers = [scalar(number, own, width) for number, own in each(scalars, f"{path}.scalars")]
        # Empty bytes are an error here too, and not zero.
        padded = [number and number.rjust(width, b"\0") for number in numbers]
        message.scalars = _joined(padded, f"{path}.scalars", width)
    if isinstance(include, _BYTES):
        message.include = bytes(include)
    elif include is not None:
        count = len(message.points) // size if size else None
        message.include = _bits(include, f"{path}.include", count)
    return message


def point(operand: Point, path: str, group: Group, sizes: Sizes) -> pb.Point:
    match operand:
        case Generator():
            return pb.Point(generator=True)
        case Hashed():
            message = checked_bytes(operand.message, f"{path}.hash.message")
            dst = checked_bytes(operand.dst, f"{path}.hash.dst")
            function = choice(operand.function, HashFunction, f"{path}.hash.function").value
            hashed = pb.HashInput(message=message, dst=dst, function=function)
            return pb.Point(hash=hashed, fixed=operand.fixed)
        case Encoded():
            data = checked_bytes(operand.data, path)
            encoding = choice(operand.encoding, PointEncoding, f"{path}.encoding").value
            return pb.Point(encoded=data, encoding=encoding, fixed=operand.fixed)
        case PointSum():
            form = choice(operand.encoding, PointEncoding, f"{path}.encoding")
            total = _sum(operand, f"{path}.sum", sizes.point(group, form), sizes.scalar)
            return pb.Point(sum=total, encoding=form.value, fixed=operand.fixed)
    return pb.Point(
        encoded=checked_bytes(operand, path, "bytes, Encoded, Hashed, PointSum or GENERATOR")
    )


def base(operand: Base, path: str, sizes: Sizes) -> pb.Base:
    match operand:
        case Pairing():
            g1 = point(operand.g1, f"{path}.pairing.g1", Group.G1, sizes)
            g2 = point(operand.g2, f"{path}.pairing.g2", Group.G2, sizes)
            cache = choice(operand.cache, Cache, f"{path}.cache").value
            return pb.Base(pairing=pb.PointPair(g1=g1, g2=g2), cache=cache)
        case Value():
            return pb.Base(
                value=checked_bytes(operand.data, f"{path}.value"),
                value_encoding=choice(operand.encoding, Encoding, f"{path}.value_encoding").value,
                cache=choice(operand.cache, Cache, f"{path}.cache").value,
            )
    return pb.Base(value=checked_bytes(operand, path, "bytes, Value or Pairing"))


def factors(operands: Iterable[Factor | Base], path: str, sizes: Sizes) -> Iterator[pb.Factor]:
    for operand, own in each(operands, path):
        factor = operand if isinstance(operand, Factor) else Factor(operand)
        message = pb.Factor(base=base(factor.base, f"{own}.base", sizes), invert=factor.invert)
        if factor.exponent is not None:
            message.exponent = scalar(factor.exponent, f"{own}.exponent", sizes.scalar)
        yield message


def terms(
    operands: Iterable[Term | Point], path: str, group: Group, sizes: Sizes
) -> Iterator[pb.Term]:
    for operand, own in each(operands, path):
        term = operand if isinstance(operand, Term) else Term(operand)
        message = pb.Term(point=point(term.point, f"{own}.point", group, sizes), negate=term.negate)
        if term.scalar is not None:
            message.scalar = scalar(term.scalar, f"{own}.scalar", sizes.scalar)
        yield message

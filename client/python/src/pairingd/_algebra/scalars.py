"""The field of integers modulo a suite's group order. Its arithmetic is Python's own."""

import hashlib
import secrets
from typing import NoReturn, TypeVar

from pairingd._suites import Suite

_Self = TypeVar("_Self")

# The types that hold an encoding, as bytes or in hex, and are mistaken for what it encodes.
ENCODED = (bytes, bytearray, memoryview, str)


class Immutable:
    """It is its own copy, and is not pickled, lest a secret be stored unawares."""

    __slots__ = ()

    def __copy__(self: _Self) -> _Self:
        return self

    def __deepcopy__(self: _Self, _: object) -> _Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle {self!r}; store bytes(x), and decode that")


class FieldScalar(Immutable):
    """An integer modulo the group order, which mixes with `int`. It is not constant-time."""

    __slots__ = ("_inverse", "_number", "_suite")

    def __init__(self, suite: Suite, number: int) -> None:
        self._suite = suite
        self._number = number % suite.order
        self._inverse: int | None = None

    def __add__(self, other: "FieldScalar | int") -> "FieldScalar":
        if (number := number_of(other, self._suite)) is None:
            return NotImplemented
        return FieldScalar(self._suite, self._number + number)

    __radd__ = __add__

    def __neg__(self) -> "FieldScalar":
        return FieldScalar(self._suite, -self._number)

    def __sub__(self, other: "FieldScalar | int") -> "FieldScalar":
        if (number := number_of(other, self._suite)) is None:
            return NotImplemented
        return FieldScalar(self._suite, self._number - number)

    def __rsub__(self, other: int) -> "FieldScalar":
        if (number := number_of(other, self._suite)) is None:
            return NotImplemented
        return FieldScalar(self._suite, number - self._number)

    def __mul__(self, other: "FieldScalar | int") -> "FieldScalar":
        if (number := number_of(other, self._suite)) is None:
            return NotImplemented
        return FieldScalar(self._suite, self._number * number)

    __rmul__ = __mul__

    def __truediv__(self, other: "FieldScalar | int") -> "FieldScalar":
        if (inverse := inverse_of(other, self._suite)) is None:
            return NotImplemented
        return FieldScalar(self._suite, self._number * inverse)

    def __rtruediv__(self, other: int) -> "FieldScalar":
        if (number := number_of(other, self._suite)) is None:
            return NotImplemented
        return FieldScalar(self._suite, number * self._invert())

    def __pow__(self, exponent: int) -> "FieldScalar":
        if not isinstance(exponent, int):
            return NotImplemented
        base = self._invert() if exponent < 0 else self._number
        return FieldScalar(self._suite, pow(base, abs(exponent), self._suite.order))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ENCODED):
            raise TypeError(f"cannot compare {self!r} and {type(other).__name__}; decode it first")
        if (number := number_of(other, self._suite)) is None:
            return NotImplemented
        return (self._number - number) % self._suite.order == 0

    def __hash__(self) -> int:
        return hash(self._number)

    def __bool__(self) -> bool:
        return self._number != 0

    def __int__(self) -> int:
        return self._number

    def __bytes__(self) -> bytes:
        """Big-endian, and as long as the group order."""
        return self._number.to_bytes((self._suite.order.bit_length() + 7) // 8, "big")

    def __repr__(self) -> str:
        return f"<scalar of {self._suite.name}>"

    def _invert(self) -> int:
        if self._inverse is None:
            if not self._number:
                raise ZeroDivisionError("division by zero modulo the group order")
            # Euclid's algorithm takes steps that depend on its input, so it gets a random one.
            order, mask = self._suite.order, random_unit(self._suite)
            self._inverse = pow(self._number * mask, -1, order) * mask % order
        return self._inverse


def number_of(operand: object, suite: Suite) -> int | None:
    """Returns None if the operand is neither a scalar nor an `int`."""
    if isinstance(operand, FieldScalar):
        if operand._suite.name != suite.name:
            raise TypeError(f"cannot mix {operand!r} with the suite {suite.name}")
        return operand._number
    return operand if isinstance(operand, int) else None


def inverse_of(operand: object, suite: Suite) -> int | None:
    """As number_of, but returns the inverse."""
    if (number := number_of(operand, suite)) is None:
        return None
    return (operand if isinstance(operand, FieldScalar) else FieldScalar(suite, number))._invert()


def random_unit(suite: Suite) -> int:
    """Returns a uniform number from 1 to one below the group order."""
    return 1 + secrets.randbelow(suite.order - 1)


def hash_to_field(message: bytes, dst: bytes, modulus: int) -> int:
    """RFC 9380's hash_to_field for one element, with k = 128 and expand_message_xmd on SHA-256."""
    size = (modulus.bit_length() + 128 + 7) // 8
    if len(dst) > 255:
        dst = hashlib.sha256(b"H2C-OVERSIZE-DST-" + dst).digest()
    tag = dst + bytes([len(dst)])
    seed = hashlib.sha256(bytes(64) + message + size.to_bytes(2, "big") + b"\0" + tag).digest()
    block, stream = bytes(32), b""
    for counter in range(1, (size + 31) // 32 + 1):
        chained = bytes(a ^ b for a, b in zip(seed, block, strict=True))
        block = hashlib.sha256(chained + bytes([counter]) + tag).digest()
        stream += block
    return int.from_bytes(stream[:size], "big") % modulus

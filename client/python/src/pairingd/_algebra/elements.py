"""Points and values. An operator only notes what is to be computed."""

from numbers import Number
from typing import NoReturn, TypeVar

from pairingd._algebra import expressions
from pairingd._algebra.evaluation import Evaluator, identity
from pairingd._algebra.expressions import Node
from pairingd._algebra.operands import scaled
from pairingd._algebra.scalars import ENCODED, FieldScalar, Immutable, inverse_of, number_of
from pairingd._algebra.spaces import Space
from pairingd._errors import PairingdError

T = TypeVar("T")
_Self = TypeVar("_Self", bound="Element")


class Element(Immutable):
    """A point or a value, which the server computes when its bytes or an equality are needed."""

    __slots__ = ("_evaluator", "_node")

    # The `int` that stands for the identity, as sum() and math.prod() need.
    _NEUTRAL: int

    def __init__(self, evaluator: Evaluator, node: Node) -> None:
        self._evaluator = evaluator
        self._node = node

    def fixed(self: _Self) -> _Self:
        """Returns the same element, declared public and recurring, so that the server caches it.

        The server keeps nothing of what it was computed from.
        """
        return type(self)(self._evaluator, expressions.fixed(self._node))

    def __bytes__(self) -> bytes:
        """In the suite's default encoding."""
        if self._node.data is not None:
            return self._node.data
        return _only(self._evaluator.wait(self._evaluator.outcomes([self._node])))

    def __eq__(self, other: object) -> bool:
        # An answer of False would hide the mistake of comparing with bytes, hex or a number.
        if not isinstance(other, (Element, FieldScalar, Number, *ENCODED)):
            return NotImplemented
        pair = self._node, self._peer(other)
        return _only(self._evaluator.wait(self._evaluator.verdicts([pair])))

    def __bool__(self) -> NoReturn:
        # By default the identity would be true, although it equals 0 and a zero scalar is false.
        raise TypeError(f"{self!r} is neither true nor false; compare it with {self._NEUTRAL}")

    def __repr__(self) -> str:
        return f"<{self._node.space}>"

    def _peer(self, other: object) -> Node:
        """Returns the node of an element that it may be compared with."""
        if isinstance(other, int) and other == self._NEUTRAL:
            return identity(self._node.space)
        return node_in(self._node.space, other, f"cannot compare {self!r} and")

    def _combine(self: _Self, own: int, other: object, sign: int) -> _Self:
        node = self._node
        if isinstance(other, Element) and other._node.space is node.space:
            parts: expressions.Parts = (own, node), (sign, other._node)
        elif isinstance(other, int) and other == self._NEUTRAL:
            parts = ((own, node),)
        else:
            raise mismatch(node.space, other, f"cannot combine {self!r} and")
        return type(self)(self._evaluator, Node(node.space, parts))

    def _scale(self: _Self, number: int) -> _Self:
        space = self._node.space
        parts = ((scaled(number, space.suite.order), self._node),)
        return type(self)(self._evaluator, Node(space, parts))


class CurvePoint(Element):
    """A point of G1 or G2, written additively. The `int` 0 stands for the identity."""

    __slots__ = ()
    _NEUTRAL = 0

    def __add__(self, other: "CurvePoint | int") -> "CurvePoint":
        return self._combine(1, other, 1)

    __radd__ = __add__

    def __sub__(self, other: "CurvePoint | int") -> "CurvePoint":
        return self._combine(1, other, -1)

    def __rsub__(self, other: int) -> "CurvePoint":
        return self._combine(-1, other, 1)

    def __neg__(self) -> "CurvePoint":
        return 0 - self

    def __mul__(self, scalar: FieldScalar | int) -> "CurvePoint":
        number = number_of(scalar, self._node.space.suite)
        return NotImplemented if number is None else self._scale(number)

    __rmul__ = __mul__

    def __truediv__(self, scalar: FieldScalar | int) -> "CurvePoint":
        inverse = inverse_of(scalar, self._node.space.suite)
        return NotImplemented if inverse is None else self._scale(inverse)


class PairingValue(Element):
    """An element of the target group, written multiplicatively. The `int` 1 is the identity."""

    __slots__ = ()
    _NEUTRAL = 1

    def __mul__(self, other: "PairingValue | int") -> "PairingValue":
        return self._combine(1, other, 1)

    __rmul__ = __mul__

    def __truediv__(self, other: "PairingValue | int") -> "PairingValue":
        return self._combine(1, other, -1)

    def __rtruediv__(self, other: int) -> "PairingValue":
        return self._combine(-1, other, 1)

    def __pow__(self, exponent: FieldScalar | int) -> "PairingValue":
        number = number_of(exponent, self._node.space.suite)
        return NotImplemented if number is None else self._scale(number)


def mismatch(space: Space, operand: object, lead: str) -> TypeError:
    """Returns the error for an operand that is not in `space`. Its message starts with `lead`."""
    if isinstance(operand, Element):
        theirs = operand._node.space
        foreign = theirs.suite.name == space.suite.name and theirs.suite is not space.suite
        hint = " of another client; decode its bytes" if foreign else ""
        return TypeError(f"{lead} {operand!r}{hint}")
    hint = "; decode it first" if isinstance(operand, ENCODED) else ""
    return TypeError(f"{lead} {type(operand).__name__}{hint}")


def node_in(space: Space, operand: object, lead: str) -> Node:
    """Returns the node of an element of `space`, or raises the `mismatch`."""
    if isinstance(operand, Element) and operand._node.space is space:
        return operand._node
    raise mismatch(space, operand, lead)


def _only(outcomes: list[T | PairingdError]) -> T:
    [outcome] = outcomes
    if isinstance(outcome, PairingdError):
        raise outcome
    return outcome

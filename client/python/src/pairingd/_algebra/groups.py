"""Where a suite's elements come from, and the calls that evaluate many at once."""

import hmac
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypeAlias, TypeVar, overload

from pairingd import _errors, _messages
from pairingd._algebra import operands
from pairingd._algebra.elements import CurvePoint, Element, PairingValue, mismatch, node_in
from pairingd._algebra.evaluation import Drive, Evaluator, identity
from pairingd._algebra.expressions import EncodingNode, Node, PairingNode, leaf
from pairingd._algebra.operands import Exposure
from pairingd._algebra.scalars import FieldScalar, hash_to_field, number_of, random_unit
from pairingd._algebra.spaces import AnyEncoding, Space, Spaces
from pairingd._errors import PairingdError
from pairingd._operands import Encoding, HashFunction, PointEncoding
from pairingd._session import Session, Steps
from pairingd.v1 import pairing_pb2 as pb

E = TypeVar("E", bound=Element | FieldScalar)

# Elements or scalars, in lists or other iterables to any depth.
Nested: TypeAlias = E | Iterable["Nested[E]"]
Equation: TypeAlias = tuple[Element, Element | int]

# The encodings of a value that its length tells apart.
_PLAIN = (Encoding.T6, Encoding.T2, Encoding.FULL)


class _PairingGroup:
    """All that needs no call to the server.

    Attributes:
        suite: What the server says of the suite.
        order: The prime order r of the three groups.
        g1, g2: The standard generators, which are fixed. On a symmetric suite G2 is G1.
        gt: e(g1, g2).
        identity_g1, identity_g2, identity_gt: The identity of each group.
    """

    def __init__(self, session: Session, spaces: Spaces, drive: Drive | None) -> None:
        self._spaces = spaces
        self._evaluator = evaluator = Evaluator(session, spaces, drive)
        self.suite = spaces.gt.suite
        self.order = self.suite.order
        self.g1 = self._generator(spaces.g1, self.suite.g1_generator)
        self.g2 = self._generator(spaces.g2, self.suite.g2_generator)
        self.gt = self.pair(self.g1, self.g2)
        self.identity_g1 = CurvePoint(evaluator, identity(spaces.g1))
        self.identity_g2 = CurvePoint(evaluator, identity(spaces.g2))
        self.identity_gt = PairingValue(evaluator, identity(spaces.gt))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.suite.name}>"

    def scalar(self, number: FieldScalar | int) -> FieldScalar:
        """Returns the number modulo the group order."""
        if (value := number_of(number, self.suite)) is None:
            raise _messages.wrong_type(number, "number", "int")
        return FieldScalar(self.suite, value)

    def random(self) -> FieldScalar:
        """Returns a uniform scalar other than zero, from the operating system's generator."""
        return FieldScalar(self.suite, random_unit(self.suite))

    def hash_scalar(self, message: bytes, dst: bytes) -> FieldScalar:
        """RFC 9380's hash_to_field modulo the group order, with SHA-256 and the tag `dst`."""
        return FieldScalar(self.suite, hash_to_field(*_hash_input(message, dst), self.order))

    def hash_g1(
        self,
        message: bytes,
        dst: bytes,
        *,
        function: HashFunction = HashFunction.SHA_256,
        secret: bool = False,
    ) -> CurvePoint:
        """Hashes a message to G1, under the domain separation tag `dst`.

        The server may cache a pairing of this point that is raised to a power, unless `secret`.
        """
        return self._hash(self._spaces.g1, message, dst, function, secret)

    def hash_g2(
        self,
        message: bytes,
        dst: bytes,
        *,
        function: HashFunction = HashFunction.SHA_256,
        secret: bool = False,
    ) -> CurvePoint:
        """As hash_g1."""
        return self._hash(self._spaces.g2, message, dst, function, secret)

    def pair(self, g1: CurvePoint, g2: CurvePoint) -> PairingValue:
        """Returns e(g1, g2)."""
        p = node_in(self._spaces.g1, g1, f"g1: must be a {self._spaces.g1}, not")
        q = node_in(self._spaces.g2, g2, f"g2: must be a {self._spaces.g2}, not")
        return PairingValue(self._evaluator, PairingNode(self._spaces.gt, ((1, p), (1, q))))

    def decode_scalar(self, data: bytes) -> FieldScalar:
        """The reverse of bytes(scalar). Refuses another length, and a number that is too large."""
        data = _messages.checked_bytes(data, "data")
        _check_length(data, [self._spaces.gt.scalar_size])
        if (number := int.from_bytes(data, "big")) >= self.order:
            raise _errors.refusal("data", "is not below the group order", "SCALAR_NOT_REDUCED")
        return FieldScalar(self.suite, number)

    def decode_g1(
        self,
        data: bytes,
        *,
        encoding: PointEncoding = PointEncoding.DEFAULT,
        allow_identity: bool = False,
    ) -> CurvePoint:
        """Returns the point of G1 with these bytes.

        A wrong length, and the identity unless it is allowed, are refused at once. The server
        checks the rest whenever the point, or anything that is made from it, is evaluated.
        """
        node = _decode(self._spaces.g1, data, encoding, allow_identity)
        return CurvePoint(self._evaluator, node)

    def decode_g2(
        self,
        data: bytes,
        *,
        encoding: PointEncoding = PointEncoding.DEFAULT,
        allow_identity: bool = False,
    ) -> CurvePoint:
        """As decode_g1."""
        node = _decode(self._spaces.g2, data, encoding, allow_identity)
        return CurvePoint(self._evaluator, node)

    def decode_gt(
        self, data: bytes, *, encoding: Encoding = Encoding.DEFAULT, allow_identity: bool = False
    ) -> PairingValue:
        """As decode_g1. By default the length tells FULL, T2 and T6 apart."""
        node = _decode(self._spaces.gt, data, encoding, allow_identity)
        return PairingValue(self._evaluator, node)

    def _generator(self, space: Space, data: bytes) -> CurvePoint:
        return CurvePoint(self._evaluator, leaf(operands.Generator(space, data), data))

    def _hash(
        self, space: Space, message: bytes, dst: bytes, function: HashFunction, secret: bool
    ) -> CurvePoint:
        message, dst = _hash_input(message, dst)
        _messages.choice(function, HashFunction, "function")
        source = pb.HashInput(message=message, dst=dst, function=function.value)
        node = leaf(operands.Hash(space, source, Exposure.SECRET if secret else Exposure.NAMED))
        # Unlike a leaf, a sum is computed once if repeating it would cost more.
        is_long = node.operand.weight > 1
        return CurvePoint(self._evaluator, Node(space, ((1, node),)) if is_long else node)

    def _node(self, element: object, name: str) -> Node:
        if isinstance(element, Element) and element._node.space in self._spaces:
            return element._node
        lead = f"{name}: must be points or values of {self.suite.name}, not"
        raise mismatch(self._spaces.gt, element, lead)

    def _evaluate(self, nested: Nested[E], timeout: float | None) -> Steps[list[E]]:
        elements = list(_flatten(nested))
        yield from self._encode(elements, None, timeout)
        return elements

    def _encode(
        self,
        nested: Nested[Element | FieldScalar],
        encoding: AnyEncoding | None,
        timeout: float | None,
    ) -> Steps[list[bytes]]:
        items: list[Element | FieldScalar] = list(_flatten(nested))
        nodes = [self._node(x, "elements") for x in items if not isinstance(x, FieldScalar)]
        if encoding is not None:
            nodes = [EncodingNode(node, _supported(node.space, encoding)) for node in nodes]
        computed = iter((yield from self._evaluator.outcomes(nodes, timeout)))
        outcomes = [bytes(x) if isinstance(x, FieldScalar) else next(computed) for x in items]
        return _errors.numbered(outcomes, return_exceptions=False)

    def _equal(
        self, equations: Iterable[Equation], timeout: float | None, return_exceptions: bool
    ) -> Steps[list[Any]]:
        pairs = [(self._node(left, "equations"), left._peer(right)) for left, right in equations]
        verdicts = yield from self._evaluator.verdicts(pairs, timeout)
        return _errors.numbered(verdicts, return_exceptions)


class PairingGroup(_PairingGroup):
    """A suite's points, values and scalars, with operators. Client.group makes one."""

    def evaluate(self, *elements: Nested[E], timeout: float | None = None) -> list[E]:
        """Computes the elements together, and returns them as one flat list.

        Their bytes, and equalities among them, then need no call.
        """
        return self._evaluator.wait(self._evaluate(elements, timeout))

    def encode(
        self,
        *elements: Nested[Element | FieldScalar],
        encoding: Encoding | PointEncoding | None = None,
        timeout: float | None = None,
    ) -> list[bytes]:
        """As evaluate, but returns their bytes. The `encoding` must suit all but scalars."""
        return self._evaluator.wait(self._encode(elements, encoding, timeout))

    @overload
    def equal(
        self,
        equations: Iterable[Equation],
        *,
        timeout: float | None = None,
        return_exceptions: Literal[False] = False,
    ) -> list[bool]: ...
    @overload
    def equal(
        self,
        equations: Iterable[Equation],
        *,
        timeout: float | None = None,
        return_exceptions: bool,
    ) -> list[bool | PairingdError]: ...
    def equal(
        self,
        equations: Iterable[Equation],
        *,
        timeout: float | None = None,
        return_exceptions: bool = False,
    ) -> list[Any]:
        """Returns `left == right` for each pair, all computed together. Errors are as in batch."""
        return self._evaluator.wait(self._equal(equations, timeout, return_exceptions))


class AsyncPairingGroup(_PairingGroup):
    """An AsyncClient's PairingGroup. Only evaluated elements have bytes() and ==."""

    def __init__(self, session: Session, spaces: Spaces, drive: Drive) -> None:
        super().__init__(session, spaces, None)
        self._drive = drive

    async def evaluate(self, *elements: Nested[E], timeout: float | None = None) -> list[E]:
        """As PairingGroup.evaluate."""
        return list(await self._drive(self._evaluate(elements, timeout)))

    async def encode(
        self,
        *elements: Nested[Element | FieldScalar],
        encoding: Encoding | PointEncoding | None = None,
        timeout: float | None = None,
    ) -> list[bytes]:
        """As PairingGroup.encode."""
        return list(await self._drive(self._encode(elements, encoding, timeout)))

    async def equal(
        self,
        equations: Iterable[Equation],
        *,
        timeout: float | None = None,
        return_exceptions: bool = False,
    ) -> list[bool | PairingdError]:
        """As PairingGroup.equal."""
        return list(await self._drive(self._equal(equations, timeout, return_exceptions)))


def _flatten(nested: Nested[E]) -> Iterator[E]:
    """Leaves it to the caller to refuse what is not an element."""
    if isinstance(nested, (Element, str, bytes, Mapping)) or not isinstance(nested, Iterable):
        yield nested  # type: ignore[misc]
    else:
        for item in nested:
            yield from _flatten(item)


def _hash_input(message: bytes, dst: bytes) -> tuple[bytes, bytes]:
    message, dst = _messages.checked_bytes(message, "message"), _messages.checked_bytes(dst, "dst")
    if not dst:
        raise _errors.refusal("dst", "must not be empty", "MISSING_FIELD")
    return message, dst


def _supported(space: Space, encoding: AnyEncoding) -> AnyEncoding:
    _messages.choice(encoding, type(space.default_encoding), "encoding")
    if encoding not in space.sizes:
        cause = f"is not an encoding of {space.suite.name}"
        raise _errors.refusal("encoding", cause, "UNSUPPORTED_ENCODING")
    return encoding


def _check_length(data: bytes, sizes: list[int]) -> None:
    if len(data) not in sizes:
        cause = f"has {len(data)} bytes, not {' or '.join(map(str, sizes))}"
        raise _errors.refusal("data", cause, "WRONG_LENGTH")


def _decode(space: Space, data: bytes, encoding: AnyEncoding, allow_identity: bool) -> Node:
    data = _messages.checked_bytes(data, "data")
    forms = [_supported(space, encoding)]
    if encoding is Encoding.DEFAULT:
        forms = [plain for plain in _PLAIN if plain in space.sizes]
    # An element has one string in each encoding, so no other can be the identity.
    if not any(hmac.compare_digest(data, space.identities[form]) for form in forms):
        _check_length(data, [space.sizes[form] for form in forms])
    elif not allow_identity:
        cause = "is the identity; set allow_identity=True to accept it"
        raise _errors.refusal("data", cause, "IDENTITY_NOT_ALLOWED")
    return leaf(operands.Literal(space, Exposure.SECRET, encoding, data))

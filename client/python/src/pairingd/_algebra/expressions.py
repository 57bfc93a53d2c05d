"""The graph that operators build. Threads may share it."""

import itertools
from typing import TypeAlias

from pairingd._algebra.operands import Exposure, Hash, Literal, Operand
from pairingd._algebra.spaces import AnyEncoding, Space

_ranks = itertools.count(step=-1)

Parts: TypeAlias = tuple[tuple[int, "Node"], ...]


class Node:
    """A linear combination of other nodes, or a leaf. Evaluation turns the first into the second.

    Attributes:
        parts: Coefficients and nodes. A leaf has none.
        operand: What a leaf is sent as.
        data: Its bytes, once the server has computed or validated them.
        rank: Less than that of each node below it.
        walks: How many evaluations have gone through it without keeping its result.
    """

    __slots__ = ("data", "operand", "parts", "rank", "space", "walks")

    operand: Operand

    def __init__(self, space: Space, parts: Parts) -> None:
        self.space = space
        self.parts = parts
        self.data: bytes | None = None
        self.rank = next(_ranks)
        self.walks = 0

    def settle(self, operand: Operand, data: bytes | None) -> None:
        """Makes it a leaf. A thread that finds no parts then finds the operand."""
        self.operand = operand
        self.data = data
        self.parts = ()


class PairingNode(Node):
    """The pairing of its two parts."""

    __slots__ = ()


class FixedNode(Node):
    """Its part, which is computed first so that the server keeps only the result."""

    __slots__ = ()


class EncodingNode(Node):
    """Its part in another encoding. No node is built on it."""

    __slots__ = ("encoding",)

    def __init__(self, part: Node, encoding: AnyEncoding) -> None:
        super().__init__(part.space, ((1, part),))
        self.encoding = encoding


def leaf(operand: Operand, data: bytes | None = None) -> Node:
    node = Node(operand.space, ())
    node.settle(operand, data)
    return node


def fixed(node: Node) -> Node:
    """Returns an equal node that is sent as a fixed operand."""
    if not node.parts and node.operand.exposure is Exposure.FIXED:
        return node
    if not node.parts and isinstance(node.operand, (Hash, Literal)):
        return leaf(node.operand.as_fixed(), node.data)
    return FixedNode(node.space, ((1, node),))

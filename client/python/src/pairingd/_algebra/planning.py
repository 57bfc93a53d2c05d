"""Flattens expressions into rounds of operations, in time and space linear in their size.

An operation computes a whole linear combination, and by bilinearity a pairing's scalars move to
its exponent. So a result waits for another round only where it is fixed, where a pairing takes a
sum that a PointSum cannot hold, or where flattening would repeat too much or overflow a message.
"""

import heapq
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from pairingd._algebra.expressions import EncodingNode, FixedNode, Node, PairingNode
from pairingd._algebra.operands import (
    Combination,
    Exposure,
    Literal,
    Operand,
    Pairing,
    Sum,
    scaled,
    times,
)
from pairingd._algebra.spaces import AnyEncoding, Space

_Key = TypeVar("_Key")

# The terms that may be repeated to save a shared subexpression its round. They cost the server
# about as much as a few round trips would.
_REPEATED_POINTS = 32
_REPEATED_VALUES = 4


class Job(NamedTuple):
    terms: Combination
    result: Literal


class Goal(NamedTuple):
    """Once `result` has come, the node can be a leaf that is sent as `operand`."""

    result: Literal
    operand: Operand


class _Region:
    """A node, with all the nodes that are reached only through it.

    Attributes:
        terms: At first those of its own leaves. Once it is planned, what its users take for it.
        inner: Coefficients and the regions just below it.
        points: The regions that it pairs, if it is a pairing.
        uses: How many regions take it.
        wanted: Whether its own result is to be computed.
    """

    __slots__ = ("inner", "node", "points", "terms", "uses", "wanted")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.terms: Combination = {}
        self.inner: list[tuple[int, _Region]] = []
        self.points: list[_Region] = []
        self.uses = 0
        self.wanted = False


class Plan:
    """How to compute some nodes of one suite, with at most `capacity` of weight in an operation.

    Attributes:
        rounds: Each needs only the results of those before it.
        goals: For the roots, and for any other nodes that are computed on the way.
        walked: All the nodes that it goes through, but for leaves.
    """

    def __init__(self, roots: Iterable[Node], order: int, capacity: int) -> None:
        self.rounds: list[list[Job]] = []
        self.goals: dict[Node, Goal] = {}
        self.walked: list[Node] = []
        self._order = order
        self._capacity = capacity
        self._pairings: dict[tuple[Operand, Operand], Pairing] = {}
        for region in reversed(self._divide(roots)):
            self._plan(region)

    def _divide(self, roots: Iterable[Node]) -> list[_Region]:
        """Returns the regions, each before those below it.

        It visits a node once, after all its users have added up the coefficients that they claim
        it with. So sharing within a region costs nothing.
        """
        order = self._order
        regions: dict[Node, _Region] = {}
        claims: dict[Node, dict[_Region, int]] = {}
        queue: list[tuple[int, Node]] = []

        def reach(node: Node) -> dict[_Region, int]:
            if (found := claims.get(node)) is None:
                found = claims[node] = {}
                heapq.heappush(queue, (node.rank, node))
            return found

        def region_at(node: Node) -> _Region:
            if (found := regions.get(node)) is None:
                found = regions[node] = _Region(node)
                reach(node)
            return found

        for root in roots:
            region_at(root).wanted = True
        divided = []
        while queue:
            _, node = heapq.heappop(queue)
            claimed, parts = claims[node], node.parts
            if len(claimed) == 1 and type(node) is Node and node not in regions:
                [(region, coefficient)] = claimed.items()
            else:
                region, coefficient = region_at(node), 1
                region.uses += len(claimed)
                for user, share in claimed.items():
                    user.inner.append((share, region))
                divided.append(region)
            del claims[node]
            if not parts:
                _add(region.terms, node.operand, coefficient, order)
                continue
            self.walked.append(node)
            for factor, part in parts:
                # What one evaluation after another goes through is kept: the second time at its
                # top, and the third time throughout. So no node is walked more often than that.
                if part.walks and (part.walks > 1 or not node.walks) and part.parts:
                    region_at(part).wanted = True
                if type(node) is PairingNode:
                    region.points.append(region_at(part))
                    region.points[-1].uses += 1
                elif part.parts:
                    _add(reach(part), region, times(coefficient, factor, order), order)
                else:
                    _add(region.terms, part.operand, times(coefficient, factor, order), order)
        return divided

    def _plan(self, region: _Region) -> None:
        node, terms, order = region.node, region.terms, self._order
        if region.points:
            (p, a), (q, b) = map(self._as_one_point, region.points)
            if (p, q) not in self._pairings:
                self._pairings[p, q] = Pairing(node.space, p, q)
            terms[self._pairings[p, q]] = times(a, b, order)
        for share, inner in region.inner:
            for operand, coefficient in inner.terms.items():
                _add(terms, operand, times(share, coefficient, order), order)

        copies = region.uses + region.wanted - 1
        limit = _REPEATED_POINTS if node.space.group else _REPEATED_VALUES
        if type(node) is FixedNode or (copies and copies * (_weight(terms) - 1) > limit):
            region.terms = {self._compute(region): 1}
        elif region.wanted:
            self._compute(region)

    def _as_one_point(self, region: _Region) -> tuple[Operand, int]:
        """Returns a point and a coefficient that a pairing can take for the region."""
        space, terms = region.node.space, region.terms
        if _weight(terms) <= self._capacity // 2:
            if len(terms) == 1:
                return next(iter(terms.items()))
            listed = {
                point: coefficient
                for point, coefficient in terms.items()
                if isinstance(point, Literal) and point.encoding is space.default_encoding
            }
            if len(listed) == len(terms):
                return Sum(space, listed), 1
        result = self._compute(region)
        region.terms = {result: 1}
        return result, 1

    def _compute(self, region: _Region) -> Literal:
        """Schedules the region's own result, once."""
        node, terms = region.node, region.terms
        if node in self.goals:
            return self.goals[node].result
        first, coefficient = next(iter(terms.items()))
        is_first = len(terms) == 1 and coefficient == 1
        exposure = first.exposure if is_first else Exposure.SECRET
        if type(node) is FixedNode:
            exposure = Exposure.FIXED
        encoding = node.encoding if isinstance(node, EncodingNode) else node.space.default_encoding
        result = self._schedule(node.space, self._shorten(node.space, terms), exposure, encoding)
        # An operand that the server has cached is still sent by that name.
        known = is_first and first.exposure is Exposure.FIXED and first.weight == 1
        self.goals[node] = Goal(result, first if known else result)
        return result

    def _shorten(self, space: Space, terms: Combination) -> Combination:
        """Returns an equal combination that fits in one operation."""
        while len(terms) > 1 and _weight(terms) > self._capacity:
            pieces: list[Combination] = [{}]
            room = self._capacity
            for operand, coefficient in terms.items():
                if operand.weight > room and pieces[-1]:
                    pieces.append({})
                    room = self._capacity
                pieces[-1][operand] = coefficient
                room -= operand.weight
            encoding = space.default_encoding
            terms = {self._schedule(space, piece, Exposure.SECRET, encoding): 1 for piece in pieces}
        return terms

    def _schedule(
        self, space: Space, terms: Combination, exposure: Exposure, encoding: AnyEncoding
    ) -> Literal:
        turn = max([operand.ready for operand in terms])
        result = Literal(space, exposure, encoding)
        result.ready = turn + 1
        if turn == len(self.rounds):
            self.rounds.append([])
        self.rounds[turn].append(Job(terms, result))
        return result


def _add(terms: dict[_Key, int], key: _Key, coefficient: int, order: int) -> None:
    """A term that comes to zero stays, since it may be secret, or may yet be refused."""
    terms[key] = scaled(terms[key] + coefficient, order) if key in terms else coefficient


def _weight(terms: Combination) -> int:
    return sum([operand.weight for operand in terms])

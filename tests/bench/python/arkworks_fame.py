"""The key generation and encryption of examples/fame.py, on py_arkworks_bls12381.

Hashes are kept, and a row's points are added before they are multiplied. The library has neither
fixed-base multiplication nor powers in the target group, so Table supplies both.
"""

import enum
import functools
import itertools
import operator
from collections.abc import Callable
from typing import Generic, TypeVar

from py_arkworks_bls12381 import GT, G1Point, G2Point, Scalar

from examples import fame

E = TypeVar("E", G1Point, G2Point, GT)


class Method(enum.Enum):
    """How hashed points are multiplied."""

    PRODUCTS = enum.auto()
    MULTIEXP = enum.auto()
    TABLES = enum.auto()


class Table(Generic[E]):
    """A base's multiples by each value of each byte of a scalar."""

    def __init__(self, base: E, add: Callable[[E, E], E], identity: E) -> None:
        self._add: Callable[[E, E], E] = add
        self._rows: list[list[E]] = []
        for _ in range(32):
            self._rows.append(list(itertools.accumulate([base] * 256, add, initial=identity)))
            base = self._rows[-1].pop()

    def __mul__(self, scalar: Scalar) -> E:
        return functools.reduce(self._add, map(operator.getitem, self._rows, scalar.to_le_bytes()))


def _tabulate(point: G1Point) -> Table[G1Point]:
    return Table(point, operator.add, G1Point.identity())


@functools.cache
def _hash(label: str | int, i: int, t: int) -> G1Point:
    return G1Point.hash_to_curve(fame.hash_input(label, i, t), fame.DST)


@functools.cache
def _hash_table(label: str | int, i: int, t: int) -> Table[G1Point]:
    return _tabulate(_hash(label, i, t))


def _row(y: str, j: int, is_last: bool, i: int, t: int) -> G1Point:
    point = _hash(y, i, t) + _hash(j, i, t)
    return point if is_last else point - _hash(j + 1, i, t)


@functools.cache
def _row_table(y: str, j: int, is_last: bool, i: int, t: int) -> Table[G1Point]:
    return _tabulate(_row(y, j, is_last, i, t))


def _combine(method: Method, points: list[G1Point], scalars: list[Scalar]) -> G1Point:
    if method is Method.MULTIEXP:
        return G1Point.multiexp_unchecked(points, scalars)
    return functools.reduce(G1Point.__add__, map(G1Point.__mul__, points, scalars))


class Fame:
    """Its results are the bytes of the example's elements, in the same order."""

    def __init__(self, master: fame.MasterKey, message: int) -> None:
        """The message is e(g1, g2) to that power."""
        self._a, self._b, self._d = ([Scalar(int(x)) for x in xs] for xs in master)
        a, d, g, h = self._a, self._d, G1Point(), G2Point()
        self._g = _tabulate(g)
        self._h = [Table(h * x, operator.add, G2Point.identity()) for x in (*a, Scalar(1))]
        self._t = [
            Table(GT.pairing(g * (d[t] * a[t] + d[2]), h), operator.mul, GT.one()) for t in (0, 1)
        ]
        self._gd = [g * x for x in d]
        self._message = GT.pairing(g * Scalar(message), h)

    def keygen(self, method: Method, draw: Callable[[], int], attributes: list[str]) -> list[bytes]:
        a, b, r1, r2 = self._a, self._b, Scalar(draw()), Scalar(draw())
        br = [b[0] * r1, b[1] * r2, r1 + r2]
        quotients = [[x / a[t] for x in br] for t in (0, 1)]

        def hashed(y: str | int, t: int) -> G1Point:
            if method is Method.TABLES:
                p, q, r = (_hash_table(y, i, t) * quotients[t][i] for i in range(3))
                return p + q + r
            return _combine(method, [_hash(y, i, t) for i in range(3)], quotients[t])

        def part(y: str | int) -> list[G1Point]:
            sigma = Scalar(draw())
            return [hashed(y, t) + self._g * (sigma / a[t]) for t in (0, 1)] + [self._g * -sigma]

        points: list[G1Point | G2Point] = [self._h[2] * x for x in br]
        points += map(operator.add, self._gd, part(0))
        for y in attributes:
            points += part(y)
        return [point.to_compressed_bytes() for point in points]

    def encrypt(self, method: Method, draw: Callable[[], int], clauses: list[str]) -> list[bytes]:
        """Each clause is one attribute. The value comes last, in arkworks's encoding."""
        s = [Scalar(draw()), Scalar(draw())]
        points: list[G1Point | G2Point] = list(map(operator.mul, self._h, (*s, s[0] + s[1])))
        for (j, y), i in itertools.product(enumerate(clauses), range(3)):
            row = y, j, j + 1 == len(clauses), i
            if method is Method.TABLES:
                points.append(_row_table(*row, 0) * s[0] + _row_table(*row, 1) * s[1])
            else:
                points.append(_combine(method, [_row(*row, 0), _row(*row, 1)], s))
        masked = (self._t[0] * s[0]) * (self._t[1] * s[1]) * self._message
        return [*(point.to_compressed_bytes() for point in points), bytes.fromhex(str(masked))]

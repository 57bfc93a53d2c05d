"""A suite's three groups, as a client needs to know them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import grpc

from pairingd._errors import UnavailableError
from pairingd._operands import GENERATOR, Encoding, Group, Pairing, PointEncoding, Term
from pairingd._operations import Blind, Multiply, Pair
from pairingd._session import Session, Steps
from pairingd._suites import Suite

AnyEncoding: TypeAlias = Encoding | PointEncoding


@dataclass(frozen=True, eq=False)
class Space:
    """One group of one suite, for one client. Only elements of the same Space may be combined.

    Attributes:
        name: G1, G2 or GT.
        group: None for GT.
        scalar_size: The length of the group order.
        unit: At least the length of any element of the suite in its default encoding.
        sizes: The length of an element in each encoding. On some suites the identity is shorter.
        identities: The identity's bytes in each encoding.
    """

    name: str
    suite: Suite
    group: Group | None
    scalar_size: int
    unit: int
    sizes: Mapping[AnyEncoding, int]
    identities: Mapping[AnyEncoding, bytes]

    @property
    def default_encoding(self) -> AnyEncoding:
        return PointEncoding.DEFAULT if self.group else Encoding.DEFAULT

    def __str__(self) -> str:
        return f"{self.name} {'point' if self.group else 'value'} of {self.suite.name}"


class Spaces(NamedTuple):
    """On a symmetric suite, `g2` is `g1`."""

    g1: Space
    g2: Space
    gt: Space


def learn_spaces(session: Session, name: str, timeout: float | None) -> Steps[Spaces]:
    """Asks for the identities too, so that decoding can refuse them without knowing any format."""
    suite = (yield from session.suites(timeout)).get(name)
    if suite is None:
        # The server's own refusal says whether the suite is unknown or turned off.
        yield from session.run(Pair(GENERATOR, GENERATOR, suite=name), timeout)
        raise UnavailableError("the replicas serve different suites", grpc.StatusCode.UNAVAILABLE)

    generators = (len(suite.g1_generator), len(suite.g2_generator))
    point_sizes = {PointEncoding.DEFAULT: generators, **suite.point_encodings}
    zero = [Term(GENERATOR, 0)]
    points = [
        Multiply(group, zero, encoding=encoding, suite=name, allow_identity=True)
        for group in Group
        for encoding in point_sizes
    ]
    values = [
        Blind(Pairing(GENERATOR, GENERATOR), [0], encoding=encoding, suite=name)
        for encoding in (Encoding.DEFAULT, *suite.encodings)
    ]
    results = yield from session.batch([*points, *values], timeout, return_exceptions=False)
    zeros = list(zip(points, results, strict=False))
    ones: dict[AnyEncoding, bytes] = {
        blind.encoding: one for blind, [one] in zip(values, results[len(points) :], strict=True)
    }

    scalar_size = (suite.order.bit_length() + 7) // 8
    unit = max(*generators, len(ones[Encoding.DEFAULT]))
    g1, g2 = (
        Space(
            group.name,
            suite,
            group,
            scalar_size,
            unit,
            {encoding: sizes[side] for encoding, sizes in point_sizes.items()},
            {multiply.encoding: data for multiply, data in zeros if multiply.group is group},
        )
        for side, group in enumerate(Group)
    )
    value_sizes = {encoding: len(one) for encoding, one in ones.items()}
    gt = Space("GT", suite, None, scalar_size, unit, value_sizes, ones)
    return Spaces(g1, g1 if suite.symmetric else g2, gt)

"""What a server says of its suites."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass

from pairingd._operands import Encoding, PointEncoding
from pairingd.v1 import pairing_pb2 as pb


class Security(enum.IntEnum):
    """In rising order. A BROKEN suite protects nothing."""

    UNKNOWN = pb.SECURITY_UNSPECIFIED
    BROKEN = pb.SECURITY_BROKEN
    LEGACY = pb.SECURITY_LEGACY
    RECOMMENDED = pb.SECURITY_RECOMMENDED


@dataclass(frozen=True)
class Suite:
    """Three groups of one prime `order`, and their pairing."""

    name: str
    description: str
    security: Security
    symmetric: bool
    order: int
    g1_generator: bytes
    g2_generator: bytes
    # The length of a value in each encoding that the suite has.
    encodings: Mapping[Encoding, int]
    # The lengths of a G1 and a G2 point in each encoding that the suite has.
    point_encodings: Mapping[PointEncoding, tuple[int, int]]
    kernel: str


def read_suite(message: pb.Suite) -> Suite:
    """Leaves out the enum values of a newer server."""
    levels = {level.value: level for level in Security}
    known = {encoding.value: encoding for encoding in Encoding}
    known_for_points = {encoding.value: encoding for encoding in PointEncoding}
    return Suite(
        name=message.name,
        description=message.description,
        security=levels.get(message.security, Security.UNKNOWN),
        symmetric=message.symmetric,
        order=int.from_bytes(message.order, "big"),
        g1_generator=message.g1_generator,
        g2_generator=message.g2_generator,
        encodings={
            known[size.encoding]: size.size_bytes
            for size in message.encodings
            if size.encoding in known
        },
        point_encodings={
            known_for_points[size.encoding]: (size.g1_size_bytes, size.g2_size_bytes)
            for size in message.point_encodings
            if size.encoding in known_for_points
        },
        kernel=message.kernel,
    )

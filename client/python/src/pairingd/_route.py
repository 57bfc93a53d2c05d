"""The header by which a proxy keeps a public base on one replica. docs/client.md defines it."""

import hashlib
from collections.abc import Iterable, Iterator

from pairingd.v1 import pairing_pb2 as pb

HEADER = "pairingd-route"


def _pairings(operation: pb.Operation) -> Iterator[tuple[str, pb.Point, pb.Point, int]]:
    """Yields each base's suite, points and cache policy. What is not set has no public point."""
    pair, blind, product, check = (
        operation.pair,
        operation.blind,
        operation.product,
        operation.check,
    )
    yield pair.suite, pair.g1, pair.g2, pair.cache
    bases = [(blind.suite, blind.base)]
    bases += [(product.suite, factor.base) for factor in product.factors]
    bases += [(check.suite, factor.base) for factor in (*check.left, *check.right)]
    for suite, base in bases:
        yield suite, base.pairing.g1, base.pairing.g2, base.cache


def _is_public(point: pb.Point) -> bool:
    """Of a sum, `fixed` declares only the list public."""
    return point.generator or (point.fixed and not point.HasField("sum"))


def route_of(operations: Iterable[pb.Operation]) -> str | None:
    """Returns the header's value for the first public base, if there is one."""
    for operation in operations:
        for suite, g1, g2, cache in _pairings(operation):
            if cache == pb.CACHE_POLICY_BYPASS or not (_is_public(g1) and _is_public(g2)):
                continue
            parts = [suite.encode()]
            for point in (g1, g2):
                parts += [point.encoded, point.hash.message, point.hash.dst]
            framed = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
            return hashlib.sha256(framed).hexdigest()[:16]
    return None

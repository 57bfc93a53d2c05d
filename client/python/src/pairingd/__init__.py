"""A client of pairingd, the cryptographic pairing service.

with pairingd.Client() as client:
    base = pairingd.Pairing(pairingd.GENERATOR, pairingd.Hashed(b"alice", dst=b"MY-PROTOCOL-V1"))
    [mask] = client.blind(base, [secret_exponent])
"""

from pairingd._algebra.elements import CurvePoint, Element, PairingValue
from pairingd._algebra.groups import AsyncPairingGroup, PairingGroup
from pairingd._algebra.scalars import FieldScalar
from pairingd._clients import AsyncClient, Client
from pairingd._errors import (
    DeadlineExceededError,
    InvalidArgumentError,
    PairingdError,
    UnavailableError,
)
from pairingd._local import LocalClient, local
from pairingd._operands import (
    GENERATOR,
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
from pairingd._operations import Blind, Check, Multiply, Operation, Pair, Product
from pairingd._options import Retry, Tls
from pairingd._suites import Security, Suite

__all__ = [
    "GENERATOR",
    "AsyncClient",
    "AsyncPairingGroup",
    "Base",
    "Blind",
    "Cache",
    "Check",
    "Client",
    "CurvePoint",
    "DeadlineExceededError",
    "Element",
    "Encoded",
    "Encoding",
    "Factor",
    "FieldScalar",
    "Generator",
    "Group",
    "HashFunction",
    "Hashed",
    "InvalidArgumentError",
    "LocalClient",
    "Multiply",
    "Operation",
    "Pair",
    "Pairing",
    "PairingGroup",
    "PairingValue",
    "PairingdError",
    "Point",
    "PointEncoding",
    "PointSum",
    "Product",
    "Retry",
    "Scalar",
    "Security",
    "Suite",
    "Term",
    "Tls",
    "UnavailableError",
    "Value",
    "local",
]

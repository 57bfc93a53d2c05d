"""A client of pairingd, the cryptographic pairing service.

with pairingd.Client() as client:
    base = pairingd.Pairing(pairingd.GENERATOR, pairingd.Hashed(b"alice", dst=b"MY-PROTOCOL-V1"))
    [mask] = client.blind(base, [secret_exponent])
"""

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
    "Base",
    "Blind",
    "Cache",
    "Check",
    "Client",
    "DeadlineExceededError",
    "Encoded",
    "Encoding",
    "Factor",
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

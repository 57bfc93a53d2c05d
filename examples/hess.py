"""Hess's identity-based signatures (SAC 2002), on an asymmetric pairing.

Each signature raises one pairing value to a fresh secret. The server caches that value, so signing
takes no pairing. This is the first use that Granger, Page and Stam give for blinding.
"""

from typing import NamedTuple

import pairingd as pd


class Signature(NamedTuple):
    u: pd.CurvePoint
    v: pd.FieldScalar


def point_of(g: pd.PairingGroup, identity: bytes) -> pd.CurvePoint:
    return g.hash_g1(identity, b"PAIRINGD-EXAMPLE-HESS-IDENTITY")


def challenge(g: pd.PairingGroup, message: bytes, r: pd.PairingValue) -> pd.FieldScalar:
    return g.hash_scalar(bytes(r) + message, b"PAIRINGD-EXAMPLE-HESS-CHALLENGE")


def setup(g: pd.PairingGroup) -> tuple[pd.CurvePoint, pd.FieldScalar]:
    """Returns the authority's public key and its master key."""
    t = g.random()
    return (t * g.g2).fixed(), t


def extract(g: pd.PairingGroup, master: pd.FieldScalar, identity: bytes) -> pd.CurvePoint:
    [key] = g.evaluate(master * point_of(g, identity))
    return key


def sign(g: pd.PairingGroup, key: pd.CurvePoint, message: bytes) -> Signature:
    k = g.random()
    v = challenge(g, message, g.pair(g.g1, g.g2) ** k)
    [u] = g.evaluate(v * key + k * g.g1)
    return Signature(u, v)


def verify(
    g: pd.PairingGroup, public: pd.CurvePoint, identity: bytes, message: bytes, signature: Signature
) -> bool:
    u, v = signature
    r = g.pair(u, g.g2) * g.pair(point_of(g, identity), -public) ** v
    return v == challenge(g, message, r)


def main() -> None:
    with pd.local() as client:
        g = client.group("bls12-381")
        public, master = setup(g)
        u, v = g.encode(sign(g, extract(g, master, b"alice"), b"hello"))
        print(f"The signature has {len(u + v)} bytes.")

        received = Signature(g.decode_g1(u), g.decode_scalar(v))
        for name in ("alice", "bob"):
            print(f"Signed by {name}: {verify(g, public, name.encode(), b'hello', received)}")


if __name__ == "__main__":
    main()

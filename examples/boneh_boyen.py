"""Boneh and Boyen's first identity-based encryption (Eurocrypt 2004), on an asymmetric pairing.

A ciphertext holds a pairing value, which T6 sends in a third of its size. This is the use that
Granger, Page and Stam give for compression. As in the paper, a message is a pairing value, and the
scheme resists only chosen plaintexts against an identity that is chosen in advance.
"""

from typing import NamedTuple, TypeAlias

import pairingd as pd

MasterKey: TypeAlias = tuple[pd.FieldScalar, pd.FieldScalar, pd.FieldScalar]


class PublicKey(NamedTuple):
    f: pd.CurvePoint
    h: pd.CurvePoint
    v: pd.PairingValue


def number_of(g: pd.PairingGroup, identity: bytes) -> pd.FieldScalar:
    return g.hash_scalar(identity, b"PAIRINGD-EXAMPLE-BB1-IDENTITY")


def setup(g: pd.PairingGroup) -> tuple[PublicKey, MasterKey]:
    alpha, beta, delta = g.random(), g.random(), g.random()
    f, h, v = alpha * g.g1, delta * g.g1, g.gt ** (alpha * beta)
    public = PublicKey(f.fixed(), h.fixed(), v.fixed())
    g.evaluate(public)
    return public, (alpha, beta, delta)


def extract(g: pd.PairingGroup, master: MasterKey, identity: bytes) -> list[pd.CurvePoint]:
    (alpha, beta, delta), r = master, g.random()
    d0 = (alpha * beta + r * (number_of(g, identity) * alpha + delta)) * g.g2
    return g.evaluate(d0, r * g.g2)


def encrypt(
    g: pd.PairingGroup, public: PublicKey, identity: bytes, message: pd.PairingValue
) -> list[bytes]:
    """T6 is the default encoding of a value, on the suites that have it."""
    (f, h, v), s = public, g.random()
    return g.encode(v**s * message, s * g.g1, s * (number_of(g, identity) * f + h))


def decrypt(
    g: pd.PairingGroup, key: list[pd.CurvePoint], ciphertext: list[bytes]
) -> pd.PairingValue:
    """Another identity's key gives an unrelated value."""
    (d0, d1), (a, b, c) = key, ciphertext
    return g.decode_gt(a) * g.pair(g.decode_g1(c), d1) / g.pair(g.decode_g1(b), d0)


def main() -> None:
    with pd.local() as client:
        g = client.group("bls12-381")
        public, master = setup(g)
        message = g.gt ** g.random()
        ciphertext = encrypt(g, public, b"alice", message)
        whole = g.suite.encodings[pd.Encoding.FULL]
        print(f"The ciphertext's value has {len(ciphertext[0])} bytes, and not {whole}.")

        for name in ("alice", "bob"):
            key = extract(g, master, name.encode())
            print(f"Read by {name}: {decrypt(g, key, ciphertext) == message}")


if __name__ == "__main__":
    main()

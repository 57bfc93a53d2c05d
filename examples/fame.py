"""FAME, Agrawal and Chase's ciphertext-policy attribute-based encryption (CCS 2017, section 3).

Here a policy is a list of clauses, and a key must have an attribute of each clause. As in the
paper, a message is a pairing value, a policy names an attribute only once, and the scheme resists
chosen plaintexts. The indices i and t are the paper's l and t, counted from 0.
"""

import functools
import math
from typing import NamedTuple, TypeAlias

import pairingd as pd

DST = b"PAIRINGD-EXAMPLE-FAME"

Policy: TypeAlias = list[list[str]]
Points: TypeAlias = list[pd.CurvePoint]
Scalars: TypeAlias = list[pd.FieldScalar]


class PublicKey(NamedTuple):
    h: Points
    t: list[pd.PairingValue]


class MasterKey(NamedTuple):
    a: Scalars
    b: Scalars
    d: Scalars


class Key(NamedTuple):
    sk0: Points
    common: Points
    attributes: dict[str, Points]


class Ciphertext(NamedTuple):
    policy: Policy
    ct0: Points
    rows: dict[str, Points]
    masked: pd.PairingValue


def hash_input(label: str | int, i: int, t: int) -> bytes:
    """A label is an attribute, or the number of a column of the policy's matrix."""
    return f"{i} {t} {'attribute' if isinstance(label, str) else 'column'} {label}".encode()


@functools.lru_cache(maxsize=4096)
def H(g: pd.PairingGroup, label: str | int, i: int, t: int) -> pd.CurvePoint:
    return g.hash_g1(hash_input(label, i, t), DST).fixed()


def setup(g: pd.PairingGroup) -> tuple[PublicKey, MasterKey]:
    a, b, d = ([g.random() for _ in range(count)] for count in (2, 2, 3))
    public = PublicKey(
        [(a[t] * g.g2).fixed() for t in (0, 1)],
        [(g.gt ** (d[t] * a[t] + d[2])).fixed() for t in (0, 1)],
    )
    g.evaluate(public.h, public.t)
    return public, MasterKey(a, b, d)


def keygen(g: pd.PairingGroup, master: MasterKey, attributes: list[str]) -> Key:
    (a, b, d), r1, r2 = master, g.random(), g.random()
    br = [b[0] * r1, b[1] * r2, r1 + r2]

    def part(y: str | int) -> Points:
        sigma = g.random()
        hashed = [
            br[0] * H(g, y, 0, t) + br[1] * H(g, y, 1, t) + br[2] * H(g, y, 2, t) for t in (0, 1)
        ]
        return [(hashed[t] + sigma * g.g1) / a[t] for t in (0, 1)] + [-sigma * g.g1]

    key = Key(
        [x * g.g2 for x in br],
        [x * g.g1 + point for x, point in zip(d, part(0), strict=True)],
        {y: part(y) for y in attributes},
    )
    g.evaluate(key.sk0, key.common, key.attributes.values())
    return key


def encrypt(
    g: pd.PairingGroup, public: PublicKey, policy: Policy, message: pd.PairingValue
) -> Ciphertext:
    s1, s2 = g.random(), g.random()

    def row(y: str, j: int, i: int, t: int) -> pd.CurvePoint:
        """Clause j has 1 in column j, and -1 in the next. So all add up to (1, 0, ..., 0)."""
        point = H(g, y, i, t) + H(g, j, i, t)
        return point - H(g, j + 1, i, t) if j + 1 < len(policy) else point

    rows = {
        y: [s1 * row(y, j, i, 0) + s2 * row(y, j, i, 1) for i in range(3)]
        for j, clause in enumerate(policy)
        for y in clause
    }
    if not rows or len(rows) != sum(map(len, policy)):
        raise ValueError("a policy must name some attribute, and none twice")
    ct0 = [s1 * public.h[0], s2 * public.h[1], (s1 + s2) * g.g2]
    masked = public.t[0] ** s1 * public.t[1] ** s2 * message
    g.evaluate(ct0, rows.values(), masked)
    return Ciphertext(policy, ct0, rows, masked)


def decrypt(g: pd.PairingGroup, key: Key, ciphertext: Ciphertext) -> pd.PairingValue | None:
    """Returns None if the key does not satisfy the policy."""
    policy, ct0, rows, masked = ciphertext
    held = [[y for y in clause if y in key.attributes] for clause in policy]
    if not all(held):
        return None
    ct = [sum((rows[y][i] for y, *_ in held), g.identity_g1) for i in range(3)]
    sk = [sum((key.attributes[y][i] for y, *_ in held), key.common[i]) for i in range(3)]
    quotients = (g.pair(ct[i], key.sk0[i]) / g.pair(sk[i], ct0[i]) for i in range(3))
    return masked * math.prod(quotients)


def main() -> None:
    with pd.local() as client:
        g = client.group("bls12-381")
        public, master = setup(g)
        message = g.gt ** g.random()
        ciphertext = encrypt(g, public, [["doctor", "nurse"], ["cardiology"]], message)
        for attributes in (["nurse", "cardiology"], ["doctor", "nurse", "oncology"]):
            opened = decrypt(g, keygen(g, master, attributes), ciphertext)
            print(f"Read with {', '.join(attributes)}: {opened == message}")


if __name__ == "__main__":
    main()

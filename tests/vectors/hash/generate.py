"""Writes try_and_increment.json from the manual's definition, with PARI/GP.

It shares no code with the server. Run it with `gp` on the path.
"""

import dataclasses
import hashlib
import itertools
import json
import pathlib
import subprocess

FOLDER = pathlib.Path(__file__).parent
CASES = [("", "pairingd test"), ("abc", "pairingd test"), ("long " * 60, "t" * 255)]


@dataclasses.dataclass
class Curve:
    """A curve over `degree` coefficients in F_(p^m), and how to reach its subgroup."""

    p: int
    m: int
    degree: int
    # GP code that defines the curve E, and v, whose powers are the coordinates' basis.
    setup: str
    # A GP expression in the point P.
    clear_cofactor: str


def expand_message_xmd(message: bytes, dst: bytes, size: int) -> bytes:
    """RFC 9380, section 5.3.1, with SHA-256."""
    tag = dst + bytes([len(dst)])
    first = hashlib.sha256(bytes(64) + message + size.to_bytes(2) + b"\0" + tag).digest()
    block, out = bytes(32), b""
    while len(out) < size:
        mixed = bytes(a ^ b for a, b in zip(first, block, strict=True))
        block = hashlib.sha256(mixed + bytes([len(out) // 32 + 1]) + tag).digest()
        out += block
    return out[:size]


def curves(parameters: dict[str, str]) -> dict[str, Curve]:
    """The curve of each group of a suite. Coefficients are polynomials in t."""

    def times(key: str, point: str = "P") -> str:
        return f"ellmul(E, {point}, 0x{parameters[key]})"

    equation = parameters["curve"].split(",")[0]
    if "field_polynomial" in parameters:
        modulus = parameters["field_polynomial"]
        m = int(modulus.split()[0][2:])
        p = 2 if equation.startswith("y^2 + y") else 3
        field = f"t = ffgen(Mod(1, {p}) * ({modulus})); v = 1;"
        if "trace_zero_cofactor" in parameters:
            field = (
                f"g = ffgen(Mod(1, 2) * ({modulus}));"
                "[u, up] = ffextend(g, x^3 + x + 1, 'u); t = ffmap(up, g); v = u;"
            )
            difference = f"ellsub(E, P, apply(c -> c^(2^{m}), P))"
            clear = times("trace_zero_cofactor", difference)
            return {"g1": Curve(2, m, 3, field + "E = ellinit([0, 0, 1, 1, 1], v);", clear)}
        b = 1 if equation.endswith("+ 1") else -1
        law = "[0, 0, 1, 1, 0]" if p == 2 else f"[-1, {b}]"
        return {"g1": Curve(p, m, 1, f"{field} E = ellinit({law}, t);", times("cofactor"))}
    p = int(parameters["p"], 16)
    field = f"t = ffgen({p})^0; v = 1;"
    if "twist" not in parameters:
        a = -3 if equation.endswith("3*x") else 1
        return {"g1": Curve(p, 1, 1, f"{field} E = ellinit([{a}, 0], t);", times("cofactor"))}
    ab = f"a = 0x{parameters['a']}; b = 0x{parameters['b']};"
    cubic = f"v = ffgen(Mod(1, {p}) * (x^3 - 3*x + 1)); t = v^0;"
    return {
        "g1": Curve(p, 1, 1, f"{ab} {field} E = ellinit([a, b], t);", times("cofactor")),
        "g2": Curve(
            p, 1, 3, f"{ab} {cubic} E = ellinit([9*a, -27*b], v);", times("twist_cofactor")
        ),
    }


def evaluate(curve: Curve, code: str) -> list[list[int]]:
    """Runs GP code that prints a list of lists of integers."""
    # An element is written as the integer whose digits in base p are its coordinates.
    prelude = f"""{curve.setup}
        p = {curve.p}; n = {curve.m * curve.degree};
        basis = vector(n, i, t^((i - 1) % {curve.m}) * v^((i - 1) \\ {curve.m}));
        column(c) = Colrev((c * basis[1]).pol, n);
        unbase = (Mod(1, p) * matconcat(apply(column, basis)))^-1;
        element(k) = basis * Colrev(Pol(digits(k, p)), n);
        integer(c) = fromdigits(Vecrev(lift(unbase * column(c))), p);
        {code}"""
    gp = ["gp", "-q", "-f", "--default", "parisize=400M"]
    out = subprocess.run(gp, input=prelude, text=True, capture_output=True, check=True)
    lists: list[list[int]] = json.loads(out.stdout)
    return lists


def sign(curve: Curve, y: int) -> int:
    """The sign of docs/wire-format.md."""
    if curve.p == 2:
        return y % 2
    while y % curve.p == 0:
        y //= curve.p
    return y % 3 - 1 if curve.p == 3 else y % curve.p % 2


def to_bytes(curve: Curve, element: int) -> bytes:
    """The wire format of a coordinate."""
    q: int = curve.p**curve.m
    radix = 243 if curve.p == 3 else 256
    size = next(i for i in itertools.count() if radix**i >= q)
    return bytes(
        element // q**i % q // radix**j % radix
        for i in range(curve.degree)
        for j in reversed(range(size))
    )


def hash_to_point(curve: Curve, message: bytes, dst: bytes) -> bytes:
    """The uncompressed point."""
    q: int = curve.p**curve.m
    size = ((q - 1).bit_length() + 128 + 7) // 8
    seed = expand_message_xmd(message, dst, 32)
    tries = [
        expand_message_xmd(seed + counter.to_bytes(4), dst, curve.degree * size + 1)
        for counter in range(12)
    ]
    xs = [
        sum(int.from_bytes(t[i * size : (i + 1) * size]) % q * q**i for i in range(curve.degree))
        for t in tries
    ]
    # For the first x that has points: its index, then y and the result for each.
    found = evaluate(
        curve,
        f"xs = {xs}; i = 1; while(!#(ys = ellordinate(E, element(xs[i]))), i++);"
        "print([concat([i - 1, integer(y)], "
        f"(P -> apply(integer, {curve.clear_cofactor}))([element(xs[i]), y])) | y <- ys])",
    )
    [(x, y)] = [r[2:] for r in found if sign(curve, r[1]) == tries[r[0]][-1] % 2]
    return b"\4" + to_bytes(curve, x) + to_bytes(curve, y)


def main() -> None:
    """Covers every suite that has no RFC 9380 map."""
    suites = {}
    for path in sorted(FOLDER.parent.glob("*.json")):
        if path.stem in ("bls12-381", "bn254"):
            continue
        groups = curves(json.loads(path.read_text())["parameters"])
        suites[path.stem] = [
            {"message": message, "dst": dst}
            | {
                name: hash_to_point(curve, message.encode(), dst.encode()).hex()
                for name, curve in groups.items()
            }
            for message, dst in CASES
        ]
    out = {"source": "computed by generate.py with PARI/GP", "suites": suites}
    (FOLDER / "try_and_increment.json").write_text(json.dumps(out, indent=1) + "\n")


if __name__ == "__main__":
    main()

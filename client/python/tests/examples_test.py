"""The schemes in examples/: each works for the right party, and for no other."""

import subprocess
import sys

import pytest

import pairingd as pd
from examples import boneh_boyen, fame, hess
from tests.support.server_process import ROOT


@pytest.fixture(params=["bls12-381", "ssp-512"])
def g(client, request):
    return client.group(request.param)


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("hess", "The signature has 80 bytes.|Signed by alice: True|Signed by bob: False"),
        (
            "boneh_boyen",
            "The ciphertext's value has 192 bytes, and not 576.|Read by alice: True"
            "|Read by bob: False",
        ),
        ("fame", "Read with nurse, cardiology: True|Read with doctor, nurse, oncology: False"),
    ],
)
def test_each_runs_with_a_server_of_its_own(name, output):
    command = [sys.executable, ROOT / f"examples/{name}.py"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.stdout.splitlines() == output.split("|"), run.stderr
    assert run.returncode == 0


def test_hess_verifies_only_the_signer_and_the_message(g):
    public, master = hess.setup(g)
    u, v = signature = hess.sign(g, hess.extract(g, master, b"alice"), b"hello")
    assert hess.verify(g, public, b"alice", b"hello", signature)
    assert not hess.verify(g, public, b"bob", b"hello", signature)
    assert not hess.verify(g, public, b"alice", b"hullo", signature)
    assert not hess.verify(g, hess.setup(g)[0], b"alice", b"hello", signature)
    for forged in ((u + g.g1, v), (u, v + 1), (g.identity_g1, g.scalar(0))):
        assert not hess.verify(g, public, b"alice", b"hello", hess.Signature(*forged))


def test_boneh_boyen_opens_only_for_the_recipient(g):
    public, master = boneh_boyen.setup(g)
    message = g.gt ** g.random()
    ciphertext = boneh_boyen.encrypt(g, public, b"alice", message)
    alice, bob = (boneh_boyen.extract(g, master, name) for name in (b"alice", b"bob"))
    assert len(ciphertext[0]) == g.suite.encodings.get(pd.Encoding.T6, len(bytes(g.gt)))
    assert bytes(boneh_boyen.decrypt(g, alice, ciphertext)) == bytes(message) != ciphertext[0]
    assert boneh_boyen.decrypt(g, bob, ciphertext) != message


@pytest.mark.parametrize(
    ("policy", "attributes", "opens"),
    [
        (["a"], "a", True),
        (["ab", "c", "de"], "bce", True),
        (["ab", "c", "de"], "abcdez", True),
        (["ab", "c", "de"], "abde", False),
        (["a", ""], "a", False),
        (["a"], "", False),
        (list("abcdefghij"), "abcdefghij", True),
        (list("abcdefghij"), "abcdefghi", False),
    ],
)
def test_fame_opens_only_if_the_policy_is_satisfied(g, policy, attributes, opens):
    public, master = fame.setup(g)
    message = g.gt ** g.random()
    ciphertext = fame.encrypt(g, public, list(map(list, policy)), message)
    opened = fame.decrypt(g, fame.keygen(g, master, list(attributes)), ciphertext)
    assert bytes(opened) == bytes(message) if opens else opened is None


def test_fame_does_not_rest_on_decrypt_to_refuse(g):
    public, master = fame.setup(g)
    message = g.gt ** g.random()
    ciphertext = fame.encrypt(g, public, [["a"], ["b"]], message)
    a, b = (fame.keygen(g, master, [name]) for name in "ab")
    attempts = [
        (a, ciphertext._replace(policy=[["a"]])),
        (b, ciphertext._replace(policy=[["b"]])),
        (a._replace(attributes=a.attributes | b.attributes), ciphertext),
        (a._replace(attributes=dict.fromkeys("ab", a.attributes["a"])), ciphertext),
    ]
    for key, changed in attempts:
        assert bytes(fame.decrypt(g, key, changed)) != bytes(message)
    for policy in ([], [["a"], ["a"]]):
        pytest.raises(ValueError, fame.encrypt, g, public, policy, message)

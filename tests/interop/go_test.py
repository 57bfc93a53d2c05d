"""Runs the Go programs here against a real server. It needs go on the PATH."""

import pathlib
import subprocess

from tests.support.server_process import ROOT, serve


def go(program, *arguments):
    folder = pathlib.Path(__file__).with_name(program)
    run = subprocess.run(
        ["go", *arguments], cwd=folder, capture_output=True, text=True, timeout=1200
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_generated_stubs_agree_with_gnark_crypto():
    with serve() as server:
        assert go("gnark", "run", ".", server.address).splitlines() == [
            "bls12-381: 50 random pairings agree",
            "bn254: 50 random pairings agree",
        ]


def test_sm9_agrees_with_gmsm(tmp_path):
    pairingctl = ROOT / "bazel-bin/client/pairingctl"
    with serve() as server:
        assert go("gmsm", "run", ".", pairingctl, server.address, tmp_path).splitlines() == [
            "5 signatures verify each way",
            "5 ciphertexts decrypt each way",
        ]


def test_timelock_files_agree_with_age():
    with serve() as server:
        assert go("age", "run", ".", ROOT, server.address).splitlines() == [
            "14 files open each way",
            "102 vectors agree, and 45 are about other recipients",
        ]

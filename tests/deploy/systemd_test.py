"""The tarball's unit, as far as it can be checked without a running systemd."""

import os
import pathlib
import re
import signal
import stat

import pytest

from tests.deploy.programs import PATIENCE_SECONDS, daemon, run
from tests.deploy.sandbox import SYSTEM, confine

UNIT = "systemd/pairingd.service"


@pytest.fixture(scope="module")
def settings(unpacked):
    """Returns the values that the unit gives a key."""
    return lambda key: re.findall(rf"^{key}=(.*)", (unpacked / UNIT).read_text(), re.MULTILINE)


def test_systemd_accepts_it_and_rates_it_as_hardened(unpacked):
    installed = confine([*SYSTEM, "--tmpfs", "/run", "--ro-bind", unpacked, "/opt/pairingd"])
    # A key that it does not know is only a warning.
    verify = f"systemd-analyze verify /opt/pairingd/{UNIT} 2>&1"
    assert run(*installed, "/bin/sh", "-c", verify) == ""
    run("systemd-analyze", "security", "--offline=true", "--threshold=15", unpacked / UNIT)


def system_calls(name):
    """Returns the calls in one of systemd's groups."""
    if not name.startswith("@"):
        return {name}
    listed = re.findall(r"^ +([@\w-]+)$", run("systemd-analyze", "syscall-filter", name), re.M)
    return set().union(*map(system_calls, listed))


def test_the_server_serves_its_group_with_only_the_calls_that_it_is_allowed(
    unpacked, settings, tmp_path, pairing_of_generators
):
    [command], [folder] = settings("ExecStart"), settings("RuntimeDirectory")
    variables = dict(
        setting.replace(f"/run/{folder}", str(tmp_path)).split("=")
        for setting in settings("Environment")
    )
    program = unpacked / pathlib.Path(command).relative_to("/opt/pairingd")
    traced = ("strace", "--follow-forks", f"--output={tmp_path}/trace", program)
    with daemon(*traced, "--metrics_listen=127.0.0.1:0", env=variables) as tracer:
        address = tracer.await_log(r"listening on (\S+)\n")[1]
        server = int((tmp_path / "trace").read_text().split()[0])
        try:
            call = ("pair", "--server", address, "--g1", "generator", "--g2", "generator")
            assert run(unpacked / "bin/pairingctl", *call) == pairing_of_generators
            assert stat.S_IMODE((tmp_path / "pairingd.sock").stat().st_mode) == 0o660
        finally:
            os.kill(server, signal.SIGTERM)
        assert tracer.process.wait(PATIENCE_SECONDS) == 0

    trace = (tmp_path / "trace").read_text()
    allowed, denied = settings("SystemCallFilter")
    made = set(re.findall(r"^\d+ +(\w+)\(", trace, re.MULTILINE))
    assert "listen" in made
    assert made - (system_calls(allowed) - system_calls(denied.removeprefix("~"))) == set()
    [families] = settings("RestrictAddressFamilies")
    assert set(re.findall(r" socket\((AF_\w+)", trace)) <= set(families.split())
    assert "PROT_WRITE|PROT_EXEC" not in trace

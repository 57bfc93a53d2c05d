"""pd.local(): its server is private, and lives exactly as long as it should."""

import asyncio
import concurrent.futures
import contextlib
import os
import pathlib
import signal
import stat
import subprocess
import sys
import tempfile
import textwrap
import threading

import pytest

import pairingd as pd
from pairingd import _local
from tests.support.polling import eventually


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path_factory):
    """Holds the temporary files of this test's servers. pytest's own folders are too long."""
    tmp_path_factory.getbasetemp()  # pytest must not choose this folder for its own.
    with tempfile.TemporaryDirectory(dir="/tmp") as made:
        monkeypatch.setenv("TMPDIR", made)
        monkeypatch.setattr(tempfile, "tempdir", None)
        yield pathlib.Path(made)


def servers(folder):
    """Returns the ids of the live processes that were told to listen in the folder."""
    found = []
    for file in pathlib.Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if b"--listen=unix:" + bytes(folder) in file.read_bytes():
                found.append(int(file.parent.name))
    return found


def remains(folder):
    return [*servers(folder), *folder.iterdir()]


def has_ended(pid):
    """Does not read the command line, which is also empty for a moment in each exec."""
    try:
        return "State:\tZ" in pathlib.Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


@contextlib.contextmanager
def python(program):
    """Runs a program in a process group of its own, as a shell does."""
    prelude = "import os, signal, sys, time, pairingd as pd\n"
    # Tests that run in the background pass on an ignored SIGINT.
    prelude += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    with subprocess.Popen(
        [sys.executable, "-c", prelude + textwrap.dedent(program)],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def put_on_path(monkeypatch, place, script):
    (place / "pairingd").write_text(script)
    (place / "pairingd").chmod(0o755)
    monkeypatch.setenv("PATH", str(place), prepend=os.pathsep)


# A server that says something, and never listens.
STALLED = f"#!{sys.executable}\nimport time\nprint('thinking', flush=True)\ntime.sleep(100)\n"


def test_it_serves_privately_until_the_block_ends(folder, vectors):
    async def ask(address):
        async with pd.AsyncClient(address) as other:
            return await other.suites()

    with pd.local("--allow_broken_suites", suite="bn254") as client:
        assert client.pair(pd.GENERATOR, pd.GENERATOR).hex() == vectors["bn254"]["pair"][0]["t6"]
        assert "ss3-97" in asyncio.run(ask(client.address))
        socket = pathlib.Path(client.address.removeprefix("unix:"))
        assert [stat.S_IMODE(path.stat().st_mode) for path in (socket.parent, socket)] == [
            0o700,
            0o600,
        ]
        assert len(servers(folder)) == 1
    assert remains(folder) == []
    client.close()


def test_two_are_apart_and_neither_takes_another_servers_settings(folder, monkeypatch):
    monkeypatch.setenv("PAIRINGD_FLAGFILE", str(folder / "missing"))
    monkeypatch.setenv("PAIRINGD_SERVER", f"unix:{folder}/missing")
    with pd.local() as first:
        with pd.local() as second:
            assert second.suites()
            logs = "".join(log.read_text() for log in folder.glob("*/log"))
            assert logs.count(" on unix:") == 2 and "127.0.0.1" not in logs
        assert first.suites()


def test_an_exception_or_a_dropped_client_stops_it(folder):
    with pytest.raises(KeyError), pd.local():
        raise KeyError
    assert remains(folder) == []
    pd.local()
    assert remains(folder) == []


def test_it_outlives_the_thread_that_started_it():
    with concurrent.futures.ThreadPoolExecutor() as pool:
        thread, client = pool.submit(lambda: (threading.get_native_id(), pd.local())).result()
    with client:
        assert eventually(lambda: not os.path.exists(f"/proc/self/task/{thread}"))
        assert client.suites()


@pytest.mark.parametrize("name", ["a b%41#?é", "a,b", "x" * 64, "x" * 65, "x" * 100])
def test_any_temporary_folder_will_do(folder, monkeypatch, name):
    monkeypatch.setattr(tempfile, "tempdir", str(folder / name))
    (folder / name).mkdir()
    with pd.local() as client:
        assert client.suites()


def test_it_stops_at_an_exit_without_a_block(folder):
    with python("client = pd.local(); print(bool(client.suites()))") as process:
        assert process.communicate(timeout=60)[0] == "True\n"
        assert (process.returncode, remains(folder)) == (0, [])


def test_it_stops_when_python_is_killed_though_a_forked_child_lives(folder):
    program = """
        import concurrent.futures
        with concurrent.futures.ThreadPoolExecutor() as pool:
            client = pool.submit(pd.local).result()
        if os.fork():
            print(bool(client.suites()), flush=True)
        time.sleep(100)
    """
    with python(program) as process:
        assert process.stdout.readline() == "True\n"
        [server] = servers(folder)
        process.kill()
        assert eventually(lambda: has_ended(server))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_it_stops_when_python_ends_during_the_start(folder, monkeypatch, tmp_path, ending):
    put_on_path(monkeypatch, tmp_path, STALLED)
    with python("pd.local()") as process:
        [server] = eventually(lambda: servers(folder))
        os.killpg(process.pid, ending)
        assert process.wait(60) == -ending
        assert eventually(lambda: has_ended(server))
    assert ending == signal.SIGKILL or remains(folder) == []


def test_a_forked_childs_exit_leaves_it_running(folder):
    program = """
        with pd.local() as client:
            if not os.fork():
                print(bool(client.suites()), flush=True)
                sys.exit()
            print(os.wait()[1], bool(client.suites()))
    """
    with python(program) as process:
        assert process.communicate(timeout=60)[0] == "True\n0 True\n"
        assert remains(folder) == []


def test_it_serves_the_handler_of_a_ctrl_c(folder):
    program = """
        with pd.local() as client:
            try:
                os.killpg(0, signal.SIGINT)
                time.sleep(100)
            except KeyboardInterrupt:
                print(all(client.suites() for _ in range(100)))
    """
    with python(program) as process:
        assert process.communicate(timeout=60)[0] == "True\n"
        assert remains(folder) == []


def test_a_failed_start_has_the_servers_message(folder):
    with pytest.raises(pd.UnavailableError, match="status 2: pairingd: .*--workers"):
        pd.local("--workers=many")
    with pytest.raises(ValueError, match="timeout"):
        pd.local(timeout=0)
    with pytest.raises(TypeError, match="flags"):
        pd.local("--workers", 1)
    assert remains(folder) == []


def test_a_program_that_cannot_run_or_never_listens_is_named(folder, monkeypatch, tmp_path):
    put_on_path(monkeypatch, tmp_path, "not a program")
    with pytest.raises(pd.UnavailableError, match=f"{tmp_path}/pairingd .*Exec format error"):
        pd.local()
    put_on_path(monkeypatch, tmp_path, STALLED)
    monkeypatch.setattr(_local, "_START_SECONDS", 0.1)
    with pytest.raises(pd.UnavailableError, match=f"{tmp_path}/pairingd did not start in 0.1 s"):
        pd.local()
    assert remains(folder) == []


def test_without_a_program_it_says_how_to_get_one(folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    with pytest.raises(pd.UnavailableError, match="PATH.*bazelw build //:wheel"):
        pd.local()

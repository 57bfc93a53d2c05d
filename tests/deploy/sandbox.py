"""The server as a container runs it, with bubblewrap in place of an engine."""

import contextlib
import os
import pathlib
import shutil
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tests.deploy.programs import PATIENCE_SECONDS, Daemon, Word, daemon, run
from tests.support.server_process import ROOT

TARBALL = ROOT / "bazel-bin/pairingd.tar.gz"

# The layout of a machine with this one's own programs, but no toolchain.
SYSTEM = [
    *(word for path in ("/usr", "/bin", "/lib", "/lib64") for word in ("--ro-bind", path, path)),
    *("--tmpfs", "/tmp"),
]


def confine(layout: Sequence[Word]) -> list[Word]:
    """Returns the start of a command that sees only the files in `layout`, and cannot write them.

    The command is process 1, has no capabilities, and has a loopback network of its own.
    """
    return [
        *("bwrap", "--unshare-all", "--die-with-parent", "--as-pid-1", "--clearenv"),
        *("--uid", "65532", "--gid", "65532", "--cap-drop", "ALL", "--chdir", "/", *layout),
        *("--dev", "/dev", "--proc", "/proc", "--remount-ro", "/"),
    ]


@dataclass(frozen=True)
class Confined:
    outer: Daemon
    pid: int
    variables: Mapping[str, str]

    def run(self, *command: Word, env: Mapping[str, str] | None = None) -> str:
        """Runs a command with the server's files, network and variables, as `docker exec` would."""
        spaces = ("--user", "--preserve-credentials", "--net", "--mount", "--pid", "--root")
        nsenter = shutil.which("nsenter") or "nsenter"
        variables = [f"{name}={value}" for name, value in {**self.variables, **(env or {})}.items()]
        return run("env", "-i", *variables, nsenter, f"--target={self.pid}", *spaces, *command)

    def stop(self) -> int:
        """Returns the exit status after SIGTERM."""
        os.kill(self.pid, signal.SIGTERM)
        return self.outer.process.wait(PATIENCE_SECONDS)


@contextlib.contextmanager
def serve_confined(layout: Sequence[Word], *command: Word) -> Iterator[Confined]:
    with daemon(*confine(layout), *command) as outer:
        outer.await_log("listening on")
        pid = outer.process.pid
        child = int(pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text())
        words = list(map(str, layout))
        variables = {
            words[i + 1]: words[i + 2] for i, word in enumerate(words) if word == "--setenv"
        }
        yield Confined(outer, child, variables)

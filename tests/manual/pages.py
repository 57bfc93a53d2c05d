"""Finds the shell examples in the manual's pages. docs/building.md has the convention."""

import re
import subprocess
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

# A fenced block, or one that is indented after a blank line.
BLOCK = re.compile(
    r"^ *```(?P<language>\w*)\n(?P<fenced>(?:.*\n)*?) *```\n"
    r"|(?<=\n\n)(?P<indented>    .*\n(?:\n*    .*\n)*)",
    re.MULTILINE,
)
# The block that shows what a fenced one prints.
OUTPUT = re.compile(r"\n```\n((?:.*\n)*?)```\n")
CLIENT_CALL = re.compile(r"\b(?:pairingctl|grpcurl) +[-a-z\\]")
EXAMPLE = re.compile(rf"{CLIENT_CALL.pattern}|bazel-bin/client|\A\$ ")


@dataclass
class Step:
    command: str
    # What the page says that it prints, on both outputs.
    shown: str | None = None


def is_whole(command: str) -> bool:
    """Whether bash would run it without waiting for another line."""
    if command.endswith("\\\n"):
        return False
    # An open here-document draws only a warning.
    return not subprocess.run(["bash", "-n"], input=command.encode(), capture_output=True).stderr


def steps_of_block(block: str) -> list[Step]:
    is_transcript = block.startswith("$ ")
    lines = block.splitlines(keepends=True)
    steps: list[Step] = []
    while lines:
        line = lines.pop(0)
        if is_transcript and not line.startswith("$ "):
            steps[-1].shown = f"{steps[-1].shown}{line}"
        elif line.strip() and not line.startswith("#"):
            command = line.removeprefix("$ ")
            while lines and not is_whole(command):
                command += lines.pop(0)
            steps.append(Step(command, "" if is_transcript else None))
    return steps


def examples(page: str) -> Iterator[list[Step]]:
    """Yields the steps of each shell block that is a transcript or calls a client."""
    outputs = set()
    for match in BLOCK.finditer(page):
        block = textwrap.dedent(match["fenced"] or match["indented"] or "")
        is_shell = match["language"] in (None, "", "sh", "bash", "console")
        if not is_shell or match.start() in outputs or not EXAMPLE.search(block):
            continue
        steps = steps_of_block(block)
        if match["language"] and (output := OUTPUT.match(page, match.end())):
            outputs.add(output.start() + 1)
            steps[-1].shown = output[1]
        yield steps


def client_calls(page: str) -> list[str]:
    """The lines that call a client outside `inline code`, found without parsing any block."""
    lines = (line.strip().removeprefix("$ ") for line in page.splitlines())
    return [line for line in lines if CLIENT_CALL.search(re.sub(r"`[^`]+`", "", line))]

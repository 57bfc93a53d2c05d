"""Reads the Python package's version, since Bazel must name the wheel before it runs anything."""

def _impl(ctx):
    project = ctx.read(Label("//client/python:pyproject.toml"))
    (line,) = [line for line in project.splitlines() if line.startswith("version = ")]
    ctx.file("defs.bzl", "VERSION = %r\n" % line.split('"')[1])
    ctx.file("BUILD.bazel")

version_repository = repository_rule(implementation = _impl)

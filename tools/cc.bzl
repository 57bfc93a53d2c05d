"""The C++ rules of this project: Bazel's own, with the libraries' headers parsed only once."""

load("@rules_cc//cc:defs.bzl", _cc_binary = "cc_binary", _cc_library = "cc_library", _cc_test = "cc_test")
load(":precompiled_header.bzl", "CORE_FLAGS")

# Flags, files and start-up, where only the size of the code matters. The load tool's
# measuring is left out, since its delays count as latency.
_COLD = ("client/cli", "net", "server/main")

def _define(rule, name, copts = [], deps = [], **kwargs):
    package = native.package_name()
    is_test = rule == _cc_test or kwargs.get("testonly") or package.startswith("tests/")
    is_arithmetic = package.startswith(("core", "tests/bench", "tests/constant_time"))
    header = "//tools:test_headers" if is_test else "//tools:headers"
    if package.startswith("core") and rule != _cc_test and not kwargs.get("alwayslink"):
        header = "//tools:core_headers"
    elif package.startswith(("client", "examples", "server", "tests/e2e", "tests/faults", "tests/fuzz", "tests/soak")):
        header = header.replace(":", ":api_")

    # Bazel keeps the header fresh, and clang would object to each target's own flags.
    flags = ["-include-pch", "$(execpath %s)" % header, "-Xclang", "-fno-validate-pch"]

    # Optimising a test takes longer than it saves, unless the test itself does arithmetic.
    if is_test and not is_arithmetic:
        flags.append("-O0")
    elif rule == _cc_test:
        flags.append("-O1")
    elif package.startswith(_COLD) and not is_test and not package.endswith("load/measure"):
        flags.append("-Oz")
    if header == "//tools:core_headers":
        flags += CORE_FLAGS
    rule(name = name, copts = flags + copts, deps = deps + [header], **kwargs)

def cc_binary(name, **kwargs):
    _define(_cc_binary, name, **kwargs)

def cc_library(name, **kwargs):
    _define(_cc_library, name, linkstatic = True, **kwargs)

def cc_test(name, **kwargs):
    _define(_cc_test, name, **kwargs)

"""The libraries' headers, parsed once for the compiler and once for clang-tidy."""

load("@toolchain//:defs.bzl", "PREFIX")

# What the toolchain's own clang knows without being told.
SYSTEM_FLAGS = [
    "--target=x86_64-conda-linux-gnu",
    "--sysroot=%s/x86_64-conda-linux-gnu/sysroot" % PREFIX,
    "--gcc-toolchain=" + PREFIX,
    "-isystem%s/include" % PREFIX,
]

# The core throws nothing, and the means to unwind it would be a tenth of the server.
CORE_FLAGS = ["-fno-exceptions", "-fno-asynchronous-unwind-tables"]

# Native in the pinned Bazel, and the stand-in for rules_cc cannot export it.
_CcInfo = CcInfo  # buildifier: disable=native-cc-info
_cc_common = cc_common  # buildifier: disable=native-cc-common

def _impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".pch")

    # No sanitizer is on, so the libraries' types keep the layouts that they were built with.
    flags = ["-std=c++20", "-O2", "-fPIC", "-DNDEBUG", "-DPROTOBUF_USE_DLLS"]
    flags += ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"]
    flags += ["-include" + header for header in ctx.attr.headers] + ctx.attr.copts

    # clang records its inputs' paths, so they must outlast this action's sandbox.
    source = PREFIX + "/include/absl/base/config.h"
    env = {}
    generated = [file for file in ctx.files.messages if file.extension == "h"]
    if ctx.attr.base:
        flags += ["-include-pch", ctx.file.base.path, "-Xclang", "-fno-validate-pch"]
        flags += ["-include" + file.path for file in generated]
        env["PWD"] = "/proc/self/cwd"
    system_flags = ["@" + file.path for file in ctx.files.system_flags] or SYSTEM_FLAGS
    ctx.actions.run(
        executable = ctx.file.clang,
        arguments = system_flags + flags + ["-c", "-xc++-header", source, "-o", out.path],
        env = env,
        inputs = ctx.files.system_flags + ctx.files.base + generated,
        outputs = [out],
        mnemonic = "Precompile",
    )
    context = _cc_common.create_compilation_context(headers = depset([out] + ctx.files.base + generated))
    return [DefaultInfo(files = depset([out])), _CcInfo(compilation_context = context)]

precompiled_header = rule(
    doc = "System headers, in the form that one version of clang reads with -include-pch.",
    implementation = _impl,
    attrs = {
        "base": attr.label(allow_single_file = True, doc = "A precompiled header to continue with `messages`."),
        "clang": attr.label(allow_single_file = True),
        "copts": attr.string_list(),
        "headers": attr.string_list(),
        "messages": attr.label(doc = "What protoc made of a file."),
        "system_flags": attr.label(allow_single_file = True, doc = "A file to use in place of SYSTEM_FLAGS."),
    },
)

"""Builds the probe under MemorySanitizer, from the same optimised IR as the server's objects."""

load("@toolchain//:defs.bzl", "PREFIX")
load("//tools:cc.bzl", "cc_binary", "cc_test")

_ObjectsInfo = provider(
    doc = "The instrumented objects of a library and its dependencies.",
    fields = {"objects": "A depset of files, each named after its source."},
)

# Native in the pinned Bazel, and the stand-in for rules_cc cannot export it.
_CcInfo = CcInfo  # buildifier: disable=native-cc-info

# Only secrets are to be followed, not the uninitialised stack. The last `-o` wins.
_PIPELINE = """
set -o pipefail
bin=$1 rewrite=$2 out=$3
shift 3
"$@" -S -emit-llvm -MF /dev/null -o - |
  "$bin/python3" "$rewrite" |
  "$bin/opt" -force-attribute=sanitize_memory -msan-poison-stack=0 -msan-poison-undef=0 \
    -passes='forceattrs,msan,function(early-cse,adce)' |
  "$bin/llc" -O0 -relocation-model=pic -filetype=obj -o "$out"
"""

def _instrument_impl(target, ctx):
    objects = []
    for action in target.actions:
        if action.mnemonic != "CppCompile":
            continue
        source = action.argv[action.argv.index("-c") + 1].split("/")[-1]
        out = ctx.actions.declare_file("%s.msan/%s.pic.o" % (ctx.label.name, source.removesuffix(".cc")))
        ctx.actions.run_shell(
            command = _PIPELINE,
            arguments = [PREFIX + "/bin", ctx.file._rewrite.path, out.path] + [a for a in action.argv if a != "-c"],
            inputs = depset([ctx.file._rewrite] + ctx.rule.files.srcs, transitive = [target[_CcInfo].compilation_context.headers]),
            outputs = [out],
            mnemonic = "MsanCompile",
        )
        objects.append(out)
    below = [dep[_ObjectsInfo].objects for dep in getattr(ctx.rule.attr, "deps", [])]
    return [_ObjectsInfo(objects = depset(objects, transitive = below))]

_instrument = aspect(
    implementation = _instrument_impl,
    attr_aspects = ["deps"],
    attrs = {"_rewrite": attr.label(allow_single_file = True, default = ":strict_taint.py")},
)

def _objects_impl(ctx):
    objects = ctx.attr.library[_ObjectsInfo].objects.to_list()
    return DefaultInfo(files = depset([
        file
        for file in objects
        if not file.owner.name.endswith(("_portable", "_avx2", "blst"))
    ]))

_objects = rule(
    doc = "The instrumented objects of `library`, without the suites of other kernels than `avx512`.",
    implementation = _objects_impl,
    attrs = {"library": attr.label(aspects = [_instrument])},
)

def msan_test(name):
    """Checks the `avx512` kernel of the build's suites."""
    _objects(name = name + "_objects", library = ":msan_probe_library", tags = ["manual"])

    # The registry's ordinary objects supply the kernels that are left out.
    cc_binary(
        name = name + "_probe",
        srcs = [name + "_objects"],
        tags = ["manual"],
        deps = [":msan_probe_library"],
    )
    cc_test(
        name = name,
        size = "large",
        data = [name + "_probe", ":uninstrumented_probe"],
        env = {"PROBE": "$(rootpath %s_probe)" % name},
        tags = ["manual"],
        deps = [":msan_cases"],
    )

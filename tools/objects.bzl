"""A test of a library's object files, as they are before the linker merges inline functions."""

# Native in the pinned Bazel, and the stand-in for rules_cc cannot export it.
_CcInfo = CcInfo  # buildifier: disable=native-cc-info

def _objects_test_impl(ctx):
    objects = [
        file
        for linker_input in ctx.attr.library[_CcInfo].linking_context.linker_inputs.to_list()
        for library in linker_input.libraries
        for file in library.pic_objects
    ]
    files = [ctx.file.script, ctx.file._objdump] + objects
    launcher = ctx.actions.declare_file(ctx.label.name)
    command = " ".join([file.short_path for file in files])
    ctx.actions.write(launcher, "#!/bin/sh\nexec bash %s\n" % command, is_executable = True)
    return DefaultInfo(executable = launcher, runfiles = ctx.runfiles(files))

objects_test = rule(
    doc = "Runs `script` with llvm-objdump and the objects of `library` and its dependencies.",
    implementation = _objects_test_impl,
    test = True,
    attrs = {
        "library": attr.label(providers = [_CcInfo]),
        "script": attr.label(allow_single_file = True),
        "_objdump": attr.label(allow_single_file = True, default = "@toolchain//:bin/llvm-objdump"),
    },
)

"""Archives that run without the toolchain."""

load("@toolchain//:defs.bzl", "PREFIX")

def _dist_impl(ctx):
    args = ctx.actions.args()
    args.add_all(["-BEsm", "deploy.dist.pack", "--toolchain", PREFIX, "--output", ctx.outputs.out])
    args.add_all("--programs", ctx.files.programs)
    args.add_all("--data", ctx.files.data)
    args.add("--strip_prefix", ctx.attr.strip_prefix)
    ctx.actions.run(
        executable = PREFIX + "/bin/python3",
        arguments = [args],
        inputs = ctx.files._packer + ctx.files.programs + ctx.files.data,
        outputs = [ctx.outputs.out],
        mnemonic = "Pack",
    )

dist = rule(
    doc = "Packs `programs`, their libraries, the licences of those, and `data`.",
    implementation = _dist_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "out": attr.output(doc = "A .tar.gz or a .whl.", mandatory = True),
        "programs": attr.label_list(),
        "strip_prefix": attr.string(doc = "Taken off the paths of `data` that have it."),
        "_packer": attr.label(default = ":packer"),
    },
)

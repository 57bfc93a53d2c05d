"""A tarball that runs without the toolchain."""

load("@toolchain//:defs.bzl", "PREFIX")

def _dist_impl(ctx):
    args = ctx.actions.args()
    args.add_all(["-BEsm", "deploy.dist.pack", "--toolchain", PREFIX, "--output", ctx.outputs.out])
    args.add_all("--programs", ctx.files.programs)
    args.add_all("--data", ctx.files.data)
    ctx.actions.run(
        executable = PREFIX + "/bin/python3",
        arguments = [args],
        inputs = ctx.files._packer + ctx.files.programs + ctx.files.data,
        outputs = [ctx.outputs.out],
        mnemonic = "Pack",
    )

dist = rule(
    doc = "Packs `programs` in bin/, their libraries in lib/, licences in licenses/, and `data` at its own paths.",
    implementation = _dist_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "out": attr.output(mandatory = True),
        "programs": attr.label_list(),
        "_packer": attr.label(default = ":packer"),
    },
)

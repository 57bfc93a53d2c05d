"""Fuzz targets."""

load("//tools:cc.bzl", "cc_library", "cc_test")

def fuzz_target(name, deps, max_len):
    """Builds NAME.cc, which defines what target.h declares, in two ways.

    NAME_test replays the seeds. NAME_fuzzer is a short, seeded run of libFuzzer, and needs
    --config=asan. Its later arguments override those here.

    Args:
      name: The stem of the source file.
      deps: The source's dependencies.
      max_len: The longest input to try, in bytes.
    """
    cc_library(
        name = name,
        srcs = [name + ".cc"],
        deps = deps + [":target"],
    )
    cc_test(
        name = name + "_test",
        tags = ["no-tsan"],
        deps = [name, ":replay"],
    )
    cc_test(
        name = name + "_fuzzer",
        size = "large",
        args = [
            "-seed=1",
            "-max_total_time=15",
            "-max_len=%d" % max_len,
            "-timeout=120",
            "-print_final_stats=1",
        ],
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["fuzzer", "manual"],
        deps = [name, ":libfuzzer_main"],
    )

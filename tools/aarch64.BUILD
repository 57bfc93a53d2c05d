load("@pairingd//tools:clang.bzl", "clang_toolchain")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":defs.bzl", "ABSL_LINKOPTS", "COMPILE_FLAGS", "INCLUDE_DIRECTORIES", "LINK_FLAGS")

package(default_visibility = ["//visibility:public"])

exports_files([
    "compile_flags",
    "emulate",
])

platform(
    name = "linux",
    constraint_values = [
        "@platforms//cpu:aarch64",
        "@platforms//os:linux",
    ],
)

clang_toolchain(
    name = "cc",
    compile_flags = COMPILE_FLAGS,
    cpu = "aarch64",
    include_directories = INCLUDE_DIRECTORIES,
    link_flags = LINK_FLAGS,
)

cc_library(
    name = "absl",
    linkopts = ABSL_LINKOPTS,
)

cc_library(
    name = "gtest_main",
    srcs = ["gtest_main.cc"],
    copts = ["-O0"],
    linkstatic = True,
)

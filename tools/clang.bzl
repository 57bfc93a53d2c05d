"""The toolchain's clang as Bazel's C++ toolchain, with the same warnings for every processor."""

load("@bazel_tools//tools/cpp:unix_cc_toolchain_config.bzl", "cc_toolchain_config")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load("@toolchain//:defs.bzl", "PREFIX")

def clang_toolchain(name, cpu, include_directories, compile_flags = [], link_flags = []):
    """Defines a toolchain to register.

    Args:
      name: Its name.
      cpu: The target's processor, as @platforms//cpu names it.
      include_directories: Where system headers may be, apart from the toolchain's own.
      compile_flags: What clang needs to compile for that target.
      link_flags: What it needs to link.
    """
    cc_toolchain_config(
        name = "config",
        abi_libc_version = "2.28",
        abi_version = "clang",
        compile_flags = compile_flags + [
            "-Wall",
            "-Wextra",
            "-Werror",
            "-Wno-sign-compare",
            "-Wno-missing-designated-field-initializers",
            "-Wthread-safety",
            "-fstack-protector-strong",
            "-DNDEBUG",
            "-DPROTOBUF_USE_DLLS",
        ],
        compiler = "clang",
        cpu = cpu,
        cxx_builtin_include_directories = include_directories + [
            PREFIX + "/include",
            PREFIX + "/lib",
            "/proc/self/cwd/bazel-out",  # As precompiled_header.bzl records generated headers.
        ],
        cxx_flags = ["-std=c++20"],
        dbg_compile_flags = ["-g"],
        host_system_name = "local",
        link_flags = link_flags + [
            "--driver-mode=g++",
            "-fuse-ld=lld",
            "-Wl,--as-needed",
            "-Wl,-z,relro,-z,now",
            "-pthread",
        ],
        opt_compile_flags = [
            "-O2",
            "-ffunction-sections",
            "-fdata-sections",
        ],
        opt_link_flags = ["-Wl,--gc-sections,--icf=safe"],
        supports_start_end_lib = True,
        target_libc = "glibc",
        target_system_name = cpu + "-conda-linux-gnu",
        tool_paths = {role: PREFIX + "/bin/" + tool for role, tool in {
            "ar": "llvm-ar",
            "cpp": "clang-cpp",
            "gcc": "clang",
            "ld": "ld.lld",
            "llvm-cov": "llvm-cov",
            "nm": "llvm-nm",
            "objcopy": "llvm-objcopy",
            "objdump": "llvm-objdump",
            "strip": "llvm-strip",
        }.items()},
        toolchain_identifier = "conda-clang",
    )

    native.filegroup(name = "none")

    cc_toolchain(
        name = "clang",
        all_files = ":none",
        compiler_files = ":none",
        dwp_files = ":none",
        linker_files = ":none",
        objcopy_files = ":none",
        strip_files = ":none",
        toolchain_config = ":config",
    )

    native.toolchain(
        name = name,
        target_compatible_with = ["@platforms//cpu:" + cpu],
        toolchain = ":clang",
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )

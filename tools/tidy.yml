# clang-tidy is a later version than the compiler, whose own runs every check on system headers too.
# After a change, run tools/lock.py tidy.
name: pairingd-tidy
channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=22.1.0
  - clangdev=22.1.0 # The built-in headers, and those that tidy_scope.cc includes.
  # The toolchain's versions, so that they are downloaded only once.
  - sysroot_linux-64=2.28
  - libstdcxx-devel_linux-64=15.2.0
  - libgcc-devel_linux-64=15.2.0

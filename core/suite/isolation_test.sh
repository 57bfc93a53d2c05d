#!/usr/bin/env bash
# Usage: isolation_test.sh OBJDUMP OBJECT...
#
# Fails if a function uses AVX or BMI without "Avx512" in its mangled name. Another kernel could
# have a function of that name too, and the linker might give both this copy.
set -euo pipefail
"$1" --disassemble --no-show-raw-insn --no-leading-addr "${@:2}" | awk '
  /^<.*>:$/ { name = $0 }
  $1 ~ /^(v|k|mulx|s[ah][lr]x|rorx|bzhi|pdep|pext[lq]|pclmul|gf2p8)/ {
    if (name ~ /Avx512/) {
      kernel++
    } else if (!reported[name]++) {
      print name, "uses", $1
      leaks++
    }
  }
  END {
    print kernel + 0, "such instructions in the kernels, and", leaks + 0, "functions outside"
    exit kernel == 0 || leaks > 0
  }'

#!/usr/bin/env bash
# Usage: isolation_test.sh OBJDUMP OBJECT...
#
# Fails if a function uses instructions that its mangled name does not announce. "Avx2" allows AVX2,
# the POPCNT and CRC32 that come with it, and the 128-bit PCLMULQDQ; "Avx512" also allows AVX-512,
# BMI2, GFNI and VPCLMULQDQ. Another kernel could have a function of an unmarked name too, and the
# linker might give both this copy.
set -euo pipefail
"$1" --disassemble --no-leading-addr "${@:2}" | awk -F '\t' -v files="$*" '
  /^<.*>:$/ { name = $0 }
  $2 ~ /^(v|k|mulx|s[ah][lr]x|rorx|bzhi|pdep|pext[lq]|pclmul|gf2p8|popcnt|crc32)/ {
    # Byte 62 starts an EVEX encoding, which needs AVX-512 at any width.
    beyond_avx2 = $1 ~ /^ *62 / || $2 !~ /^(v|popcnt|crc32)/ || $2 ~ /^vgf2p8/ || ($2 ~ /^vpclmul/ && $3 ~ /ymm/)
    if (name ~ /Avx512/) {
      avx512 += beyond_avx2
    } else if (name ~ /Avx2/ && !beyond_avx2) {
      avx2++
    } else if (!reported[name]++) {
      print name, "uses", $2
      leaks++
    }
  }
  END {
    printf "%d such instructions in avx2, %d in avx512, and %d functions outside\n", avx2, avx512, leaks
    exit (avx2 == 0 && files ~ /_avx2[.]/) || avx512 == 0 || leaks > 0
  }'

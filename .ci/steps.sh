# shellcheck shell=bash
# The steps that .ci/run and .ci/full choose from. The step NAME is the function step_NAME, with
# `_` for `-`. It installs what it needs, and returns non-zero if it fails. Slow steps check
# only the suites in the array `suites`, or for MemorySanitizer in `msan_suites`.

# shellcheck source=.ci/runner.sh
source .ci/runner.sh
: "${suites:?}" "${fuzz_seconds:?}" "${msan_suites[@]-}"

# only SUITE...: prints the flag that narrows a build to those suites.
only() {
  local IFS=,
  echo "--suites=$*"
}

# The steps under AddressSanitizer share one build. The stored keys need these suites too.
asan=(--config=asan "$(only "${suites[@]}" ss3-97 sakke-1024)")

step_tests() { bazel_test //...; }

step_every_kernel() { bazel_test --test_env=EVERY_KERNEL=1 //tests/e2e/... //tests/faults/...; }

# The benchmarks and the soak test too, which are not tests.
step_build() { bazel_build //...; }

step_full_cache() { bazel_test //server/tests:full_cache_test; }

# The real server under AddressSanitizer and UndefinedBehaviorSanitizer.
step_asan() { bazel_test "${asan[@]}" //tests/e2e:vectors_test; }

# The same for its life cycle, its limits, its parts and bad operands.
step_asan_server() {
  bazel_test "${asan[@]}" //server/... //tests/e2e:public_operands_test //tests/faults:faults_test \
    //tests/fuzz:blst_test
}

step_fuzz() {
  local fuzzers
  mapfile -t fuzzers < <(./bazelw query --noshow_progress 'attr(tags, fuzzer, tests(//...))')
  bazel_test "${asan[@]}" --test_arg=-max_total_time="$fuzz_seconds" "${fuzzers[@]}"
}

step_emulated_cpu() {
  need qemu-x86_64 qemu-user && bazel_test //tests/faults:emulated_cpu_test
}

# The core's tests on AArch64. The server and the clients are compiled, and not linked.
step_arm() {
  # Bazel skips what needs x86, unless it is named.
  local tests=("${suites[@]//-/_}") programs
  tests=("${tests[@]/%/_test}")
  need qemu-aarch64 qemu-user && need /usr/src/googletest googletest &&
    bazel_test --config=arm //core/... "${tests[@]/#///core/suite/parameters:}" || return
  mapfile -t programs < <(./bazelw query --noshow_progress \
    'kind("cc_(binary|library)", //client/... + //examples/... + //net/... + //server/...)')
  bazel_build --config=arm --output_groups=compilation_outputs "${programs[@]}"
}

# Only the kernels name a processor or its instructions. Elsewhere, an asm statement is empty.
step_portability() {
  local x86='__(x86_64|amd64|i386|SSE|AVX|BMI|ADX)|intrin\.h|cpuid|__builtin_(cpu|ia32)_'
  x86+='|\b_mm[0-9]*_|\b__m(64|128|256|512)|\btarget(_clones)?\("|"-m(arch|avx|sse|bmi|adx|fma)'
  x86+='|\b(asm|__asm|__asm__)\b[a-z_ ]*\(($|[^"]|"[^"])'
  git grep --untracked -nE "$x86" -- client core examples net proto server ':!core/kernel'
  (($? == 1))
}

step_tsan() { bazel_test --config=tsan //server/engine/scheduler/... //server/engine/cache/...; }

# The comparison's targets are manual. One short round of each row checks its results, not its speed.
step_compare() {
  tests/bench/compare --rounds=1 --seconds=0 &&
    "$bin/python3" -B tests/bench/comparison/compare_test.py &&
    bazel_build --config=tidy //tests/bench/comparison:measure \
      //tests/bench/peers:{peer,blst,flint,gmp,mcl,ntl,pari}
}

# One round checks that both sides give the same bytes, and not their speed.
step_compare_python() { tests/bench/fame --rounds=1; }

step_valgrind() { bazel_test "$(only "${suites[@]}")" //tests/constant_time:valgrind_test; }

# Without IFMA every case would be skipped, so .ci/run does not build them.
step_msan() {
  if ((${#msan_suites[@]} == 0)); then
    echo "SKIPPED: this processor cannot run the avx512 kernel"
    return
  fi
  bazel_test "$(only "${msan_suites[@]}")" //tests/constant_time:msan_all_test
}

# The committed stubs are current, the wheel passes its tests, and pip installs from a git URL.
step_python() {
  mkdir "$scratch/stubs" && client/python/generate.sh "$scratch/stubs" &&
    diff -r -x '__*' {"$scratch/stubs",client/python/src}/pairingd/v1 &&
    run_pytest python client/python/tests &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-deps \
      --target "$scratch/from-git" "git+file://$PWD#subdirectory=client/python" &&
    [[ -e $scratch/from-git/pairingd/py.typed ]] &&
    PYTHONPATH=$scratch/from-git run_pytest python-from-git client/python/tests -k manual
}

step_manual() { bazel_build //client:example && run_pytest manual tests/manual; }

# use_go: puts Go on the PATH, with its caches beside it.
use_go() {
  local prefix
  prefix=$(tools/toolchain.sh go) || return
  export PATH=$prefix/bin:$bin:$PATH GOROOT=$prefix/go GOTOOLCHAIN=local CGO_ENABLED=0 \
    GOCACHE=$prefix/cache/go GOMODCACHE=$prefix/cache/modules GOFLAGS=-modcacherw
  # Only blst turns cgo on. Its speed lies in its assembly, so its C need not be optimised.
  export CC=$bin/clang CGO_CFLAGS='-O0 -D__BLST_PORTABLE__'
}

# The Go client's committed stubs are current, and its tests pass.
step_go() {
  local report=$scratch/go.json public status=0
  use_go && mkdir "$scratch/go" && client/go/generate.sh "$scratch/go" &&
    diff -r {"$scratch/go",client/go}/pb && go -C client/go mod tidy -diff &&
    bazel_build //server:pairingd //client:pairingctl || return
  public=$(realpath -eq "${PAIRINGD_PUBLIC_VECTORS:-../shared/vectors/public}")
  PAIRINGD_PUBLIC_VECTORS=$public go -C client/go test -count=1 -vet=off -json ./... >"$report" ||
    status=$?
  "$bin/python3" .ci/count_tests.py go "$scratch/tally.json" "$report" || status=$?
  return "$status"
}

arkworks_tests=tests/interop/points_test.py::test_arkworks

step_interop() {
  use_go && bazel_build //tests/interop:open_age &&
    run_pytest interop tests/interop --deselect "$arkworks_tests"
}

# Installing Rust and building arkworks are slow, so this step lints that program too.
step_arkworks() {
  local prefix
  prefix=$(tools/toolchain.sh rust) || return
  export PATH=$prefix/bin:$PATH CARGO_HOME=$prefix/cache/cargo CARGO_TARGET_DIR=$prefix/cache/target \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=x86_64-conda-linux-gnu-gcc
  (cd tests/interop/arkworks && cargo fmt --check && cargo clippy --quiet --locked -- -D warnings) &&
    run_pytest arkworks "$arkworks_tests"
}

step_go_vet() {
  use_go && diff /dev/null <(on_files '*.go' -- gofmt -d) && go -C client/go vet ./... &&
    CGO_ENABLED=1 go -C client/go/internal/dev vet ./... &&
    cd tests/interop/gnark && go vet ./... && cd ../gmsm && go vet . &&
    cd ../age && go vet .
}

step_deploy() {
  local PATH=$PATH:/usr/sbin
  need bwrap bubblewrap && need haproxy haproxy && need prometheus prometheus &&
    run_pytest deploy tests/deploy/{cut_answers,monitoring,replicas}_test.py
}

# The tarball with its systemd unit, and the wheel.
step_archives() {
  need bwrap bubblewrap && need /usr/bin/python3 python3 && need strace strace &&
    need systemd-analyze systemd && bazel_build //:dist //:wheel &&
    run_pytest archives tests/deploy/{dist,systemd,wheel}_test.py
}

step_outside() { need cmake cmake && need ninja ninja-build && run_pytest outside tests/outside; }

step_manifests() {
  local PATH=$PATH:/usr/sbin prefix
  need bwrap bubblewrap && need haproxy haproxy && prefix=$(tools/toolchain.sh deploy) &&
    PATH=$prefix/bin:$PATH run_pytest manifests tests/deploy/{compose,kubernetes}_test.py
}

# The build in the container takes what this one leaves in the disk cache.
step_image() {
  local PATH=$PATH:/usr/sbin
  need bwrap bubblewrap && need buildah buildah && need debootstrap debootstrap &&
    bazel_build //:dist && run_pytest image tests/deploy/image_test.py
}

# Fails if no step has run some test target, since a manual one is easily forgotten.
step_omissions() {
  local labels label status=0
  labels=$(./bazelw query --noshow_progress 'tests(//...)') || return
  for label in $labels; do
    has_run "$label" && continue
    echo "NOT RUN: $label"
    status=1
  done
  return "$status"
}

step_clang_format() { on_files '*.cc' '*.h' -- "$bin/clang-format" --dry-run --Werror; }

# It finds nothing in the code, and in tests/lint exactly the faults that comments announce.
step_clang_tidy() {
  bazel_build --config=tidy //... //tests/faults:emulated_cpu_test &&
    "$(tools/toolchain.sh tidy)/bin/clang-tidy" --quiet tools/tidy_scope.cc -- -DNDEBUG || return
  diff <(awk '/\/\/ Next: / { print FILENAME ":" FNR + 1, $NF }' tests/lint/planted.* | sort) \
    <(bazel_build --config=tidy //tests/lint:planted 2>&1 |
      sed -nE 's|.*(tests/lint/[a-z.]+:[0-9]+):[0-9]+: error: .*\[([a-z-]+).*|\1 \2|p' | sort -u)
}

step_buildifier() {
  on_files '*.bazel' '*.bzl' '*.BUILD' -- "$bin/buildifier" -mode=check -lint=warn
}

step_buf() { "$bin/buf" lint; }

step_shellcheck() { on_files '*.sh' bazelw .ci/run .ci/full tests/bench/{compare,fame} -- "$bin/shellcheck" -x; }

step_ruff() {
  on_files '*.py' -- "$bin/ruff" check && on_files '*.py' -- "$bin/ruff" format --check
}

step_mypy() {
  python_tools &&
    on_files '*.py' ':!*_test.py' ':!*/conftest.py' ':!*_pb2*' -- \
      "$bin/mypy" --python-executable "$venv/bin/python"
}

# shellcheck disable=SC2034
linters=(clang-format clang-tidy buildifier buf portability shellcheck ruff mypy go-vet)

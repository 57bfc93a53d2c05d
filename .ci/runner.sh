# shellcheck shell=bash
# Runs steps and keeps their score, and holds the functions that steps are made of.

bin=$(tools/toolchain.sh)/bin || exit
scratch=$(mktemp -d) || exit
trap './bazelw shutdown >/dev/null 2>&1; rm -rf "$scratch"' EXIT

# on_files PATTERN... -- COMMAND...: runs COMMAND on the project's files that match.
on_files() {
  local patterns=()
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  shift
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" | xargs -0 "$@"
}

# have PROGRAM|PATH
have() { [[ $1 == /* && -e $1 ]] || command -v "$1" >/dev/null; }

# need PROGRAM|PATH PACKAGE: installs the Debian package, unless that part of it is there already.
need() {
  have "$1" && return
  local as_root=()
  ((EUID == 0)) || as_root=(sudo --non-interactive)
  if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "$2" >/dev/null
  fi
  have "$1" && return
  echo "This step needs $1. Install Debian's $2, or run as root or with sudo." >&2
  return 1
}

bazel_flags=(--keep_going --noshow_progress --color=no --curses=no)

bazel_build() { ./bazelw build "${bazel_flags[@]}" "$@"; }

# bazel_test ARGUMENT...: runs tests, and adds their cases to the count.
bazel_test() {
  local flags=(--build_event_json_file="$scratch/events.json") public status=0
  if public=$(realpath -eq "${PAIRINGD_PUBLIC_VECTORS:-../shared/vectors/public}"); then
    # The sandbox has a /tmp of its own, which would hide a folder there.
    flags+=(--test_env=PAIRINGD_PUBLIC_VECTORS="$public" --sandbox_add_mount_pair="$public")
  fi
  rm -f "$scratch/events.json"
  ./bazelw test "${bazel_flags[@]}" "${flags[@]}" "$@" || status=$?
  # The next build may remove the tests' reports.
  "$bin/python3" .ci/count_tests.py add "$scratch/tally.json" "$scratch/events.json" || status=$?
  return "$status"
}

# python_tools: makes the environment $venv, outside the checkout, with the test tools and a wheel
# of the Python client.
venv=$scratch/venv
python_tools() {
  [[ -e $venv/complete ]] && return
  local pip=("$venv/bin/python" -m pip --quiet --disable-pip-version-check)
  # A copy, since the build writes beside its sources.
  cp -r client/python "$scratch/python" && "$bin/python3" -m venv "$venv" &&
    "${pip[@]}" wheel --no-deps --wheel-dir "$scratch/wheel" "$scratch/python" &&
    "${pip[@]}" install --requirement .ci/requirements.txt "$scratch"/wheel/*.whl &&
    touch "$venv/complete"
}

# run_pytest NAME ARGUMENT...: builds the server and pairingctl, runs tests with the toolchain on
# the PATH, and adds their cases to the count.
run_pytest() {
  local report=$scratch/$1.xml status=0
  shift
  python_tools && bazel_build //server:pairingd //client:pairingctl || return
  PATH=$PATH:$bin "$venv/bin/python" -B -m pytest --quiet --junit-xml="$report" "$@" || status=$?
  "$bin/python3" .ci/count_tests.py junit "$scratch/tally.json" "$report" || status=$?
  return "$status"
}

# has_run LABEL: whether bazel_test has run that target.
has_run() { grep -qsF "\"$1\":" "$scratch/tally.json"; }

# run_steps STEP... -- [CHOICE...]: runs the chosen steps, or else all, and goes on after a failure.
# Ends with each step's time, every skipped test, and the count of tests.
run_steps() {
  local steps=() summary=() name start outcome status=0
  while [[ $1 != -- ]]; do
    steps+=("$1")
    shift
  done
  shift
  for name; do
    [[ " ${steps[*]} " == *" $name "* ]] && continue
    echo "Usage: $0 [STEP...]. The steps are: ${steps[*]}" >&2
    return 2
  done
  (($# == 0)) || steps=("$@")

  for name in "${steps[@]}"; do
    echo "== $name"
    start=$SECONDS outcome=ok
    ("step_${name//-/_}") || outcome=FAILED status=1
    summary+=("$(printf '%-20s %-6s %5d s' "$name" "$outcome" $((SECONDS - start)))")
    echo "== ${summary[-1]}"
  done
  printf '%s\n' "" "${summary[@]}"
  printf '%-27s %5d s\n' "in all" "$SECONDS"
  "$bin/python3" .ci/count_tests.py report "$scratch/tally.json" || status=1
  return "$status"
}

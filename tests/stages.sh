# shellcheck shell=bash
# The stages of `./dev test`, which sources this. Each is a function stage_NAME that builds what it
# needs, so it can also run alone.

# Those that mostly wait, on a browser or a server's clock, come first: clang-tidy runs beside them.
STAGES=(browser server cluster web release sanitize threads fuzz platforms lint)

tidy_job=
TIDY_LOG=build/clang-tidy.log

c_files() {
    git ls-files --cached --others --exclude-standard -z -- '*.c' '*.h' '*.cpp'
}

# Checks the files that are named on standard input, with a null after each.
tidy() {
    xargs -0 -r -n 4 -P "$(nproc)" nice -n 19 clang-tidy --quiet -p build \
        --extra-arg=-Wno-ignored-optimization-argument 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

# At the lowest priority, so that it uses only the time that the other stages leave idle.
start_tidy() {
    set -m # gives it a process group, so that all of it can be stopped
    (c_files | grep -zv '\.h$' | tidy) </dev/null >"$TIDY_LOG" &
    tidy_job=$!
    set +m
    trap '[[ -z $tidy_job ]] || kill -- "-$tidy_job" 2>/dev/null' EXIT
}

finish_tidy() {
    local status=0
    wait "$tidy_job" || status=$?
    tidy_job=
    cat "$TIDY_LOG"
    return "$status"
}

# run_ctest PRESET [OPTION...]
run_ctest() {
    ctest --preset "$1" --parallel "$(nproc)" "${@:2}"
}

stage_browser() {
    npm run -s test:browser
}

stage_server() {
    npm run -s test:server -- costs # which measure memory, and so skip themselves under a sanitizer
    compile sanitize fray-cli
    FRAY_BIN=build/sanitize/bin/fray npm run -s test:server
    compile threads fray-cli
    FRAY_BIN=build/threads/bin/fray npm run -s test:server -- together sessions reload
}

stage_cluster() {
    compile sanitize fray-cli
    FRAY_BIN=build/sanitize/bin/fray npm run -s test:cluster
}

stage_web() {
    npm run -s test:web
    npm run -s test:pin
}

stage_release() {
    run_ctest release
}

stage_sanitize() {
    compile sanitize
    run_ctest sanitize
}

stage_threads() {
    compile threads
    run_ctest threads
}

stage_fuzz() {
    compile fuzz
    run_ctest fuzz
}

stage_platforms() {
    install_dotnet
    cross_compile
    tests/platforms/run windows
    tests/platforms/run arm64
    packaging/build-csharp -warnaserror >/dev/null
    tests/csharp/packages
}

stage_lint() {
    [[ -n $tidy_job ]] || start_tidy
    c_files | xargs -0 clang-format --dry-run --Werror
    git grep --untracked -lz '^#!/usr/bin/env bash' | xargs -0 shellcheck --external-sources
    npm run -s lint
    tests/csharp/run --lint
    finish_tidy
}

# run_stages STAGE...
run_stages() {
    local stage start=$SECONDS times
    # The benchmarks are built too, to check that they compile and so that clang-tidy can read them.
    configure release -DFRAY_BUILD_BENCH=ON
    build
    times="build $((SECONDS - start)) s"
    [[ " $* " != *' lint '* ]] || start_tidy
    for stage; do
        say "Stage: $stage"
        start=$SECONDS
        "stage_$stage"
        times+=", $stage $((SECONDS - start)) s"
    done
    say "Passed: $times"
}

# The optimised tests but for the slow ones, and the C linters on files changed since the last commit.
run_quick() {
    # Configuring again would undo the options of `play` or of a full run, and so rebuild everything.
    [[ -e build/build.ninja ]] || configure release
    build
    run_ctest release --label-exclude slow
    npm run -s test:web
    changed_c_files | xargs -0 -r clang-format --dry-run --Werror
    changed_c_files | sed -z '/\.h$/d; /^bench\//d' | tidy
    say "Passed the quick tests in $SECONDS s"
}

changed_c_files() {
    git diff --name-only --diff-filter=d -z HEAD -- '*.c' '*.h' '*.cpp'
    git ls-files --others --exclude-standard -z -- '*.c' '*.h' '*.cpp'
}

# shellcheck shell=bash
# What the tests of installing share. Each runs in a folder of its own, outside the checkout.
set -euo pipefail
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(realpath "$(mktemp -d)")
server=
trap '[[ -z $server ]] || { kill "$server"; wait "$server"; }; rm -rf "$work"' EXIT
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -o errtrace
cd "$work"
unset FRAY_SHARE

# expect PATTERN COMMAND...: it succeeds, and a line of its output matches.
expect() {
    local output
    output=$("${@:2}") || {
        printf '%s\nThe above is from "%s", which failed.\n' "$output" "${*:2}" >&2
        return 1
    }
    grep -qE -- "$1" <<<"$output" || {
        printf '%s\nNo line of the above, from "%s", matches: %s\n' "$output" "${*:2}" "$1" >&2
        return 1
    }
}

# Prints the URL of a new repository that holds the checkout as it is, less what git ignores.
publish() {
    local git=(git --git-dir="$work/fray.git" --work-tree="$checkout")
    git init --quiet --bare --initial-branch=main "$work/fray.git"
    "${git[@]}" add --all
    "${git[@]}" -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false \
        commit --quiet --no-verify --message=Test
    echo "file://$work/fray.git"
}

# get PORT PATH
get() {
    exec 3<>"/dev/tcp/127.0.0.1/$1"
    printf 'GET %s HTTP/1.0\r\nHost: localhost\r\n\r\n' "$2" >&3
    tr -d '\0' <&3
}

# start_server COMMAND...: runs it until the script ends, and sets `port`.
start_server() {
    : >serve.out
    "$@" --port 0 --telnet-port 0 >>serve.out &
    server=$!
    until port=$(grep -oP '^Play at http://127.0.0.1:\K\d+' serve.out); do
        kill -0 "$server"
        sleep 0.05
    done
}

# expect_to_serve COMMAND...: it serves the demo and the whole page, and stops cleanly.
expect_to_serve() {
    local file
    start_server "$@"
    expect '^fray_creatures\{zone="town"\}' get "$port" /metrics
    for file in '' main.js fray.wasm icons/0.json credits.txt; do
        expect '^HTTP/1.[01] 200' get "$port" "/$file"
    done
    kill "$server"
    wait "$server"
    server=
}

# expect_examples_to_run FOLDER_OF_PROGRAMS FOLDER_OF_SOURCES
expect_examples_to_run() {
    expect 'the wild wolf: death' "$1/example-fight"
    expect 'stands at 8.5, 1.5 with 3 coins' "$1/example-host" "$2/toll"
}

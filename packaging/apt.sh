# shellcheck shell=bash
# Installs missing packages, on any system with apt. `dev` sources this.
#
# A package is written NAME[|FALLBACK...][:PROGRAM]. The first name that apt offers is installed,
# unless one of them is there already or PROGRAM is on the PATH.

# Packages that this system's apt turned out not to offer, so that it is not asked on every run.
UNAVAILABLE=build/unavailable-packages.txt

say() {
    printf '==> %s\n' "$*" >&2
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        say "There is no sudo here. Run this as root, and then try again: $*"
        exit 1
    fi
}

names_of() {
    tr '|' ' ' <<<"${1%:*}"
}

is_installed() {
    local name
    [[ $1 == *:* ]] && command -v "${1#*:}" >/dev/null && return
    for name in $(names_of "$1"); do
        # One line for each architecture.
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null) =~ \
            (^|$'\n')installed ]] && return
    done
    return 1
}

# Prints the first of a package's names that apt can install.
installable_name() {
    local name
    for name in $(names_of "$1"); do
        if [[ $(LC_ALL=C apt-cache policy "$name") == *'Candidate: '[0-9]* ]]; then
            echo "$name"
            return
        fi
    done
    return 1
}

install_packages() {
    local package name missing=() names=() is_current=true
    if ! command -v apt-get >/dev/null; then
        say "There is no apt here, so nothing is installed for you. Fray needs what Debian calls:"
        printf '%s\n' "${*%%[:|]*}" | fold -sw 96 | sed 's/^/    /' >&2
        return
    fi
    for package; do
        is_installed "$package" || grep -qsxF "$package" "$UNAVAILABLE" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    # One unreachable third-party source fails the update, but need not stop the install.
    as_root apt-get update -qq --error-on=any >&2 || is_current=false
    for package in "${missing[@]}"; do
        if name=$(installable_name "$package"); then
            names+=("$name")
            continue
        fi
        say "apt has no ${package%%[:|]*} here. Going on without it."
        if $is_current; then
            mkdir -p "$(dirname "$UNAVAILABLE")"
            echo "$package" >>"$UNAVAILABLE"
        fi
    done
    ((${#names[@]} > 0)) || return 0
    say "Installing: ${names[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${names[@]}" >&2
}

# unpack_foreign_packages ARCHITECTURE FOLDER NAME...
# apt gets its own lists for this, so it needs no root and adds no architecture to the system.
unpack_foreign_packages() {
    local state deb status=0
    state=$(mktemp -d)
    local apt=(apt-get -qq -o APT::Architecture="$1" -o APT::Architectures="$1"
        -o Dir::State::Lists="$state" -o Dir::Cache="$state" -o Dir::State::status=/dev/null
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none)
    mkdir -p "$2" "$state/partial"
    if (cd "$state" && "${apt[@]}" update && "${apt[@]}" download "${@:3}") >&2; then
        for deb in "$state"/*.deb; do
            dpkg-deb --extract "$deb" "$2"
        done
    else
        status=1
    fi
    rm -rf "$state"
    return "$status"
}

# shellcheck shell=bash
# Finds a .NET 8 SDK, and keeps it off the network. Later SDKs do not come with the netstandard2.1
# reference assemblies, and would have to download them.

DOTNET_PREFIX=$(realpath -m "$(dirname "${BASH_SOURCE[0]}")/../build/dotnet")
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false

# Puts `dotnet` on the PATH. False if there is no such SDK.
find_dotnet() {
    if [[ -x $DOTNET_PREFIX/lib/dotnet/dotnet ]]; then
        export DOTNET_ROOT=$DOTNET_PREFIX/lib/dotnet
        PATH=$DOTNET_ROOT:$PATH
    fi
    [[ $(dotnet --version 2>/dev/null) == 8.* ]]
}

# Ubuntu has it in apt. Debian does not, so there it comes from conda-forge, if micromamba is at hand.
install_dotnet() {
    find_dotnet || install_packages dotnet-sdk-8.0
    if ! find_dotnet && command -v micromamba >/dev/null; then
        say "Installing .NET into $DOTNET_PREFIX"
        micromamba create --yes --quiet --prefix "$DOTNET_PREFIX" --channel conda-forge \
            dotnet-sdk=8 >&2 || say "That failed. Going on without .NET."
    fi
}

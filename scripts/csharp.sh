# shellcheck shell=bash
# Part of ./dev: builds, lints and tests the C# package. See docs/reference/csharp.md.

command_csharp() {
    local out=$PWD/build/csharp project
    if ! command -v dotnet >/dev/null; then
        install_from_conda dotnet build/dotnet dotnet-sdk=8
        export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet
        PATH=$DOTNET_ROOT:$PATH
    fi
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    # Nothing is left running, nothing is written beside the sources, and no package is needed.
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false UseArtifactsOutput=true ArtifactsPath=$out RestoreSources=$out
    need_packages build
    configure release -DLOCKSTEP_BUILD_TESTS=OFF
    compile release --target replaycli lockstep_c
    mkdir -p "$out"
    dotnet build tests/csharp --configuration Release -warnaserror --verbosity quiet >&2
    for project in bindings/csharp samples/csharp tests/csharp; do
        dotnet format whitespace "$project" --folder --verify-no-changes >&2
    done
    dotnet pack bindings/csharp --no-build --verbosity quiet >&2
    bash tests/machines/csharp.sh "$PWD/build/bin" "$out/bin/Tests/release"
    ls "$out"/package/release/*.nupkg
}

# shellcheck shell=bash disable=SC2154  # jobs and sources_dir are set by ./dev
# Part of ./dev: builds for Windows with MinGW, and runs that under Wine. See docs/reference/platforms.md.

# Starts a Wine of the project's own, which ends with ./dev. It has no .NET and no browser.
start_wine() {
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    mkdir -p "$WINEPREFIX"
    # Left to itself, the server would start and end with each program, which takes seconds.
    wineserver --persistent >/dev/null 2>&1 || true
    trap 'wineserver --kill || true' EXIT
    wine wineboot --init >/dev/null 2>&1 </dev/null
}

# try_across_systems FOLDER: the Windows programs in it beside this machine's own.
try_across_systems() {
    configure release -DLOCKSTEP_BUILD_TESTS=OFF
    compile release --target replaycli desyncs-sim-alt
    bash tests/machines/windows.sh "$PWD/build/bin" "$PWD/$1"
}

# The programs with the one DLL that they need, the manual, and the licences of all that is in them.
make_windows_zip() {
    local folder=build-windows/zip/lockstep package
    rm -rf build-windows/zip build-windows/lockstep-windows.zip
    mkdir -p "$folder"/{bin,lib,licenses,tests}
    cp build-windows/bin/lockstep.dll "$folder/bin"
    cp build-windows/bindings/c/liblockstep.dll.a "$folder/lib"
    cp -r bindings/c/include "$folder"
    cp build-windows/bin/{replaycli,minimal-sim,outpost-sim,desyncs-sim,desyncs-sim-alt}.exe build-windows/bin/OpenAL32.dll "$folder/bin"
    x86_64-w64-mingw32-strip "$folder"/bin/*
    git ls-files -z README.md CHANGELOG.md LICENSE bindings/csharp docs samples 'tests/replays/*.replay' tests/serve/counter.py |
        xargs -0 cp --parents -t "$folder"
    for package in $(sources_of headless) $(sources_of sound) $(sources_of windows) $(sources_of extras) lua5.4; do
        cp "$sources_dir/${package%/*}/debian/copyright" "$folder/licenses/${package%/*}.txt"
    done
    cp /usr/share/doc/mingw-w64-common/copyright "$folder/licenses/mingw-w64.txt"
    cp /usr/share/common-licenses/{LGPL-2,Apache-2.0} "$folder/licenses"
    (cd build-windows/zip && zip -qr ../lockstep-windows.zip lockstep && rm -r lockstep && unzip -q ../lockstep-windows.zip)
}

command_windows() {
    local variable
    need_packages build matrix matrix-windows windows
    start_wine
    if [[ ${1:-} == headless ]]; then
        build_sources windows build-windows-headless headless
        build_against_sources windows-headless --target replaycli desyncs-sim lockstep_c
        try_across_systems build-windows-headless/bin
        return
    fi
    build_sources windows build-windows headless extras tests sound windows
    mkdir -p build-windows/bin
    cp build-windows/prefix/bin/OpenAL32.dll build-windows/bin
    build_against_sources windows
    # The tests know programs by paths with no drive, so their temporary folders must be on the same one.
    for variable in TEMP TMP; do wine reg add 'HKCU\Environment' /f /v "$variable" /d "Z:${TMPDIR:-/tmp}" >/dev/null; done
    # Those that expect their own program to die must not wait for Wine's debugger.
    WINEDLLOVERRIDES=winedbg.exe=\;$WINEDLLOVERRIDES ctest --parallel "$jobs" --preset windows "$@"
    make_windows_zip
    try_across_systems build-windows/zip/lockstep/bin
    ls build-windows/lockstep-windows.zip
}

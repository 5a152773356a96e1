# shellcheck shell=bash
# Part of ./dev: the system packages that each command needs, and their installation.

packages_of() {
    case $1 in
        build)
            echo g++ cmake ninja-build pkg-config binutils libglm-dev libbox2d-dev libboost-program-options-dev \
                libboost-serialization-dev libboost-filesystem-dev libutfcpp-dev libxxhash-dev libzstd-dev libspdlog-dev libfmt-dev nlohmann-json3-dev \
                liblua5.4-dev libtomlplusplus-dev libimgui-dev libstb-dev libsfml-dev libgl-dev libx11-dev \
                libenet-dev libsodium-dev libtbb-dev
            ;;
        test)
            echo libgtest-dev libgmock-dev librapidcheck-dev ffmpeg xvfb xdotool xauth libgl1-mesa-dri git parallel python3 \
                locales-all
            ;;
        sanitize) echo clang-19 libclang-rt-19-dev llvm-19 ;;
        bare) echo debootstrap git ;;
        bench) echo libbenchmark-dev libfixmath-dev ;;
        docs) echo doxygen ;;
        format) echo git clang-format-19 ;;
        lint) echo clang-19 clang-tidy-19 jq shellcheck ;;
        package) echo dpkg-dev file git jq ;;
        matrix) echo jq ;;
        lua-source) echo dpkg-dev ;;
        matrix-clang) echo clang-19 libc++-19-dev libc++abi-19-dev ;;
        matrix-arm64) echo g++-aarch64-linux-gnu qemu-user ;;
        matrix-s390x) echo g++-s390x-linux-gnu qemu-user ;;
        matrix-x86-32) echo g++-i686-linux-gnu qemu-user ;;
        matrix-windows) echo g++-mingw-w64-x86-64-posix wine wine64 ;;
        matrix-wasm) echo emscripten nodejs ;;
    esac
}

# Prints the name of each installed package, and the names that it stands in for (pkgconf for pkg-config).
installed_packages() {
    dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n'
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    local by_hand="as root, run: apt-get update && apt-get install $*"
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null || die "packages are missing and there is no sudo; $by_hand"
        # Without a terminal, a password prompt would wait for ever.
        if [[ -t 0 ]]; then apt=(sudo "${apt[@]}"); else apt=(sudo --non-interactive "${apt[@]}"); fi
    fi
    say "installing $*"
    "${apt[@]}" update >&2 </dev/null || say "could not refresh the package lists; trying with those at hand"
    "${apt[@]}" install --yes --no-install-recommends "$@" >&2 </dev/null || die "could not install; $by_hand"
}

# need_packages GROUP...
need_packages() {
    local group package installed wanted=() missing=()
    for group in "$@"; do
        for package in $(packages_of "$group"); do wanted+=("$package"); done
    done
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "not Debian or Ubuntu; trying anyway. You need the equivalents of: ${wanted[*]}"
        return
    fi
    installed=$(installed_packages)
    for package in "${wanted[@]}"; do
        grep -qxF -- "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Writes the machine's own apt sources into the folder $1, each turned from binary packages to source packages.
write_source_lists() {
    local list='' parts='' file
    eval "$(apt-config shell list Dir::Etc::sourcelist/f parts Dir::Etc::sourceparts/d)"
    for file in "$list" "$parts"*.list; do
        if [[ -f $file ]]; then sed -n 's/^\s*deb\s/deb-src /p' "$file"; fi
    done >"$1/one-line.list"
    for file in "$parts"*.sources; do
        if [[ -f $file ]]; then sed 's/^Types:.*/Types: deb-src/I' "$file" && printf '\n\n'; fi
    done >"$1/stanzas.sources"
}

# fetch_source PACKAGE FOLDER: unpacks a source package, with the distribution's patches. It needs no root, and leaves
# the machine's apt state alone.
fetch_source() {
    local state=$PWD/$2.apt
    local apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$state/sources"
        -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")
    say "fetching the source of $1"
    rm -rf "$state"
    mkdir -p "$state"/{sources,lists/partial,cache}
    write_source_lists "$state/sources"
    "${apt[@]}" update >&2 </dev/null || say "some package lists are out of reach; trying with the others"
    (cd "$state" && "${apt[@]}" source --download-only "$1" && dpkg-source --no-check -x ./*.dsc tree) >/dev/null &&
        mv "$state/tree" "$2" && rm -rf "$state"
}

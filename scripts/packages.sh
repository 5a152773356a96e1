# shellcheck shell=bash
# Part of ./dev: the system packages that each command needs, and their installation.

packages_of() {
    case $1 in
        build)
            echo g++ cmake ninja-build pkg-config binutils libbox2d-dev libboost-program-options-dev \
                libboost-serialization-dev libxxhash-dev libzstd-dev libspdlog-dev libfmt-dev nlohmann-json3-dev \
                liblua5.4-dev libtomlplusplus-dev
            ;;
        test) echo libgtest-dev libgmock-dev librapidcheck-dev ;;
        bench) echo libbenchmark-dev ;;
        format) echo git clang-format-19 ;;
        lint) echo clang-19 clang-tidy-19 jq shellcheck ;;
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

# shellcheck shell=bash disable=SC2154  # jobs is set by ./dev
# Part of ./dev: makes the .deb and the tarball, and tries them as a user would, far from this checkout.

# build_outside SOURCE FOLDER [CMAKE_ARGUMENT...]
build_outside() {
    local source=$1 folder=$2
    shift 2
    cmake -S "$source" -B "$folder" -G Ninja -DCMAKE_UNITY_BUILD=ON "$@" >/dev/null
    cmake --build "$folder" --parallel "$jobs" >&2
}

# play_outside TOOL FOLDER: records, verifies and bisects the game that was built there.
play_outside() (
    cd "$2" || exit
    "$1" record --exec ./counter --ticks 30 -o match.replay
    "$1" verify match.replay --exec ./counter
    report=$("$1" bisect match.replay --exec ./counter --against ./drifting --json) || true
    jq --exit-status '.tick == 20 and .differences[0].path == "state.pushes"' <<<"$report" >/dev/null ||
        die "bisect did not find the planted drift: $report"
)

try_installed_tool() (
    local prefix=$1
    cd "$prefix" || exit
    bin/replaycli --version
    bin/replaycli record outpost --level arena --ticks 30 -o ../sample.replay
    grep -q '^\.SS bisect' share/man/man1/replaycli.1
    # shellcheck source=/dev/null
    source share/bash-completion/completions/replaycli
    COMP_WORDS=(replaycli record outp) COMP_CWORD=2
    _lockstep_replaycli
    [[ ${COMPREPLY[*]} == outpost ]] || die "the completion offers '${COMPREPLY[*]}' for 'record outp'"
    COMP_WORDS=(replaycli record outpost --level ar) COMP_CWORD=4
    _lockstep_replaycli
    [[ ${COMPREPLY[*]} == arena ]] || die "the completion offers '${COMPREPLY[*]}' for '--level ar'"
)

# Prints a page without its fenced blocks, in which code may look like a link or a heading.
prose_of() { awk '/^```/ { fenced = !fenced; next } !fenced' "$1"; }

# Prints the anchor of each heading of a page, as GitHub makes it.
anchors_of() { prose_of "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'; }

# check_links FOLDER: each file and each heading that its pages link to is there.
check_links() {
    local page link target broken=0
    while IFS= read -r page; do
        while IFS= read -r link; do
            target=${page%/*}/${link%%#*}
            if [[ $link == '#'* ]]; then target=$page; fi
            if [[ ! -e $target ]] || { [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors_of "$target"); }; then
                say "${page#"$1"/} links to $link, which is not there"
                broken=$((broken + 1))
            fi
        done < <(prose_of "$page" | grep -oP '\]\(\K[\w./#-]+(?=\))')
    done < <(find "$1"/README.md "$1"/CHANGELOG.md "$1"/docs -name '*.md')
    ((broken == 0)) || die "the manual in $1 has broken links"
}

# commit_copy FOLDER: makes a repository of the files as they stand, whether or not they are committed here.
commit_copy() {
    local git=(git --git-dir="$1" --work-tree="$PWD" -c user.name=dev -c user.email=dev@localhost -c commit.gpgsign=false)
    git init --quiet --bare --initial-branch=main "$1"
    "${git[@]}" add --all
    "${git[@]}" commit --quiet --no-verify --message=copy
}

command_package() {
    need_packages package
    command_build
    rm -rf build/packages
    cpack --config build/CPackConfig.cmake -B build/packages >&2

    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/tarball"
    tar -xf build/packages/*.tar.gz -C "$scratch/tarball" --strip-components=1
    dpkg-deb --extract build/packages/*.deb "$scratch/deb"
    try_installed_tool "$scratch/tarball"
    local manual=$scratch/tarball/share/doc/lockstep
    check_links "$manual"

    say "building an outside project from the .deb's files"
    build_outside tests/outside "$scratch/found" -DCMAKE_PREFIX_PATH="$scratch/deb/usr"
    play_outside "$scratch/found/tool" "$scratch/found"
    build_outside "$manual/samples/tutorials/new_game" "$scratch/tutorial" -DCMAKE_PREFIX_PATH="$scratch/tarball"
    ctest --test-dir "$scratch/tutorial" --no-tests=error --output-on-failure >&2
    say "building a game in C, with CMake and with pkg-config"
    local comets=$manual/samples/tutorials/existing_game libraries
    build_outside "$comets" "$scratch/comets" -DCMAKE_PREFIX_PATH="$scratch/tarball" --no-warn-unused-cli
    "$scratch/comets/comets" record "$scratch/comets.replay"
    libraries=$(dirname "$(find "$scratch/deb" -name liblockstep.so)")
    # shellcheck disable=SC2046
    cc -std=c99 "$comets"/*.c $(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs lockstep) -o "$scratch/plain"
    LD_LIBRARY_PATH=$libraries "$scratch/deb/usr/bin/replaycli" verify "$scratch/comets.replay" --exec "$scratch/plain serve 5"
    say "building the first from a git URL"
    commit_copy "$scratch/repository"
    build_outside tests/outside "$scratch/fetched" -DLOCKSTEP_URL="file://$scratch/repository" -DLOCKSTEP_COMMIT=main
    [[ -z $(find "$scratch/fetched" -name 'liblockstep_outpost.a' -o -name '*_tests') ]] ||
        die "FetchContent built more than was asked for"
    play_outside "$scratch/deb/usr/bin/replaycli" "$scratch/fetched"
    ls build/packages/*.deb build/packages/*.tar.gz
}

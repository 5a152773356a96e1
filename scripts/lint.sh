# shellcheck shell=bash disable=SC2154  # jobs and caller_dir are set by ./dev
# Part of ./dev: formatting and static checks.

# Files that are wrong on purpose: formatted, but not given to clang-tidy.
planted_faults='(^|/)tests/((.*/)?compile_fail|purity/fixtures)/'

only_windows='/(windows/[^/]*\.cpp|win32\.hpp)$'

# Fills `files` with the given paths, or else every C++ file of the project, relative to its root.
select_files() {
    local file
    files=()
    for file in "$@"; do
        [[ $file == /* ]] || file=$caller_dir/$file
        [[ -f $file && $file =~ \.[ch](pp)?$ ]] || die "$file is not a file of C or C++"
        files+=("$(realpath --relative-to=. "$file")")
    done
    if (($# == 0)); then
        while IFS= read -r -d '' file; do
            if [[ -f $file ]]; then files+=("$file"); fi
        done < <(git ls-files -z --cached --others --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h')
    fi
    ((${#files[@]} > 0)) || die "git lists no C++ files here; name the files, or work in a git clone"
}

check_include_direction() {
    local file banned status=0
    for file in "${files[@]}"; do
        case $file in
            sim/*) banned='lockstep/(platform|serve|replay|net|present|cli)|SFML/|spdlog/|enet/' ;;
            platform/*) banned='lockstep/(serve|replay|net|present|cli)|SFML/|enet/' ;;
            replay/remote/serve/*) banned='lockstep/(replay|net|present|cli)|SFML/|enet/' ;;
            replay/*) banned='lockstep/(net|present|cli)|SFML/|enet/' ;;
            net/*) banned='lockstep/(present|cli)|SFML/' ;;
            present/*) banned='lockstep/(replay|net|cli)|enet/' ;;
            *) continue ;;
        esac
        if grep -HnE "^\s*#\s*include\s*[<\"]($banned|(\.\./)+[a-z_]+/(src|include)/)" "$file"; then status=1; fi
    done
    ((status == 0)) || say "includes run one way: sim <- platform <- replay <- net, sim <- present, tools on top"
    return $status
}

check_system_headers() {
    local file status=0
    local system='sys/|linux/|netinet/|arpa/|(unistd|fcntl|spawn|poll|signal|pthread|dlfcn|malloc|elf|io|windows)\.h'
    for file in "${files[@]}"; do
        case $file in platform/* | tests/* | benchmarks/*) continue ;; esac
        if grep -HnE "^\s*#\s*include\s*<($system)" "$file"; then status=1; fi
    done
    ((status == 0)) || say "only platform/ includes the operating system's headers"
    return $status
}

check_extensions() {
    local file status=0
    local extension='__(attribute__|builtin_|int128|asm|declspec|restrict|PRETTY_FUNCTION__|GNUC__|clang__)|_MSC_VER'
    for file in "${files[@]}"; do
        # The C headers stand alone.
        case $file in sim/include/lockstep/sim/base/compiler.hpp | bindings/c/include/* | tests/* | benchmarks/*) continue ;; esac
        if grep -HnE "$extension|\b(asm|typeof|_Pragma)\b|\[\[(gnu|clang)::|#\s*pragma (GCC|clang)" "$file"; then status=1; fi
    done
    ((status == 0)) || say "compiler extensions belong in compiler.hpp, with what stands in for them on MSVC"
    return $status
}

# An installed header that included one from an internal/ folder would compile only here.
check_public_headers() {
    local internal
    internal=$(git ls-files '*/internal/lockstep/*' | sed 's|.*/internal/\(.*\)|#include <\1>|')
    if git grep -nF "$internal" -- '*/include/lockstep/*'; then
        say "a public header includes only public ones"
        return 1
    fi
}

# Prints the absolute paths of the sources that a translation unit stands for.
sources_of_unit() {
    if [[ $1 == */Unity/unity_* ]]; then sed -n 's/^#include "\(.*\)"$/\1/p' "$1"; else echo "$1"; fi
}

# Prints the .clang-tidy file nearest to a source. A unity file lies in the build folder, where clang-tidy's own
# search would find only the topmost.
tidy_config_of() {
    local folder=${1%/*}
    while [[ $folder == "$PWD"/* && ! -f $folder/.clang-tidy ]]; do folder=${folder%/*}; done
    if [[ $folder == "$PWD"/* ]]; then echo "$folder/.clang-tidy"; else echo "$PWD/.clang-tidy"; fi
}

# run_tidy BUILD_FOLDER HEADER_FILTER UNIT...; `tidy_flags` may hold more flags for the compiler.
run_tidy() {
    local folder=$1 filter=$2 unit
    shift 2
    (($# > 0)) || return 0
    say "clang-tidy on $# translation units"
    for unit in "$@"; do
        printf '%s\0' "--config-file=$(tidy_config_of "$(sources_of_unit "$unit" | sed -n 1p)")" "$unit"
    done | xargs -0 -n 2 -P "$jobs" clang-tidy-19 --quiet -p "$folder" --header-filter="$filter" \
        --extra-arg=-fno-caret-diagnostics "${tidy_flags[@]/#/--extra-arg=}"
}

# tidy_for_windows FILE...: clang-tidy gives each the flags of its nearest neighbour that is built here. The libraries'
# headers are this machine's, and come after MinGW's.
tidy_for_windows() {
    local tidy_flags=(--target=x86_64-w64-mingw32 -idirafter/usr/include -DNOMINMAX -DWIN32_LEAN_AND_MEAN)
    (($# > 0)) || return 0
    configure lint -B build-lint/files -DCMAKE_UNITY_BUILD=OFF && run_tidy build-lint/files '/win32\.hpp$' "$@"
}

tidy_selected_files() {
    local file units=()
    configure lint -B build-lint/files -DCMAKE_UNITY_BUILD=OFF || return
    for file in "${files[@]}"; do [[ $file =~ $planted_faults|$only_windows ]] || units+=("$PWD/$file"); done
    run_tidy build-lint/files '^$' "${units[@]}"
}

# Most of clang-tidy's time goes into library headers, which a unity file reads once for many sources.
tidy_everything() {
    local unit file sources covered='' units=() status=0
    configure lint || return
    while IFS= read -r unit; do
        sources=$(sources_of_unit "$unit" | grep -vE "$planted_faults") || continue
        units+=("$unit")
        covered+=$sources$'\n'
    done < <(jq -r '[.[].file] | unique | reverse | .[]' build-lint/all/compile_commands.json)
    for file in "${files[@]}"; do
        if [[ $file =~ \.c(pp)?$ && ! $file =~ $planted_faults|$only_windows ]] && ! grep -qxF "$PWD/$file" <<<"$covered"; then
            say "$file belongs to no target of the lint preset, so nothing checks it; add it to one"
            status=1
        fi
    done
    run_tidy build-lint/all '.*' "${units[@]}" || status=1
    return $status
}

# gdb's module has no type information of its own, so that comes from typeshed.
check_python() {
    local script=replay/diagnose/src/watch/debugger.py
    /usr/bin/python3 -m flake8 --max-line-length=120 --extend-ignore=E203 $script tests/present_sfml/pages_test.py &&
        /usr/bin/python3 -m mypy --strict --cache-dir=build-lint/mypy $script
}

# The types are in the script's comments. Debian's modules are not where another build of Node.js would look.
check_javascript() {
    NODE_PATH=/usr/share/nodejs eslint --format unix tools/replaycli/page/player.js && tsc --project tools/replaycli/page
}

command_format() {
    need_packages format
    select_files "$@"
    clang-format-19 -i "${files[@]}"
}

command_lint() {
    local status=0 for_windows
    need_packages build test bench format lint
    install_jolt
    select_files "$@"
    clang-format-19 --dry-run --Werror "${files[@]}" || status=1
    check_include_direction || status=1
    check_system_headers || status=1
    check_public_headers || status=1
    check_extensions || status=1
    mapfile -t for_windows < <(printf '%s\n' "${files[@]/#/$PWD/}" | grep -E '/windows/[^/]*\.cpp$')
    tidy_for_windows "${for_windows[@]}" || status=1
    if (($# > 0)); then
        tidy_selected_files || status=1
    else
        check_python || status=1
        check_javascript || status=1
        shellcheck dev .ci/run scripts/*.sh tests/{c,machines}/*.sh || status=1
        tidy_everything || status=1
    fi
    if ((status == 0)); then say "lint passed"; else say "lint failed"; fi
    return $status
}

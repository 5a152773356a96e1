# shellcheck shell=bash disable=SC2154  # jobs and caller_dir are set by ./dev
# Part of ./dev: builds the bare simulations for other targets, and checks that they play alike.
# See docs/internals/contributing.md.

matrix_targets=(gcc-O0 gcc-fast clang arm64 s390x x86-32 windows wasm musl macos)
matrix_dir=build/matrix
replaycli=build/bin/replaycli

# Sets how the target $1 is built (`toolchain`, `flags`) and how its programs are run (`runner`, `suffix`).
describe_target() {
    toolchain=$1 flags=-O1 runner='' suffix=''
    case $1 in
        gcc-O0) toolchain=gcc flags=-O0 ;;
        gcc-fast) toolchain=gcc flags='-O3 -march=native -ffast-math' ;;
        arm64) runner=qemu-aarch64 ;;
        s390x) runner=qemu-s390x ;;
        x86-32) runner=qemu-i386 ;; # not every kernel runs 32-bit programs
        windows) runner=wine suffix=.exe ;;
        wasm) runner=node suffix=.js ;;
        macos) runner=none ;;
    esac
    if [[ $only_compile == yes || $runner == none ]]; then runner=none flags=-O0; fi
}

# A cross compiler must not see /usr/include, so the header-only libraries reach it through a folder of links.
link_headers() {
    local header
    mkdir -p "$matrix_dir/include"
    for header in boost toml++ utf8cpp xxhash.h; do ln -sfn "/usr/include/$header" "$matrix_dir/include/$header"; done
}

build_target() {
    local include=$PWD/$matrix_dir/include product=EXECUTABLE targets=(minimal-sim outpost-sim floats-sim)
    # To link would first build the target's C++ library, for a program that cannot be run.
    if [[ $runner == none ]]; then product=STATIC_LIBRARY targets=(lockstep_serve lockstep_script); fi
    cmake -S . -B "$folder" -G Ninja --toolchain "$PWD/cmake/toolchains/$toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="$flags" \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE="$product" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 \
        -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)" \
        -DLOCKSTEP_SIM_ONLY=ON -DLOCKSTEP_PURITY=OFF -DLOCKSTEP_WERROR="${LOCKSTEP_WERROR:-OFF}" \
        -DLOCKSTEP_BOOST_INCLUDE_DIR="$include" -DLOCKSTEP_TOML_INCLUDE_DIR="$include" \
        -DLOCKSTEP_UTFCPP_INCLUDE_DIR="$include/utf8cpp" \
        -DLOCKSTEP_XXHASH_INCLUDE_DIR="$include" -DLOCKSTEP_XXHASH_LIBRARY=OFF \
        -DLOCKSTEP_WITH_LUA=ON -DLOCKSTEP_LUA_SOURCE_DIR="$lua_source" >/dev/null &&
        cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}" >&2
}

# verify_ticks COUNTER TICKS REPLAY [OPTION...]: passes if all the TICKS agree, and adds them to the COUNTER.
verify_ticks() {
    local -n counter=$1
    local ticks=$2 report
    shift 2
    if report=$("$replaycli" verify --quiet --json "$@") &&
        jq --exit-status ".ok and .complete and .ticks == $ticks and .ticks > 0" <<<"$report" >/dev/null; then
        counter=$((counter + ticks))
    else
        say "$target: $replaycli verify ${*@Q} should have checked $ticks ticks, but gave: $report"
        return 1
    fi
}

# Prints what a jq filter makes of the description of the replay in `facts`.
fact() { jq --raw-output "$1" <<<"$facts"; }

# Passes the state from the middle of the replay `golden` to the target, and back.
check_snapshots() {
    local middle ticks
    # At a keyframe, trim would copy the stored state instead of asking the simulation for its own.
    middle=$(fact '[range((.first_tick + .last_tick) / 2 | floor; .last_tick)] - .keyframes | first')
    ticks=$(fact ".last_tick - $middle")
    "$replaycli" trim --quiet "$golden" --from "$middle" -o "$copy.native" &&
        verify_ticks loaded "$ticks" "$copy.native" --exec "$sim" &&
        "$replaycli" trim --quiet "$golden" --from "$middle" -o "$copy.target" --exec "$sim" &&
        verify_ticks saved "$ticks" "$copy.target"
}

# Records and trims a short match with the setup of `golden` on the target, and verifies it natively.
check_recording() {
    local setup
    mapfile -t setup < <(fact '"--seed=\(.seed)", "--players=\(.players)", (.level | select(. != "") | "--level=\(.)"),
        (.overrides | to_entries[] | "--set=\(.key)=\(.value)")')
    "$replaycli" record --quiet --exec "$sim" "${setup[@]}" --ticks 150 --keyframes 2 -o "$copy.recorded" &&
        "$replaycli" trim --force --quiet "$copy.recorded" --from 50 -o "$copy.recorded" --exec "$sim" &&
        verify_ticks saved 100 "$copy.recorded"
}

# check_replay GOLDEN
check_replay() {
    local golden=$1 copy=$folder/${1##*/} facts sim
    facts=$("$replaycli" info --json "$golden") || return
    sim="${runner:+$runner }$folder/bin/$(fact .game)-sim$suffix"
    verify_ticks played "$(fact .ticks)" "$golden" --exec "$sim" && check_snapshots && check_recording
}

matrix_row() { printf '%-10s %8s %8s %16s %16s  %s\n' "$@"; }

# check_target TARGET: prints its row of the table.
check_target() {
    local target=$1 folder=$matrix_dir/$1 toolchain flags runner suffix
    local golden passed=0 played=0 loaded=0 saved=0 result=ok
    describe_target "$target"
    say "$target: building"
    if ! build_target; then
        result='FAILED to build'
    elif [[ $runner == none ]]; then
        matrix_row "$target" - - - - 'compiled, not run'
        return
    else
        say "$target: verifying"
        for golden in "${goldens[@]}"; do
            if check_replay "$golden" >/dev/null; then passed=$((passed + 1)); else result=FAILED; fi
        done
    fi
    matrix_row "$target" "$passed/${#goldens[@]}" "$played" "$loaded" "$saved" "$result"
    [[ $result == ok ]]
}

command_matrix() {
    local target lua_source goldens=(tests/replays/*.replay) rows=() status=0 only_compile=no
    if [[ ${1:-} == compile ]]; then only_compile=yes && shift; fi
    (($# > 0)) || set -- "${matrix_targets[@]}"
    for target in "$@"; do
        grep -qxF -- "$target" <<<"$(printf '%s\n' "${matrix_targets[@]}")" ||
            die "unknown target '$target'; the targets are ${matrix_targets[*]}"
    done
    if [[ ! -f ${goldens[0]} ]]; then
        say "tests/replays/ holds no replays, so nothing can be checked"
        return 1
    fi

    need_packages build matrix "${@/#/matrix-}"
    link_headers
    fetch_lua
    configure release -DLOCKSTEP_BUILD_TESTS=OFF
    compile release --target replaycli

    if [[ " $* " == *' windows '* ]]; then start_wine; fi
    if [[ " $* " == *' macos '* ]]; then prepare_zig macos aarch64-macos.13.3; fi
    if [[ " $* " == *' musl '* ]]; then prepare_zig musl "$(uname -m)-linux-musl"; fi
    # Debian's Emscripten needs Debian's node modules, where a node from elsewhere does not look.
    export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
    for target in "$@"; do rows+=("$(check_target "$target")") || status=1; done

    echo "Ticks whose hashes agree:"
    matrix_row target replays played 'native snapshot' 'target snapshot' result
    printf '%s\n' "${rows[@]}"
    return $status
}

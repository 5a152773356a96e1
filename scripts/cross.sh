# shellcheck shell=bash disable=SC2154  # jobs is set by ./dev
# shellcheck disable=SC2191  # braces expand into several -DNAME=VALUE
# Part of ./dev: builds the libraries and the tool for a target that has no packages of their dependencies, which
# come from Debian's source packages instead. See docs/reference/platforms.md.

# In the order in which they build.
sources_of() {
    case $1 in
        headless) echo xxhash tomlplusplus utfcpp glm nlohmann-json3 boost1.83 fmtlib spdlog libzstd libsodium enet ;;
        extras) echo onetbb/bookworm box2d ;;
        tests) echo googletest rapidcheck ;;
        sound) echo libogg libvorbis flac openal-soft ;;
        windows) echo libstb tinygltf vulkan-loader libsfml imgui ;;
    esac
}

# Sets `project` and `options` to the CMake project that builds the package $1, and its settings.
describe_source() {
    project=$sources_dir/$1 options=()
    case $1 in
        fmtlib) options=(-DFMT_TEST=OFF -DFMT_DOC=OFF) ;;
        spdlog) options=(-DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF -DCMAKE_UNITY_BUILD=ON) ;;
        googletest | rapidcheck) ;;

        onetbb) options=(-DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF
            -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON) ;;
        box2d) options=(-DBOX2D_BUILD_UNIT_TESTS=OFF -DBOX2D_BUILD_TESTBED=OFF) ;;
        libogg | libvorbis) options=(-DBUILD_TESTING=OFF -DINSTALL_DOCS=OFF) ;;
        flac) options=(-DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,TESTING,DOCS}=OFF -DINSTALL_MANPAGES=OFF -DWITH_ASM=OFF
            -DWITH_{FORTIFY_SOURCE,STACK_PROTECTOR}=OFF -DENABLE_MULTITHREADING=OFF) ;;
        # Its licence asks that users can replace it, so it stays a DLL.
        openal-soft) options=(-DALSOFT_{UTILS,EXAMPLES,EAX,EMBED_HRTF_DATA,BACKEND_DSOUND}=OFF
            -DCMAKE_SHARED_LINKER_FLAGS=-static) ;;
        *) project=cmake/dependencies options=("-DPACKAGE=$1" "-DSOURCES=$sources_dir") ;;
    esac
    if [[ $1 == boost* ]]; then options+=("-DWITH_TESTS=$with_tests"); fi
}

# build_sources TOOLCHAIN FOLDER GROUP...: installs the packages of the groups into FOLDER/prefix, each only once.
build_sources() {
    local toolchain=$PWD/cmake/toolchains/$1.cmake prefix=$PWD/$2/prefix group package project options with_tests=OFF
    shift 2
    if [[ " $* " == *' tests '* ]]; then with_tests=ON; fi
    for group in "$@"; do
        for package in $(sources_of "$group"); do
            local name=${package%/*}
            local work=$prefix/work/$name
            describe_source "$name"
            [[ ! -f $work.done || $(<"$work.done") != "${options[*]}" ]] || continue
            fetch_source "$package"
            say "building $name"
            mkdir -p "$work"
            {
                cmake -S "$project" -B "$work" -G Ninja --toolchain "$toolchain" "${options[@]}" \
                    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O1 -DNDEBUG -w' -DBUILD_SHARED_LIBS=OFF \
                    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER="$(command -v ccache || true)" -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
                    -DCMAKE_{INSTALL_PREFIX,PREFIX_PATH,FIND_ROOT_PATH}="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
                    -DCMAKE_POSITION_INDEPENDENT_CODE=ON &&
                    cmake --build "$work" --parallel "$jobs" --target install
            } >"$work.log" 2>&1 || die "could not build $name; $work.log says why"
            rm -rf "$work"
            echo "${options[*]}" >"$work.done"
        done
    done
}

# build_against_sources PRESET [CMAKE_ARGUMENT...]
build_against_sources() {
    local lua_source
    fetch_lua
    configure "$1" -DLOCKSTEP_LUA_SOURCE_DIR="$lua_source"
    compile "$@"
}

# It has no windows, since SFML 2 itself does not compile with libc++ 19.
command_libcxx() {
    need_packages build test matrix-clang
    build_sources clang build-libcxx headless extras tests
    build_against_sources libcxx
    ctest --parallel "$jobs" --preset libcxx "$@"
}

# prepare_zig NAME TARGET: writes the compilers that cmake/toolchains/NAME.cmake names.
prepare_zig() {
    local zig tool tools=build-zig/$1
    zig=$(command -v zig || echo "$PWD/build-zig/zig/bin/zig")
    if [[ ! -x $zig ]]; then install_from_conda zig build-zig/zig zig; fi
    mkdir -p "$tools"
    for tool in cc c++ ar ranlib; do
        local target=''
        if [[ $tool == c* ]]; then target="-target $2"; fi
        printf '#!/bin/sh\nexec %s %s %s "$@"\n' "${zig@Q}" "$tool" "$target" >"$tools/$tool"
        chmod +x "$tools/$tool"
    done
}

command_macos() {
    need_packages build package
    prepare_zig macos aarch64-macos.13.3
    build_sources macos build-macos headless
    build_against_sources macos
    file build-macos/bin/replaycli | grep 'Mach-O 64-bit arm64 executable'
}

# Builds a game's data files into its binary. See docs/reference/content.md.
include_guard(GLOBAL)

# Sets `result` to the bytes of the file at `path`, as the lines of a C++ string literal.
function(_lockstep_string_literal path result)
    file(READ "${path}" hex HEX)
    string(REPEAT "." 48 line)
    string(REGEX REPLACE "(${line})" "\\1\"\n        \"" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" hex "${hex}")
    set(${result} "\"${hex}\"" PARENT_SCOPE)
endfunction()

# lockstep_embed_content(TARGET DIRECTORY folder FUNCTION name)
#
# Adds a source that defines `lockstep::ContentFiles name()`, which returns the files below the folder. Like
# --content, it leaves out hidden files and editors' backups.
function(lockstep_embed_content target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY;FUNCTION" "")
    if(arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target} OR NOT arg_DIRECTORY
            OR NOT arg_FUNCTION MATCHES "^(([A-Za-z0-9_:]+)::)?([A-Za-z0-9_]+)$")
        message(FATAL_ERROR "Usage: lockstep_embed_content(TARGET DIRECTORY folder FUNCTION my_game::content)")
    endif()
    set(scope "${CMAKE_MATCH_2}")
    set(name "${CMAKE_MATCH_3}")

    cmake_path(ABSOLUTE_PATH arg_DIRECTORY NORMALIZE OUTPUT_VARIABLE folder)
    file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${folder}" CONFIGURE_DEPENDS "${folder}/*")
    list(FILTER files EXCLUDE REGEX "(^|/)(\\.|#[^/]*#(/|$))|(~|\\.bak|\\.orig|\\.rej|\\.swp|\\.tmp(-[0-9]+)?)(/|$)")
    list(FILTER files EXCLUDE REGEX "([Tt]humbs\\.db|[Dd]esktop\\.ini|:Zone\\.Identifier)$")
    # What is embedded goes into every replay and to every client.
    set(private "\\.(env|pem|key|replay|bundle|ticket)(\\.[a-z]+(-[0-9]+)?)?$")
    set(strays ${files})
    list(FILTER strays INCLUDE REGEX "${private}")
    list(FILTER strays EXCLUDE REGEX "\\.(toml|lua)$")
    if(strays)
        list(REMOVE_ITEM files ${strays})
        list(JOIN strays ", " strays)
        message(STATUS "lockstep_embed_content: left out ${strays} of ${folder}")
    endif()
    if(NOT files)
        message(FATAL_ERROR "lockstep_embed_content: ${folder} has no content files")
    endif()

    set(code "lockstep::ContentFiles ${name}() {  // NOLINT\n    using namespace std::string_literals;\n")
    string(APPEND code "    lockstep::ContentFiles files;\n")
    foreach(file IN LISTS files)
        _lockstep_string_literal("${folder}/${file}" literal)
        string(APPEND code "    files[R\"path(${file})path\"] =\n        ${literal}s;\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    endforeach()
    string(APPEND code "    return files;\n}\n")
    if(NOT scope STREQUAL "")
        set(code "namespace ${scope} {\n${code}}\n")
    endif()

    string(MAKE_C_IDENTIFIER "${target}_${arg_FUNCTION}" stem)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY
         CONTENT "// Written by lockstep_embed_content.\n#include <lockstep/sim/setup.hpp>\n\n@code@")
    target_sources(${target} PRIVATE "${source}")
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)
    endif()
endfunction()

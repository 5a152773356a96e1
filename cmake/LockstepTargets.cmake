# How this project's own targets are declared. Nothing here reaches a user's targets.

# A library's include/ is public and installed. Its internal/ is shared only among the project's own targets.
file(GLOB lockstep_internal_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true
    ${PROJECT_SOURCE_DIR}/*/internal ${PROJECT_SOURCE_DIR}/*/*/internal ${PROJECT_SOURCE_DIR}/*/*/*/internal)

# Applies the project's language level, warnings, internal headers and output folder to `target`.
function(lockstep_configure target)
    target_include_directories(${target} PRIVATE ${lockstep_internal_folders})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF C_STANDARD 99 C_EXTENSIONS OFF LOCKSTEP_KEEP_FLOAT_FLAGS ON
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
    endif()
    if(MINGW)
        # A unity build has more sections than an ordinary object file can hold.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${LOCKSTEP_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Wold-style-cast>"
            $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
        # A game's rules may share an inline function with these, such as one of glm's.
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # At -O3, g++ 12 sees an impossible overlap in "text" + std::string, and unset members in moved optionals.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Later ones still see those members, and take any reference from a function with a temporary argument to point
        # into that argument.
        target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-dangling-reference)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # The std::stable_sort of libstdc++ 12 calls a function that it deprecates itself.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()

# Checks one of the project's own targets, except inside a user's project, which should pay only for its own rules.
macro(lockstep_check_own_purity)
    if(PROJECT_IS_TOP_LEVEL)
        lockstep_check_purity(${ARGV} UNITY)
    endif()
endmacro()

# The same for a library that users do not edit. That is a test of the project, so it is built with the tests.
macro(lockstep_test_library_purity)
    if(LOCKSTEP_BUILD_TESTS)
        lockstep_check_own_purity(${ARGV})
    endif()
endmacro()

# Gives `target` each file as NAME.inc, a list of its bytes, to be included between braces.
function(lockstep_include_bytes target)
    foreach(file IN LISTS ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        file(READ ${file} bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        get_filename_component(name ${file} NAME)
        file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "${bytes}\n")
    endforeach()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

# Takes the other system's files out of a list: those in a folder called posix/ or windows/.
function(lockstep_keep_own_system list_name)
    set(other windows)
    if(WIN32)
        set(other posix)
    endif()
    list(FILTER ${list_name} EXCLUDE REGEX "/${other}/[^/]*$")
    set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()

# Declares the setting `option` for a part that needs a library, and sets `wanted` to whether the part is built. With
# AUTO that follows `found` on each run, so a library that is installed later is noticed.
function(lockstep_optional_part option found part needs)
    set(${option} AUTO CACHE STRING "Build ${part}: ON, OFF or AUTO")
    set(wanted OFF PARENT_SCOPE)
    if(NOT ${option})
        message(NOTICE "Lockstep leaves out ${part}: ${option} is ${${option}}.")
    elseif(found)
        set(wanted ON PARENT_SCOPE)
    elseif(${option} STREQUAL "AUTO")
        message(NOTICE "Lockstep leaves out ${part}: it found no ${needs}.")
    else()
        message(FATAL_ERROR "${option} is on, and Lockstep found no ${needs}.")
    endif()
endfunction()

# Declares lockstep::NAME from the include/ and src/ folders beside the calling file. One that is a SAMPLE is not
# installed, and one that is a BUNDLE has no code and only links others.
function(lockstep_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SAMPLE;BUNDLE" "" "")
    if(arg_BUNDLE)
        add_library(lockstep_${name} INTERFACE)
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
        lockstep_keep_own_system(sources)
        add_library(lockstep_${name} STATIC ${sources})
        target_include_directories(lockstep_${name}
            PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
            PRIVATE src)
        set_target_properties(lockstep_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        lockstep_configure(lockstep_${name})
    endif()
    add_library(lockstep::${name} ALIAS lockstep_${name})
    set_target_properties(lockstep_${name} PROPERTIES EXPORT_NAME ${name})
    if(NOT arg_SAMPLE)
        set_property(GLOBAL APPEND PROPERTY LOCKSTEP_LIBRARIES ${name})
    endif()
endfunction()

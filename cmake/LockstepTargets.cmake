# How this project's own targets are declared. Nothing here reaches a user's targets.

# A library's include/ is public and installed. Its internal/ is shared only among the project's own targets.
file(GLOB lockstep_internal_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true
    ${PROJECT_SOURCE_DIR}/*/internal ${PROJECT_SOURCE_DIR}/*/*/internal ${PROJECT_SOURCE_DIR}/*/*/*/internal)

# Applies the project's language level, warnings, internal headers and output folder to `target`.
function(lockstep_configure target)
    target_include_directories(${target} PRIVATE ${lockstep_internal_folders})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers -Wnon-virtual-dtor -Wold-style-cast
            $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # At -O3, g++ 12 sees an impossible overlap in "text" + std::string, and unset members in moved optionals.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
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

# Declares lockstep::NAME from the include/ and src/ folders beside the calling file. One that is a SAMPLE is not
# installed, and one that is a BUNDLE has no code and only links others.
function(lockstep_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SAMPLE;BUNDLE" "" "")
    if(arg_BUNDLE)
        add_library(lockstep_${name} INTERFACE)
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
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

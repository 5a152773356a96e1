# Makes a target's build fail when its code could play out differently elsewhere. See docs/reference/purity.md.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/LockstepFloats.cmake")

option(LOCKSTEP_PURITY "Check simulation code for floats, banned symbols and mutable globals" ON)

# lockstep_check_purity(TARGET [FLOATS] [UNITY] [EXEMPT source...] [ALLOW symbol-regex...])
#
# Call it in the folder that declares the target. EXEMPT leaves sources out; ALLOW accepts each finding whose
# symbol matches. With UNITY, a target that is a unity build is checked in such batches too: several times faster, but a
# finding then names its batch and not its source. FLOATS calls lockstep_exact_floats, and allows what that makes exact.
function(lockstep_check_purity target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "FLOATS;UNITY" "" "EXEMPT;ALLOW")
    if(arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
        message(FATAL_ERROR "Usage: lockstep_check_purity(TARGET [FLOATS] [UNITY] [EXEMPT source...] [ALLOW symbol-regex...])")
    endif()
    if(arg_FLOATS)
        lockstep_exact_floats(${target})
    endif()
    if(NOT LOCKSTEP_PURITY)
        return()
    endif()
    find_program(LOCKSTEP_READELF NAMES readelf DOC "GNU readelf, for the purity check")
    if(NOT (CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF"
            AND CMAKE_OBJDUMP AND LOCKSTEP_READELF))
        message(NOTICE "Purity of ${target} is NOT checked: that takes GCC or Clang, ELF objects and binutils. "
                       "Check it in a Linux build.")
        return()
    endif()
    set_target_properties(${target} PROPERTIES
        LOCKSTEP_PURITY_EXEMPT "${arg_EXEMPT}" LOCKSTEP_PURITY_ALLOW "${arg_ALLOW}" LOCKSTEP_PURITY_UNITY ${arg_UNITY}
        LOCKSTEP_PURITY_FLOATS ${arg_FLOATS})
    # Waits for the end of the folder, so that sources and options added after this call count too.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _lockstep_add_purity_check [[${target}]])")
endfunction()

# Sets `result` to the sources of `target` that are not exempt.
function(_lockstep_purity_sources target result)
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    get_property(listed TARGET ${target} PROPERTY SOURCES)
    get_property(exempt TARGET ${target} PROPERTY LOCKSTEP_PURITY_EXEMPT)
    set(paths "")
    foreach(source IN LISTS listed)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE path)
        if(EXISTS "${path}")
            list(APPEND paths "${path}")
        else()
            list(APPEND paths "${source}")  # a generated file or a generator expression
        endif()
    endforeach()
    foreach(source IN LISTS exempt)
        cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
        if(NOT path IN_LIST paths AND NOT source IN_LIST paths)
            message(FATAL_ERROR "lockstep_check_purity: EXEMPT names ${source}, which is no source of ${target}")
        endif()
        list(REMOVE_ITEM paths "${path}" "${source}")
    endforeach()
    if(NOT paths)
        message(FATAL_ERROR "lockstep_check_purity: ${target} has no source to check. For header-only rules, "
                            "check a target with a source file that uses them.")
    endif()
    set(${result} "${paths}" PARENT_SCOPE)
endfunction()

# Compiles the sources of `target` again as `copy`. Without optimisation or instrumentation, every function
# that the code uses keeps its symbol, and the verdict is the same in every kind of build.
function(_lockstep_add_plain_copy target copy)
    _lockstep_purity_sources(${target} sources)
    add_library(${copy} OBJECT EXCLUDE_FROM_ALL ${sources})
    foreach(property CXX_STANDARD CXX_EXTENSIONS COMPILE_FEATURES COMPILE_FLAGS LINK_LIBRARIES PRECOMPILE_HEADERS)
        get_property(value TARGET ${target} PROPERTY ${property})
        set_property(TARGET ${copy} PROPERTY ${property} ${value})
    endforeach()
    set_target_properties(${copy} PROPERTIES
        INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>"
        COMPILE_DEFINITIONS "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>"
        COMPILE_OPTIONS "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
        CXX_CLANG_TIDY ""
        EXPORT_COMPILE_COMMANDS OFF
        INTERPROCEDURAL_OPTIMIZATION OFF
        UNITY_BUILD OFF)
    get_property(unity_allowed TARGET ${target} PROPERTY LOCKSTEP_PURITY_UNITY)
    get_property(unity TARGET ${target} PROPERTY UNITY_BUILD)
    if(unity_allowed AND unity)
        set_target_properties(${copy} PROPERTIES UNITY_BUILD ON)
    endif()
    target_compile_options(${copy} PRIVATE "SHELL:-w -O0 -g2 -gdwarf-5 -gno-split-dwarf -fno-lto -fno-sanitize=all")
    get_property(floats TARGET ${target} PROPERTY LOCKSTEP_PURITY_FLOATS)
    if(floats)
        # Or clang would turn a call of fmin into instructions.
        target_compile_options(${copy} PRIVATE -fno-builtin)
    endif()
    get_property(dependencies TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    if(dependencies)
        add_dependencies(${copy} ${dependencies})
    endif()
endfunction()

function(_lockstep_add_purity_check target)
    set(copy ${target}_purity_objects)
    _lockstep_add_plain_copy(${target} ${copy})

    get_property(allow TARGET ${target} PROPERTY LOCKSTEP_PURITY_ALLOW)
    get_property(floats TARGET ${target} PROPERTY LOCKSTEP_PURITY_FLOATS)
    get_property(sources TARGET ${copy} PROPERTY SOURCES)
    set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/purity")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_purity.dir/$<CONFIG>")
    file(GENERATE OUTPUT "${folder}/settings.cmake" CONTENT "
        set(target [==[${target}]==])
        set(objects [==[$<TARGET_OBJECTS:${copy}>]==])
        set(allow [==[${allow}]==])
        set(exact_floats ${floats})
        set(sources [==[${sources}]==])
        set(linker [==[${CMAKE_LINKER}]==])
        set(objdump [==[${CMAKE_OBJDUMP}]==])
        set(readelf [==[${LOCKSTEP_READELF}]==])\n")
    set(check "${CMAKE_COMMAND}" -E env LC_ALL=C "${CMAKE_COMMAND}" "-Dfolder=${folder}" -P "${scripts}/check.cmake")
    set(rules "${scripts}/check.cmake" "${scripts}/globals.cmake" "${scripts}/instructions.cmake" "${scripts}/symbols.cmake")
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(CMAKE_GENERATOR MATCHES "Ninja" AND NOT type STREQUAL "OBJECT_LIBRARY")
        # Ninja compiles both copies at once, if only the link waits for the check. It links again when the command
        # changes, so that holds a digest of all else that the verdict depends on.
        set(digest "${allow} ${floats} ${sources}")
        foreach(file IN LISTS rules)
            file(MD5 "${file}" part)
            string(APPEND digest ${part})
        endforeach()
        string(MD5 digest "${digest}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rules})
        add_dependencies(${target} ${copy})
        add_custom_command(TARGET ${target} PRE_LINK COMMAND ${check} ${digest} VERBATIM)
    else()
        add_custom_command(
            OUTPUT "${folder}/passed"
            COMMAND ${check}
            DEPENDS ${copy} "$<TARGET_OBJECTS:${copy}>" "${folder}/settings.cmake" ${rules}
            COMMENT "Checking the purity of ${target}"
            VERBATIM)
        add_custom_target(${target}_purity DEPENDS "${folder}/passed")
        add_dependencies(${target} ${target}_purity)
    endif()
endfunction()

include_guard(GLOBAL)

# Finds Jolt Physics as Jolt::Jolt, if it is installed. Arguments go to find_package.
#
# Jolt's macros change the layout of its classes. Its package sets them by the configuration of the project that uses
# it, and so would not match a library that was installed in another one. This sets them by the library's.
function(lockstep_find_jolt)
    if(TARGET Jolt::Jolt)
        return()
    endif()
    find_package(Jolt CONFIG QUIET ${ARGN})
    if(NOT TARGET Jolt::Jolt)
        return()
    endif()
    get_target_property(built Jolt::Jolt IMPORTED_CONFIGURATIONS)
    get_target_property(macros Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    if(built MATCHES "^[A-Z]+$")
        string(REGEX MATCHALL "\\$<CONFIG:[A-Za-z,]+>" conditions "${macros}")
        foreach(condition IN LISTS conditions)
            string(TOUPPER "${condition}" names)
            set(holds 0)
            if(names MATCHES "[:,]${built}[,>]")
                set(holds 1)
            endif()
            string(REPLACE "${condition}" ${holds} macros "${macros}")
        endforeach()
        # The game keeps its own assertions.
        string(REPLACE ":NDEBUG>" ":JPH_NO_DEBUG>" macros "${macros}")
        set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${macros}")
    endif()
    set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_GLOBAL ON)
endfunction()

# Lua for a target that has no package of it.
include_guard(GLOBAL)

# Declares the library `target` from the folder that holds lua.h, compiled as C++.
function(lockstep_lua_from_source target folder)
    if(NOT EXISTS "${folder}/lapi.c")
        message(FATAL_ERROR "${folder} does not hold Lua's sources; name the folder with lapi.c and lua.h")
    endif()
    # Scripts get no files, system calls, modules or debugger, so those libraries need not port.
    file(GLOB sources "${folder}/l*.c")
    list(FILTER sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib|ltests)\\.c$")
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${folder}>")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# Makes a game usable by `replaycli --exec`. See docs/reference/protocol.md.
include_guard(GLOBAL)

# lockstep_sim_binary(NAME source [library...])
#
# Adds the program NAME from a source whose `main` calls `lockstep::serve`.
function(lockstep_sim_binary name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE lockstep::serve ${ARGN})
    lockstep_console_program(${name})
endfunction()

# lockstep_console_program(TARGET)
#
# On Windows, gives a program what it has elsewhere: arguments and paths in UTF-8 and of any length, wildcards
# that are expanded, and a stack of 8 MiB. Call it for a program whose `main` calls `lockstep::cli::run`.
function(lockstep_console_program target)
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows")
    if(MSVC)
        target_sources(${target} PRIVATE "${folder}/console.manifest")
        target_link_options(${target} PRIVATE /STACK:8388608 setargv.obj)
    elseif(MINGW)
        execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=CRT_glob.o
            OUTPUT_VARIABLE wildcards OUTPUT_STRIP_TRAILING_WHITESPACE)
        target_sources(${target} PRIVATE "${folder}/console.rc")
        target_link_options(${target} PRIVATE LINKER:--stack,8388608 "${wildcards}")
    endif()
endfunction()

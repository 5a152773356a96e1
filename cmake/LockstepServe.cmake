# Makes a game usable by `replaycli --exec`. See docs/reference/protocol.md.
include_guard(GLOBAL)

# lockstep_sim_binary(NAME source [library...])
#
# Adds the program NAME from a source whose `main` calls `lockstep::serve`.
function(lockstep_sim_binary name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE lockstep::serve ${ARGN})
endfunction()

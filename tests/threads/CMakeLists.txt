# These are also what `./dev threads` runs, with nothing built but the simulations.
lockstep_tests(threads lockstep::serve lockstep_outpost $<TARGET_NAME_IF_EXISTS:lockstep_threads>)
if(LOCKSTEP_SIM_ONLY OR WIN32)
    return()
endif()

lockstep_sim_binary(queue-sim queue_sim.cpp)
lockstep_configure(queue-sim)

# Records a short match with the arguments `record`, and passes when `command` on it prints `expected`.
function(lockstep_threads_command name record command expected)
    add_test(NAME Threads.${name}
        COMMAND sh -c "\"$0\" record ${record} --ticks 8 -o ${name}.replay && \"$0\" ${command} ${name}.replay"
            $<TARGET_FILE:replaycli> $<TARGET_FILE:queue-sim>)
    set_tests_properties(Threads.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

set(battle "outpost --level battle --set units=2200")
set(queue "--exec \"'$1'\"")
lockstep_threads_command(AuditFindsOrderDependence "${queue}" "audit --check threads ${queue}"
    "threads: DIFFERS, first at tick 5[^\n]*in system `tickets`")
lockstep_threads_command(AuditPassesABattle "${battle}" "audit --check threads" "replay: ok, 8 ticks")
lockstep_threads_command(AuditSaysWhenItHadNothingToCheck minimal "audit --check threads"
    "more than one chunk, so nothing was checked")
lockstep_threads_command(ARecordingOnThreeVerifiesOnEightInAnotherProcess "${battle} --threads 3"
    "verify --json --threads 8 --exec \"'$0' serve outpost\"" "\"ok\":true")
lockstep_threads_command(ZeroIsRefused minimal "verify --threads 0" "--threads needs")

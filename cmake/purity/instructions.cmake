# Finds the instructions that compute with floats, or read the processor's clock or random numbers. Merely moving a
# float is exact, and passes.

# Sets `result` to a pattern of the float instructions' names, for objdump's name of a file format.
function(float_instructions format result)
    if(format MATCHES "x86-64|i386")
        set(names
            "v?(add|sub|mul|div|sqrt|rsqrt|rcp|min|max|round|rndscale|hadd|dp|u?comi|cmp[a-z_]*)[sp][sdh]"
            "v?cvt[a-z0-9]+" "vfn?m[as][a-z0-9]+"
            "fi?(add|sub|mul|div|u?com)[a-z]*" "fild[a-z]*" "fist[a-z]*" fsqrt fsin fcos fpatan frndint fprem)
    elseif(format MATCHES "aarch64|arm|riscv")
        set(names "[fv]n?(add|sub|mul|div|sqrt|madd|msub|mla|mls|cmpe?|min|max|eq|lt|le)\\.(f[0-9]+|[sd])"
            "fn?(add|sub|mul|div|sqrt|madd|msub|mla|mls|c?cmpe?|min|max|minnm|maxnm)"
            "[fv]cvt[a-z0-9.]*" "frint[a-z]" "[su]cvtf")
    elseif(format MATCHES "s390")
        set(names "(a|s|m|me|d|c|k|sq|ma|ms|fi|lt|ld|le|lx)[edx]br?a?" "c[edx]l?[fg]bra?" "cl?[fg][edx]bra?"
            "[vw]f(a|s|m|d|c|k|sq|ma|ms)[sdx]b")
    endif()
    list(JOIN names "|" pattern)
    set(${result} "${pattern}" PARENT_SCOPE)
endfunction()

# objdump takes time by the square of the number of sections, and each inline function has one of its own. Sets
# `result` to a copy of the object with its code in one section, or to the object itself if the linker cannot make that.
function(merge_code_sections result)
    file(WRITE "${folder}/merge.ld" "SECTIONS { .text : { *(.text .text.*) } }\n")
    execute_process(COMMAND "${linker}" -r --force-group-allocation --strip-debug -T "${folder}/merge.ld" "${object}"
                            -o "${folder}/merged.o" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
        set(${result} "${folder}/merged.o" PARENT_SCOPE)
    else()
        set(${result} "${object}" PARENT_SCOPE)
    endif()
endfunction()

# Reports each function in `code` that has an instruction of the pattern `names`.
function(ban_instructions what way_out names)
    set(instruction ": *\t(${names})[ \t\n]")
    if(NOT code MATCHES "${instruction}")
        return()
    endif()
    string(REGEX MATCHALL "\n[0-9a-f]+ <[^\n]*>:|${instruction}" lines "${code}")
    foreach(line IN LISTS lines)
        if(line MATCHES "^\n[0-9a-f]+ <(.*)>:$")
            set(function "${CMAKE_MATCH_1}")
        elseif(NOT function STREQUAL "")
            report("${what}" "${function}" "${way_out}")
            set(function "")
        endif()
    endforeach()
endfunction()

function(find_banned_instructions symbol_table)
    string(REGEX MATCH "file format ([^\n]+)" format "${symbol_table}")
    float_instructions("${CMAKE_MATCH_1}" floats)
    if(NOT floats)
        message(NOTICE "${object}: warning: float arithmetic is NOT checked in ${format}")
        return()
    endif()
    merge_code_sections(merged)
    capture(code "${objdump}" --disassemble --demangle --no-show-raw-insn "${merged}")
    ban_instructions("float arithmetic in" "use lockstep::Fixed or integers" "${floats}")
    # No two processors give these names different meanings, so one pattern serves for all.
    ban_instructions("clock in" "count ticks"
        "rdtscp?|rdpmc|rdcycleh?|rdtimeh?|stck[ef]?|mrs\t[a-z0-9]+, (cnt[pv]ct|pmccntr)_el0")
    ban_instructions("change of the float mode in" "leave the mode to the host" "v?ldmxcsr|msr\tfpcr,|sfpc")
    ban_instructions("outside randomness in" "draw from a named random stream"
        "rdrand|rdseed|mrs\t[a-z0-9]+, rndr[rs]*")
endfunction()

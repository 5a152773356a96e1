# Finds the instructions that compute with floats, or read the processor's clock or random numbers. Merely moving a
# float is exact, and passes.

# Sets `floats` to a pattern of the float instructions' names, for objdump's name of a file format. Of those that differ
# between targets, `fused` has the multiply-adds, `estimates` the approximate reciprocals and roots, and `extended` what
# computes in more than 64 bits.
function(float_instructions format)
    set(estimates "v?(rsqrt|rcp)[0-9]*[sp][sdh]|[fv]r(ecp|sqrt)[esx][.f0-9]*" PARENT_SCOPE)
    set(fused "vfn?m(add|sub)[a-z0-9]+|fn?m(add|sub)(\\.[sd])?|fc?ml[as]|vfn?m[as]\\.f[0-9]+|m[as][ed]br?|[vw]fn?m[as][sdx]b"
        PARENT_SCOPE)
    set(extended "[a-z]+xbr?a?|cl?[fg]xbra?|cxl?[fg]bra?" PARENT_SCOPE)
    if(format MATCHES "x86-64|i386")
        set(names
            "v?(add|sub|mul|div|sqrt|rsqrt|rcp|min|max|round|rndscale|hadd|dp|u?comi|cmp[a-z_]*)[sp][sdh]"
            "v?cvt[a-z0-9]+" "vfn?m[as][a-z0-9]+"
            "fi?(add|sub|mul|div|u?com)[a-z]*" "fild[a-z]*" "fist[a-z]*" fsqrt fsin fcos fpatan frndint fprem)
        # A 32-bit program also returns its floats, and converts 64-bit integers, in the x87 unit. That is exact.
        set(extended "fi?(add|sub|mul|div)[a-z]*|fldt|fstpt|fsqrt|fsin|fcos|fpatan" PARENT_SCOPE)
    elseif(format MATCHES "aarch64|arm|riscv")
        set(names "[fv]n?(add|sub|mul|div|sqrt|madd|msub|mla|mls|cmpe?|min|max|eq|lt|le)\\.(f[0-9]+|[sd])"
            "fn?(add|sub|mul|div|sqrt|madd|msub|mla|mls|c?cmpe?|min|max|minnm|maxnm)"
            "[fv]cvt[a-z0-9.]*" "frint[a-z]" "[su]cvtf")
    elseif(format MATCHES "s390")
        set(names "(a|s|m|me|d|c|k|sq|ma|ms|fi|lt|ld|le|lx)[edx]br?a?" "c[edx]l?[fg]bra?" "cl?[fg][edx]bra?"
            "[vw]f(a|s|m|d|c|k|sq|ma|ms)[sdx]b")
    endif()
    list(JOIN names "|" pattern)
    set(floats "${pattern}" PARENT_SCOPE)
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
    float_instructions("${CMAKE_MATCH_1}")
    if(NOT floats)
        message(NOTICE "${object}: warning: float arithmetic is NOT checked in ${format}")
        return()
    endif()
    merge_code_sections(merged)
    capture(code "${objdump}" --disassemble --demangle --no-show-raw-insn "${merged}")
    if(exact_floats)
        ban_instructions("fused multiply-add in" "multiply, and then add" "${fused}")
        ban_instructions("approximate reciprocal in" "divide, or use std::sqrt" "${estimates}")
        ban_instructions("long double in" "use double" "${extended}")
    else()
        ban_instructions("float arithmetic in" "use lockstep::Fixed or integers, or give the check FLOATS" "${floats}")
    endif()
    # No two processors give these names different meanings, so one pattern serves for all.
    ban_instructions("clock in" "count ticks"
        "rdtscp?|rdpmc|rdcycleh?|rdtimeh?|stck[ef]?|mrs\t[a-z0-9]+, (cnt[pv]ct|pmccntr)_el0")
    ban_instructions("change of the float mode in" "leave the mode to the host" "v?ldmxcsr|msr\tfpcr,|sfpc")
    ban_instructions("outside randomness in" "draw from a named random stream"
        "rdrand|rdseed|mrs\t[a-z0-9]+, rndr[rs]*")
endfunction()

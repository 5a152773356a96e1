# Builds a sample's bare simulation again, the way that a teammate's machine might, so that there are two builds to
# compare: with clang if there is one, assertions on, an unsigned char, and this CPU's fused multiply-add.
if(NOT CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    find_program(LOCKSTEP_SECOND_COMPILER NAMES clang++-19 clang++)
endif()

# lockstep_second_build(NAME SOURCES absolute-path... [FLAGS flag...] [LINK library...])
function(lockstep_second_build name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;LINK")
    if(LOCKSTEP_SIM_ONLY OR APPLE OR MSVC OR (CMAKE_CROSSCOMPILING AND NOT MINGW))
        return()
    endif()
    set(compiler ${CMAKE_CXX_COMPILER})
    if(LOCKSTEP_SECOND_COMPILER)
        set(compiler ${LOCKSTEP_SECOND_COMPILER})
    endif()

    separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
    list(FILTER flags INCLUDE REGEX "^-stdlib=")
    # Windows programs travel to other machines, and MinGW does not align the stack for wide vectors.
    if(NOT MINGW)
        list(APPEND flags -march=native)
    endif()

    set(unit ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    list(TRANSFORM arg_SOURCES REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" text ${arg_SOURCES})
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text}" @ONLY)

    add_executable(${name} ${name}.o)
    target_link_libraries(${name} PRIVATE lockstep::serve ${arg_LINK})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(folders "$<FILTER:$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
    set(macros "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
    add_custom_command(OUTPUT ${name}.o
        COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} -std=c++20 -O1 -g1 -fPIC -w
            ${flags} -ffp-contract=fast -fexpensive-optimizations -funsigned-char ${arg_FLAGS}
            -I${CMAKE_CURRENT_SOURCE_DIR}/include "-I$<JOIN:${folders},;-I>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
            -MD -MF ${name}.d -c ${unit} -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.o
        DEPENDS ${unit} DEPFILE ${name}.d COMMAND_EXPAND_LISTS VERBATIM
        COMMENT "Building ${name} with ${compiler}")
endfunction()

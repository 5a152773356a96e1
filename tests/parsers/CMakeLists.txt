# The fuzz targets of every parser. See docs/reference/hardening.md.
if(NOT TARGET lockstep::script OR CMAKE_CROSSCOMPILING OR WIN32)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp targets/*.cpp)
add_executable(parser-fuzzer ${sources})
target_include_directories(parser-fuzzer PRIVATE
    ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/net/src ${PROJECT_SOURCE_DIR}/replay/src)
target_link_libraries(parser-fuzzer PRIVATE
    lockstep::replay lockstep::net lockstep::present lockstep::script lockstep::authoring lockstep_outpost
    lockstep_frontier)
target_compile_definitions(parser-fuzzer PRIVATE LOCKSTEP_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_compile_options(parser-fuzzer PRIVATE ${LOCKSTEP_TEST_OPTIMISATION})
lockstep_configure(parser-fuzzer)
# It includes the replay library's private headers, whose names clash with those inside `World`.
set_source_files_properties(targets/replay_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A short pass from a fixed seed. Any finding ends the program, and so fails the test.
set(pass $<TARGET_FILE:parser-fuzzer> -seed=1 -verbosity=0 -artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/)
foreach(target replay framing snapshot state csv command content case path requests replies handshake server client looks
               art editor query)
    add_test(NAME Parsers.${target} COMMAND ${pass} --target=${target} -runs=300)
endforeach()
set_property(DIRECTORY PROPERTY LABELS parsers)

if(NOT LOCKSTEP_LIBFUZZER)
    target_compile_definitions(parser-fuzzer PRIVATE LOCKSTEP_SEEDS_ONLY)
    return()
endif()

target_link_options(parser-fuzzer PRIVATE -fsanitize=fuzzer)
# Tracing comparisons helps with the sizes and ticks in files, and would slow every match several times over.
foreach(target IN ITEMS lockstep_recording lockstep_remote lockstep_diagnose lockstep_testing lockstep_serve)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
foreach(target IN ITEMS lockstep_sim lockstep_script lockstep_net lockstep_present lockstep_authoring lockstep_outpost
                        parser-fuzzer)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endforeach()

add_test(NAME Parsers.FindAnIndexThatIsNotValidated COMMAND sh -c "\"$@\" || true" sh ${pass} --target=planted -runs=100000)
set_tests_properties(Parsers.FindAnIndexThatIsNotValidated PROPERTIES PASS_REGULAR_EXPRESSION "__n < this->size")

find_package(nlohmann_json CONFIG REQUIRED)

# The games are optimised, as a user's ordinary build is. Their faults are switched on by the environment.
lockstep_sim_binary(watched-game games/watched.cpp $<TARGET_NAME_IF_EXISTS:lockstep::script>)
lockstep_configure(watched-game)
target_compile_options(watched-game PRIVATE -O2 -g)
foreach(game watched-c-game watched-c-game-plain watched-c-game-edited)
    add_executable(${game})
    target_link_libraries(${game} PRIVATE lockstep::c)
    lockstep_configure(${game})
endforeach()
target_sources(watched-c-game PRIVATE games/linked.c)
target_compile_options(watched-c-game PRIVATE -O2 -g)

# Two commits, unoptimised. The second has an edit, and more lines above it and in its function.
file(READ games/linked.c source)
string(REPLACE "    int drag = speed / 4;" "    const int weight = 8;\n    (void)weight;\n    int drag = speed / 2;" source "${source}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/edited/linked.c.new "\n\n\n${source}")
configure_file(${CMAKE_CURRENT_BINARY_DIR}/edited/linked.c.new edited/linked.c COPYONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS games/linked.c)
target_sources(watched-c-game-plain PRIVATE games/linked.c)
target_sources(watched-c-game-edited PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/edited/linked.c)
target_compile_options(watched-c-game-plain PRIVATE -O0 -g)
target_compile_options(watched-c-game-edited PRIVATE -O0 -g)
set_target_properties(watched-c-game-edited PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(watched-game PRIVATE LOCKSTEP_CHECKED $<$<TARGET_EXISTS:lockstep::script>:WITH_SCRIPTS>)

lockstep_tests(watch nlohmann_json::nlohmann_json)
target_compile_definitions(watch_tests PRIVATE
    LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOCKSTEP_BIN_DIR="${PROJECT_BINARY_DIR}/bin"
    $<$<TARGET_EXISTS:lockstep::script>:WITH_SCRIPTS>)
add_dependencies(watch_tests replaycli watched-game watched-c-game watched-c-game-plain watched-c-game-edited)

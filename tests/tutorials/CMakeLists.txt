# The tutorials' folders are projects of their own. This builds the same sources, and follows each page with them.
set(tutorials ${PROJECT_SOURCE_DIR}/samples/tutorials)

add_library(sumo_rules STATIC ${tutorials}/new_game/sumo.cpp)
target_link_libraries(sumo_rules PUBLIC lockstep::sim)
lockstep_check_purity(sumo_rules)
lockstep_sim_binary(sumo-sim ${tutorials}/new_game/serve.cpp sumo_rules)

include(${tutorials}/existing_game/programs.cmake)

foreach(target IN ITEMS sumo_rules sumo-sim lander_loop lander_serve
                        lander_physics lander lander-sim tidied_physics tidied tidied-sim)
    lockstep_configure(${target})
    target_compile_options(${target} PRIVATE ${LOCKSTEP_TEST_OPTIMISATION})
endforeach()

foreach(name new_game existing_game)
    string(REPLACE _ - page ${name})
    add_test(NAME tutorials.${name}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/follow_page.sh ${PROJECT_SOURCE_DIR}/docs/tutorial-${page}.md
                     ${tutorials}/${name} $<TARGET_FILE_DIR:sumo-sim> $<TARGET_FILE:replaycli>)
endforeach()

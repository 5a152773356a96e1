# Runs the commands of the README and the guide. The tutorials' folders are projects of their own, so this builds
# the same sources for their pages.
set(tutorials ${PROJECT_SOURCE_DIR}/samples/tutorials)

add_library(sumo_rules STATIC ${tutorials}/new_game/sumo.cpp)
target_link_libraries(sumo_rules PUBLIC lockstep::sim)
lockstep_check_purity(sumo_rules)
lockstep_sim_binary(sumo-sim ${tutorials}/new_game/serve.cpp sumo_rules)

foreach(target IN ITEMS sumo_rules sumo-sim)
    lockstep_configure(${target})
    target_compile_options(${target} PRIVATE ${LOCKSTEP_TEST_OPTIMISATION})
endforeach()

# follow_page(TEST PAGE [TUTORIAL_FOLDER])
function(follow_page test page)
    add_test(NAME ${test}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/follow_page.sh ${PROJECT_SOURCE_DIR}/${page}
                     $<TARGET_FILE_DIR:sumo-sim> $<TARGET_FILE:replaycli> ${ARGN})
endfunction()

follow_page(tutorials.new_game docs/guide/tutorial-new-game.md ${tutorials}/new_game)


set(pages desyncs your-game fuzzing strategy-game)
# The other pages show Outpost's hashes, which cover its script.
if(TARGET lockstep::script)
    follow_page(guide.readme README.md)
    list(APPEND pages record-and-replay testing viewer entities)
    follow_page(guide.query docs/reference/query.md)
endif()
if(TARGET lockstep::net_enet)
    list(APPEND pages network-play)
    follow_page(tutorials.existing_game docs/guide/tutorial-existing-game.md ${tutorials}/existing_game)
endif()
follow_page(guide.guilty-line docs/reference/guilty-line.md)
foreach(page IN LISTS pages)
    follow_page(guide.${page} docs/guide/${page}.md)
endforeach()

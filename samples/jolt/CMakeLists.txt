lockstep_library(yard SAMPLE)
target_link_libraries(lockstep_yard PUBLIC lockstep::sim PRIVATE lockstep::jolt)
lockstep_embed_content(lockstep_yard DIRECTORY looks FUNCTION yard::looks)
lockstep_check_own_purity(lockstep_yard FLOATS)

# A program of its own, since all that links Jolt needs the instructions that Jolt was built for.
lockstep_sim_binary(jolt-sim serve.cpp lockstep_yard)
lockstep_configure(jolt-sim)
lockstep_second_build(jolt-sim-alt LINK lockstep::jolt lockstep_yard
    SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/src/game.cpp ${CMAKE_CURRENT_SOURCE_DIR}/serve.cpp)

find_package(box2d 2.4 CONFIG QUIET)
lockstep_optional_part(LOCKSTEP_WITH_BOX2D "${box2d_FOUND}" "the Box2D sample" "Box2D 2.4 (libbox2d-dev)")
if(NOT wanted)
    return()
endif()

# Box2D 2.4 calls libm, so there is no purity check here.
add_library(lockstep_box2d STATIC game.cpp)
target_include_directories(lockstep_box2d PUBLIC include)
target_link_libraries(lockstep_box2d PUBLIC lockstep::sim PRIVATE box2d::box2d)
target_compile_definitions(lockstep_box2d PUBLIC LOCKSTEP_WITH_BOX2D)
lockstep_exact_floats(lockstep_box2d)
lockstep_configure(lockstep_box2d)

lockstep_sim_binary(box2d-sim main.cpp lockstep_box2d)
lockstep_configure(box2d-sim)
lockstep_second_build(box2d-sim-alt LINK box2d::box2d
    SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/game.cpp ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)

# `./dev deps jolt` installs it here.
if(NOT CMAKE_CROSSCOMPILING)
    set(hints HINTS ${PROJECT_SOURCE_DIR}/build-jolt)
endif()
lockstep_find_jolt(${hints})
set(jolt_found OFF)
if(TARGET Jolt::Jolt)
    set(jolt_found ON)
endif()
lockstep_optional_part(LOCKSTEP_WITH_JOLT ${jolt_found} "3D physics (lockstep::jolt) and its sample"
    "Jolt Physics 5.5 (./dev deps jolt)")
if(NOT wanted)
    return()
endif()

lockstep_library(jolt)
target_link_libraries(lockstep_jolt PUBLIC lockstep::sim Jolt::Jolt)
lockstep_exact_floats(lockstep_jolt)

# A user's project, which `./dev package` builds from the installed package and from a git URL.
cmake_minimum_required(VERSION 3.22)
project(outside CXX)

if(LOCKSTEP_URL)
    include(FetchContent)
    set(LOCKSTEP_SIM_ONLY ON)
    FetchContent_Declare(lockstep GIT_REPOSITORY ${LOCKSTEP_URL} GIT_TAG ${LOCKSTEP_COMMIT})
    FetchContent_MakeAvailable(lockstep)
else()
    find_package(lockstep 0.1 REQUIRED COMPONENTS serve cli)
    add_executable(tool tool.cpp)
    target_link_libraries(tool PRIVATE lockstep::cli)
endif()

lockstep_sim_binary(counter counter.cpp)
lockstep_check_purity(counter)
lockstep_sim_binary(drifting counter.cpp)
target_compile_definitions(drifting PRIVATE DRIFT_AT=20)

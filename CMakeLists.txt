cmake_minimum_required(VERSION 3.22)
project(lockstep VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A deterministic simulation core with replay tooling")

option(LOCKSTEP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_CHECKED "Report fixed-point overflow instead of wrapping" OFF)
option(LOCKSTEP_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(LockstepTargets)

add_subdirectory(sim)

if(LOCKSTEP_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

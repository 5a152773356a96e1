cmake_minimum_required(VERSION 3.22)
project(lockstep VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A deterministic simulation core with replay tooling")

option(LOCKSTEP_SIM_ONLY "Build only the simulations: no replays, tools, tests or benchmarks, nor their libraries" OFF)
option(LOCKSTEP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LOCKSTEP_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(LOCKSTEP_THREAD_TESTS "With LOCKSTEP_SIM_ONLY, still build the tests of parallel loops" OFF)
option(LOCKSTEP_LIBFUZZER "With clang and the tests, build the fuzzer of the parsers" OFF)
option(LOCKSTEP_CHECKED "Report fixed-point overflow instead of wrapping" OFF)
option(LOCKSTEP_WERROR "Treat compiler warnings as errors" OFF)
set(LOCKSTEP_TEST_OPTIMISATION "" CACHE STRING "Optimisation flag for test sources, such as -O0 for a quick build")
set(LOCKSTEP_TOOL_OPTIMISATION "" CACHE STRING "The same for the tools, whose own code is never the hot part")

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

# There are no C++ modules here, and scanning for them would turn unity builds off.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(LockstepCases)
include(LockstepContent)
include(LockstepFloats)
include(LockstepJolt)
include(LockstepPurity)
include(LockstepServe)
include(LockstepSfml)
include(LockstepTargets)

# Inside another project, only what that links is built.
if(NOT PROJECT_IS_TOP_LEVEL)
    set(only_on_demand EXCLUDE_FROM_ALL)
endif()

add_subdirectory(sim ${only_on_demand})
add_subdirectory(platform ${only_on_demand})
add_subdirectory(replay/remote/serve ${only_on_demand})
add_subdirectory(sim/script ${only_on_demand})
if(NOT LOCKSTEP_SIM_ONLY)
    add_subdirectory(sim/jolt ${only_on_demand})
endif()
add_subdirectory(samples ${only_on_demand})
if(LOCKSTEP_SIM_ONLY)
    if(LOCKSTEP_THREAD_TESTS)
        add_subdirectory(tests)
    endif()
    return()
endif()

add_subdirectory(present ${only_on_demand})
add_subdirectory(replay ${only_on_demand})
add_subdirectory(net ${only_on_demand})
add_subdirectory(bindings/c ${only_on_demand})
add_subdirectory(tools ${only_on_demand})

if(LOCKSTEP_BUILD_TESTS OR LOCKSTEP_BUILD_BENCHMARKS)
    enable_language(C)
endif()

if(LOCKSTEP_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(LOCKSTEP_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT TARGET lockstep_lua)
    include(LockstepInstall)
endif()

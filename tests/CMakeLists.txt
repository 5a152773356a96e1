find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

include_directories(.)

# Makes the GoogleTest program NAME_tests from every .cpp file below the calling folder. Those in a posix/ folder drive
# the tool through sh or an X server, and those in windows/ through Windows' API.
function(lockstep_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
    lockstep_keep_own_system(sources)
    add_executable(${name}_tests ${sources})
    lockstep_console_program(${name}_tests)
    target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
    target_compile_options(${name}_tests PRIVATE ${LOCKSTEP_TEST_OPTIMISATION})
    lockstep_configure(${name}_tests)
    # Mesa's OpenGL driver leaks a few blocks, and is unloaded before a suppression could name it.
    if(name MATCHES "^(present_sfml|play|viewer|editor)$")
        set(properties ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name} ${properties})
endfunction()

add_subdirectory(threads)
if(LOCKSTEP_SIM_ONLY)
    return()
endif()

add_subdirectory(support)
add_subdirectory(purity)
add_subdirectory(sim)
add_subdirectory(neighbours)
add_subdirectory(replay)
add_subdirectory(cli)
add_subdirectory(serve)
add_subdirectory(suite)
add_subdirectory(replays)
add_subdirectory(fuzz)
add_subdirectory(formats)
add_subdirectory(net)
add_subdirectory(samples)
add_subdirectory(c)
add_subdirectory(floats)

if(TARGET lockstep::jolt)
    add_subdirectory(jolt)
endif()

if(TARGET lockstep::script)
    add_subdirectory(script)
endif()

add_subdirectory(present)
add_subdirectory(viewer/model)
add_subdirectory(editor/model)
add_subdirectory(play)
if(WIN32)
    return()
endif()

# These need a POSIX shell or an X server.
add_subdirectory(tutorials)
add_subdirectory(parsers)
# A sanitizer has the heap for itself, and does not run under a debugger.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_subdirectory(watch)
endif()
if(TARGET lockstep::present_sfml)
    add_subdirectory(present_sfml)
endif()
add_subdirectory(viewer/window)
add_subdirectory(editor/window)

# `./dev package` builds these as a project of their own. This target shows them to clang-tidy.
add_library(outside_sources OBJECT EXCLUDE_FROM_ALL outside/counter.cpp outside/shipped.cpp outside/tool.cpp)
target_link_libraries(outside_sources PRIVATE lockstep::cli)
set_target_properties(outside_sources PROPERTIES UNITY_BUILD OFF)

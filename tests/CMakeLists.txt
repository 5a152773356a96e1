find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Makes the GoogleTest program NAME_tests from every .cpp file below the calling folder.
function(lockstep_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(${name}_tests ${sources})
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
    target_compile_options(${name}_tests PRIVATE ${LOCKSTEP_TEST_OPTIMISATION})
    lockstep_configure(${name}_tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(support)
add_subdirectory(purity)
add_subdirectory(sim)
add_subdirectory(replay)
add_subdirectory(cli)

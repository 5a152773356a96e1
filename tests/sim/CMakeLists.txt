find_package(Boost CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

lockstep_tests(sim lockstep::sim rapidcheck)

# LOCKSTEP_CHECKED changes inline functions, so this program shares no object file with the library.
add_executable(checked_math_tests math/checked_build.cpp ${PROJECT_SOURCE_DIR}/sim/src/base/assert.cpp)
target_compile_definitions(checked_math_tests PRIVATE LOCKSTEP_CHECKED)
target_include_directories(checked_math_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/include)
target_link_libraries(checked_math_tests PRIVATE Boost::headers GTest::gtest_main)
lockstep_configure(checked_math_tests)
gtest_discover_tests(checked_math_tests DISCOVERY_MODE PRE_TEST)

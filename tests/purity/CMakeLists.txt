if(NOT LOCKSTEP_PURITY OR NOT TARGET lockstep_sim_purity)
    return()
endif()

# One test builds the project in fixtures/ and keeps what the builds print; the others read that.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/fixtures)
add_test(NAME Purity.CleanCodeBuildsAndFaultyCodeDoesNot
    COMMAND ${CMAKE_COMMAND} -Dfolder=${folder} -Dgenerator=${CMAKE_GENERATOR} -Dcompiler=${CMAKE_CXX_COMPILER}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/build_fixtures.cmake)
set_tests_properties(Purity.CleanCodeBuildsAndFaultyCodeDoesNot PROPERTIES FIXTURES_SETUP purity)

function(expect_finding name file finding)
    add_test(NAME Purity.${name} COMMAND ${CMAKE_COMMAND} -E cat ${folder}/faulty.log)
    set_tests_properties(Purity.${name} PROPERTIES
        FIXTURES_REQUIRED purity PASS_REGULAR_EXPRESSION "fixtures/${file}: error: ${finding}")
endfunction()

expect_finding(FindsFloatArithmetic floats.cpp "float arithmetic in 'scaled\\(int\\)'. use lockstep::Fixed")
expect_finding(FindsFloatComparison floats.cpp "float arithmetic in 'closer\\(float const&")
expect_finding(FindsLongDouble floats.cpp "float arithmetic (in 'widened|through '__multf3)")
expect_finding(FindsFloatsInAHeadersTemplate floats.cpp "float arithmetic in 'int halved<int>\\(int\\)'")
expect_finding(FindsFixedFromFloat floats.cpp "float arithmetic in 'lockstep::Fixed lockstep::Fixed::from_float")
expect_finding(FindsLibm floats.cpp "libm function 'sin'")

expect_finding(FindsCClock symbols.cpp "clock 'time'")
expect_finding(FindsChronoClock symbols.cpp "clock 'std::chrono::steady_clock::now'")
expect_finding(FindsRand symbols.cpp "outside randomness 'rand'")
expect_finding(FindsRandomDevice symbols.cpp "outside randomness 'std::random_device'")
expect_finding(FindsDistribution symbols.cpp "outside randomness 'std::uniform_int_distribution'")
expect_finding(FindsStdio symbols.cpp "input or output 'fopen(64)?'")
expect_finding(FindsIostream symbols.cpp "input or output 'std::cout'")
expect_finding(FindsSocket symbols.cpp "input or output 'socket'")
expect_finding(FindsGetenv symbols.cpp "environment 'getenv'")
expect_finding(FindsLocale symbols.cpp "locale 'setlocale'")
expect_finding(FindsThreadId symbols.cpp "thread 'std::this_thread'")
expect_finding(FindsUnstableSort symbols.cpp "unstable ordering 'std::sort'")
expect_finding(FindsUnorderedContainer symbols.cpp "unordered container 'std::unordered_set'")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    expect_finding(FindsCycleCounter symbols.cpp "clock in 'cycles\\(\\)'")
    expect_finding(FindsRandomInstruction symbols.cpp "outside randomness in 'noise\\(")
endif()

expect_finding(FindsNamespaceVariable globals.cpp "mutable global 'game::score'")
expect_finding(FindsFileLocalVariable globals.cpp "mutable global 'game::\\(anonymous namespace\\)::hidden'")
expect_finding(FindsStaticMember globals.cpp "mutable global 'game::Unit::count'")
expect_finding(FindsLocalStatic globals.cpp "mutable global 'game::next_id\\(\\)::last'")
expect_finding(FindsThreadLocal globals.cpp "mutable global 'game::scratch'")
expect_finding(FindsMutablePointerToConst globals.cpp "mutable global 'game::title'")
expect_finding(FindsVariableNamedLikeAConstant globals.cpp "mutable global 'game::limit'")

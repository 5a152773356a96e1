find_package(benchmark CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
include(LockstepXxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(lockstep_benchmarks main.cpp support/reporter.cpp ${sources})
target_include_directories(lockstep_benchmarks PRIVATE .)
target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(lockstep_benchmarks PRIVATE lockstep::c lockstep::authoring lockstep::net lockstep::playback lockstep::present lockstep::replay
    lockstep::threads lockstep_minimal lockstep_outpost benchmark::benchmark fmt::fmt)
target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_OUTPOST_SIM="$<TARGET_FILE:outpost-sim>")
# Not a dependency: its benchmark is skipped until the tool is built.
target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_REPLAYCLI="${PROJECT_BINARY_DIR}/bin/replaycli")
lockstep_use_xxhash(lockstep_benchmarks)
lockstep_configure(lockstep_benchmarks)

add_executable(late-outpost-sim replay/late_outpost.cpp)
target_link_libraries(late-outpost-sim PRIVATE lockstep::serve lockstep_outpost)
lockstep_configure(late-outpost-sim)
add_dependencies(lockstep_benchmarks outpost-sim late-outpost-sim)
target_compile_definitions(lockstep_benchmarks PRIVATE
    LOCKSTEP_EARLY_OUTPOST="$<TARGET_FILE:outpost-sim>" LOCKSTEP_LATE_OUTPOST="$<TARGET_FILE:late-outpost-sim>")

if(TARGET lockstep::gui)
    target_link_libraries(lockstep_benchmarks PRIVATE lockstep::gui)
    target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_HAS_GUI)
endif()

# The peers. Each is optional.
find_package(box2d 2.4 CONFIG QUIET)
if(box2d_FOUND)
    target_link_libraries(lockstep_benchmarks PRIVATE box2d::box2d)
    target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_HAS_BOX2D)
endif()

if(TARGET lockstep_yard)
    target_link_libraries(lockstep_benchmarks PRIVATE lockstep_yard)
    target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_HAS_JOLT)
endif()

find_package(EnTT 3.13 CONFIG QUIET HINTS ${PROJECT_BINARY_DIR}/peers/lib/EnTT/cmake)
if(EnTT_FOUND)
    target_link_libraries(lockstep_benchmarks PRIVATE EnTT::EnTT)
    target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_HAS_ENTT)
endif()

find_package(Boost 1.74 CONFIG QUIET COMPONENTS serialization)
if(TARGET Boost::serialization)
    target_link_libraries(lockstep_benchmarks PRIVATE Boost::serialization)
    target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_HAS_BOOST_ARCHIVE)
endif()

find_path(LOCKSTEP_FIXMATH_INCLUDE_DIR libfixmath/fix16.h)
find_library(LOCKSTEP_FIXMATH_LIBRARY NAMES libfixmath fixmath)
if(LOCKSTEP_FIXMATH_INCLUDE_DIR AND LOCKSTEP_FIXMATH_LIBRARY)
    target_include_directories(lockstep_benchmarks SYSTEM PRIVATE ${LOCKSTEP_FIXMATH_INCLUDE_DIR})
    target_link_libraries(lockstep_benchmarks PRIVATE ${LOCKSTEP_FIXMATH_LIBRARY})
    target_compile_definitions(lockstep_benchmarks PRIVATE LOCKSTEP_HAS_FIXMATH)
endif()

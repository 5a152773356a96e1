find_package(fmt CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

# What a shipped game links. The tools' parts build on it in this order, and may use its private headers.
lockstep_library(recording)
target_link_libraries(lockstep_recording PUBLIC lockstep::sim PRIVATE lockstep::platform PkgConfig::zstd fmt::fmt)

include_directories(src)
add_subdirectory(remote)
add_subdirectory(diagnose)
add_subdirectory(testing)

lockstep_library(replay BUNDLE)
target_link_libraries(lockstep_replay INTERFACE lockstep::testing)

find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

lockstep_library(replay)
target_link_libraries(lockstep_replay
    PUBLIC lockstep::sim lockstep::serve
    PRIVATE Threads::Threads PkgConfig::zstd fmt::fmt nlohmann_json::nlohmann_json)

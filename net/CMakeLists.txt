find_package(fmt CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

lockstep_library(net)
target_link_libraries(lockstep_net PUBLIC lockstep::recording PRIVATE lockstep::platform PkgConfig::sodium PkgConfig::zstd fmt::fmt)

add_subdirectory(enet)

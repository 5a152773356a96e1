pkg_check_modules(enet QUIET IMPORTED_TARGET GLOBAL libenet)
lockstep_optional_part(LOCKSTEP_WITH_ENET "${enet_FOUND}" "the UDP transport (host and join)" "ENet (libenet-dev)")
if(NOT wanted)
    return()
endif()

lockstep_library(net_enet)
target_link_libraries(lockstep_net_enet PUBLIC lockstep::net PRIVATE PkgConfig::enet)
target_compile_definitions(lockstep_net_enet INTERFACE LOCKSTEP_WITH_ENET)

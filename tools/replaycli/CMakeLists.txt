find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

lockstep_library(cli)
lockstep_include_bytes(lockstep_cli page/page.css page/player.html page/player.js)
target_link_libraries(lockstep_cli
    PUBLIC lockstep::replay lockstep::present
    PRIVATE lockstep::process lockstep::net $<TARGET_NAME_IF_EXISTS:lockstep::threads> $<TARGET_NAME_IF_EXISTS:lockstep::net_enet>
        Boost::program_options fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog
        $<TARGET_NAME_IF_EXISTS:lockstep::present_sfml>)
if(TARGET lockstep::present_sfml)
    target_link_libraries(lockstep_cli PRIVATE lockstep::devices lockstep::play_window)
endif()

target_link_libraries(lockstep_cli PRIVATE $<TARGET_NAME_IF_EXISTS:lockstep::viewer> $<TARGET_NAME_IF_EXISTS:lockstep::editor>)

add_executable(replaycli main.cpp)
add_executable(lockstep::replaycli ALIAS replaycli)
target_link_libraries(replaycli PRIVATE lockstep::cli lockstep_minimal lockstep_outpost lockstep_desyncs lockstep_floats lockstep_frontier
    $<TARGET_NAME_IF_EXISTS:lockstep_box2d>)
lockstep_configure(replaycli)
lockstep_console_program(replaycli)

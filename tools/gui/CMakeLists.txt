# Without SFML, the build has already said that there are no windows.
if(NOT TARGET lockstep::present_sfml)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui QUIET IMPORTED_TARGET GLOBAL imgui)
lockstep_optional_part(LOCKSTEP_WITH_IMGUI "${imgui_FOUND}" "the viewer and the editor" "Dear ImGui (libimgui-dev)")
if(NOT wanted)
    return()
endif()

lockstep_library(gui)
target_link_libraries(lockstep_gui PUBLIC lockstep::playback lockstep::present_sfml PkgConfig::imgui)

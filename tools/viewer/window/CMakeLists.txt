if(NOT TARGET lockstep::gui)
    return()
endif()
find_package(fmt CONFIG REQUIRED)

lockstep_library(viewer)
target_link_libraries(lockstep_viewer
    PUBLIC lockstep::playback lockstep::present
    PRIVATE lockstep::gui lockstep::devices lockstep::process fmt::fmt)
target_compile_definitions(lockstep_viewer INTERFACE LOCKSTEP_WITH_VIEWER)

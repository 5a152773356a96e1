if(NOT TARGET lockstep::gui)
    return()
endif()
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)

lockstep_library(editor)
target_link_libraries(lockstep_editor
    PUBLIC lockstep::authoring lockstep::present
    PRIVATE lockstep::gui lockstep::devices lockstep::play lockstep::platform fmt::fmt Threads::Threads)
target_compile_definitions(lockstep_editor INTERFACE LOCKSTEP_WITH_EDITOR)

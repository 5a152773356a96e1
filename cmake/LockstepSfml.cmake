# All that depends on SFML's version when building: its third renamed the components and the targets.
include_guard(GLOBAL)

# Sets SFML_FOUND, and `sfml_window`, `sfml_graphics` and `sfml_audio` to the targets.
macro(lockstep_find_sfml)
    find_package(SFML 3 CONFIG QUIET COMPONENTS Graphics Audio Window System)
    if(SFML_FOUND)
        set(sfml_window SFML::Window)
        set(sfml_graphics SFML::Graphics)
        set(sfml_audio SFML::Audio)
    else()
        find_package(SFML 2.5 CONFIG QUIET COMPONENTS graphics audio window system)
        set(sfml_window sfml-window)
        set(sfml_graphics sfml-graphics)
        set(sfml_audio sfml-audio)
    endif()
endmacro()

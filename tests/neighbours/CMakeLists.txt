# Lockstep beside a game's own libraries. The module stands for a game's shared library: it has its own copy of
# every inline function and variable.
add_library(neighbours_module SHARED module.cpp)
target_link_libraries(neighbours_module PRIVATE lockstep::sim)
set_target_properties(neighbours_module PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# It keeps its copy of the static library to itself too, as a DLL does.
if(NOT APPLE AND NOT MSVC)
    target_link_options(neighbours_module PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_target_properties(neighbours_module PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
lockstep_configure(neighbours_module)

lockstep_tests(neighbours lockstep::sim neighbours_module)
target_include_directories(neighbours_tests SYSTEM PRIVATE ${LOCKSTEP_TOML_INCLUDE_DIR})
# Without optimisation, the game's toml++ keeps every function for the linker to choose.
set_source_files_properties(own_toml_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O0;-UNDEBUG")

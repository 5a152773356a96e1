find_package(nlohmann_json CONFIG REQUIRED)

lockstep_library(diagnose)
target_link_libraries(lockstep_diagnose PUBLIC lockstep::remote PRIVATE lockstep::process fmt::fmt nlohmann_json::nlohmann_json)

# gdb's script is built in, as a list of bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/watch/debugger.py)
file(READ src/watch/debugger.py script HEX)
string(REGEX REPLACE "(..)" "0x\\1," script "${script}")
file(CONFIGURE OUTPUT generated/debugger_script.inc CONTENT "${script}\n")
target_include_directories(lockstep_diagnose PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(src/watch/debugger.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

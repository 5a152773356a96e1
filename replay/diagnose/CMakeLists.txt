find_package(nlohmann_json CONFIG REQUIRED)

lockstep_library(diagnose)
target_include_directories(lockstep_diagnose PRIVATE ../remote/src)
target_link_libraries(lockstep_diagnose PUBLIC lockstep::remote PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

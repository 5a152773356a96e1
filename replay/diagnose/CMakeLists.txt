find_package(nlohmann_json CONFIG REQUIRED)

lockstep_library(diagnose)
target_link_libraries(lockstep_diagnose PUBLIC lockstep::remote PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

find_package(glm CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

lockstep_library(present)
target_link_libraries(lockstep_present PUBLIC lockstep::sim glm::glm PRIVATE tomlplusplus::tomlplusplus)

add_subdirectory(sfml)
if(LOCKSTEP_WITH_SFML)
    add_subdirectory(devices)
endif()

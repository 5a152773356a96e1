find_package(glm CONFIG REQUIRED)

lockstep_library(present)
target_link_libraries(lockstep_present PUBLIC lockstep::sim glm::glm)

add_subdirectory(sfml)
if(TARGET lockstep::present_sfml)
    add_subdirectory(devices)
endif()

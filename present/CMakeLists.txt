find_package(glm CONFIG REQUIRED)

lockstep_library(present)
target_link_libraries(lockstep_present PUBLIC lockstep::sim glm::glm)

find_package(nlohmann_json CONFIG QUIET)
if(CMAKE_CROSSCOMPILING)
    # The build machine's /usr/include would hide the target's C library.
    set(only_prefixes NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
endif()
find_path(LOCKSTEP_TINYGLTF_DIR tiny_gltf.h ${only_prefixes})
find_path(LOCKSTEP_STB_DIR stb_image.h PATH_SUFFIXES stb ${only_prefixes})
set(found OFF)
if(nlohmann_json_FOUND AND LOCKSTEP_TINYGLTF_DIR AND LOCKSTEP_STB_DIR)
    set(found ON)
endif()
lockstep_optional_part(LOCKSTEP_WITH_ART ${found} "images and models in looks"
    "TinyGLTF, stb and nlohmann/json (libtinygltf-dev, libstb-dev, nlohmann-json3-dev)")
if(wanted)
    set(decoders art/accessors.cpp art/document.cpp art/gltf.cpp art/image.cpp)
    target_sources(lockstep_present PRIVATE ${decoders})
    set_source_files_properties(art/document.cpp art/image.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    # Parsing the JSON is a small part of loading a model, and optimising the parser is most of this library's build.
    if(NOT MSVC)
        set_source_files_properties(art/document.cpp PROPERTIES COMPILE_OPTIONS "-O0;-U_FORTIFY_SOURCE")
    endif()
    target_include_directories(lockstep_present SYSTEM PRIVATE ${LOCKSTEP_TINYGLTF_DIR} ${LOCKSTEP_STB_DIR}
        $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(lockstep_present PUBLIC LOCKSTEP_WITH_ART)
endif()

add_subdirectory(sfml)
if(TARGET lockstep::present_sfml)
    add_subdirectory(devices)
endif()

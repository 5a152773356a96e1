# `cmake --install`, the files behind `find_package(lockstep)`, and the packages. Include it after every target.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lockstep)

# Each library is a component with an export of its own, so that asking for one finds only what that one links.
get_property(components GLOBAL PROPERTY LOCKSTEP_LIBRARIES)
set(component_links "")
foreach(name IN LISTS components)
    get_target_property(folder lockstep_${name} SOURCE_DIR)
    install(TARGETS lockstep_${name} EXPORT lockstep-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT lockstep-${name} NAMESPACE lockstep:: DESTINATION ${config_dir})
    if(EXISTS ${folder}/include)
        install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
    endif()

    get_target_property(linked lockstep_${name} LINK_LIBRARIES)
    if(NOT linked)
        get_target_property(linked lockstep_${name} INTERFACE_LINK_LIBRARIES)
    endif()
    set(links "")
    foreach(link IN LISTS linked)
        string(REGEX REPLACE "^\\$<TARGET_NAME_IF_EXISTS:(.*)>$" "\\1" link "${link}")
        if(TARGET "${link}" OR (link MATCHES "::|^sfml-" AND NOT link MATCHES "^lockstep::"))
            list(APPEND links "${link}")
        endif()
    endforeach()
    string(APPEND component_links "set(_lockstep_links_${name} \"${links}\")\n")
endforeach()

# The C library has all that it links inside.
list(APPEND components c)
string(APPEND component_links "set(_lockstep_links_c \"\")\n")
install(TARGETS lockstep_c EXPORT lockstep-c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT lockstep-c NAMESPACE lockstep:: DESTINATION ${config_dir})
install(DIRECTORY bindings/c/include/ TYPE INCLUDE)
file(RELATIVE_PATH pc_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(bindings/c/lockstep.pc.in lockstep.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lockstep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(TARGETS replaycli EXPORT lockstep-replaycli)
install(EXPORT lockstep-replaycli NAMESPACE lockstep:: DESTINATION ${config_dir})

configure_file(cmake/lockstep-config.cmake.in lockstep-config.cmake @ONLY)
write_basic_package_version_file(lockstep-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/lockstep-config.cmake ${PROJECT_BINARY_DIR}/lockstep-config-version.cmake
    cmake/LockstepCases.cmake cmake/LockstepContent.cmake cmake/LockstepPurity.cmake cmake/LockstepServe.cmake
    cmake/LockstepFloats.cmake cmake/LockstepJolt.cmake cmake/LockstepSfml.cmake
    DESTINATION ${config_dir})
install(DIRECTORY cmake/cases cmake/purity cmake/windows DESTINATION ${config_dir})

# The tool writes both from its table of commands.
add_custom_command(OUTPUT replaycli.1 replaycli.bash
    COMMAND replaycli --man > replaycli.1
    COMMAND replaycli --completion > replaycli.bash
    DEPENDS replaycli)
add_custom_target(replaycli_manual ALL DEPENDS replaycli.1 replaycli.bash)
install(FILES ${PROJECT_BINARY_DIR}/replaycli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/replaycli.bash RENAME replaycli
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
# With the files that the pages link to and use, in the same places.
install(DIRECTORY docs samples TYPE DOC PATTERN build EXCLUDE)
install(DIRECTORY bindings/c/include DESTINATION ${CMAKE_INSTALL_DOCDIR}/bindings/c)
install(DIRECTORY bindings/csharp DESTINATION ${CMAKE_INSTALL_DOCDIR}/bindings)
install(DIRECTORY tests/replays DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests FILES_MATCHING PATTERN *.replay)
install(PROGRAMS tests/serve/counter.py DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/serve)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Lockstep maintainers")
set(CPACK_PACKAGE_VENDOR "The Lockstep maintainers")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-dev, libxxhash-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdb, pkg-config, libfmt-dev, libzstd-dev, nlohmann-json3-dev")
include(CPack)

lockstep_library(platform)
target_link_libraries(lockstep_platform PUBLIC lockstep::sim)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(lockstep_platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endif()

# A served simulation needs no files or sockets, and some of its targets have none.
if(LOCKSTEP_SIM_ONLY)
    set_property(TARGET lockstep_platform PROPERTY SOURCES
        src/cloning.cpp src/heap.cpp src/imports.cpp src/served_streams.cpp src/surroundings.cpp)
    return()
endif()
if(WIN32)
    target_link_libraries(lockstep_platform PRIVATE advapi32 ws2_32)
    # Winsock's headers must come before that of Windows.
    set_source_files_properties(src/windows/socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    # See src/windows/utf8_paths.cpp.
    set(conversion _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_compile_definitions(lockstep_platform PRIVATE LOCKSTEP_WRAPS_CODECVT)
    target_link_options(lockstep_platform INTERFACE LINKER:--wrap=${conversion},--undefined=__wrap_${conversion})
endif()

add_subdirectory(process)
add_subdirectory(threads)

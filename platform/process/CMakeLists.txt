lockstep_library(process)
target_link_libraries(lockstep_process PUBLIC lockstep::platform)

if(NOT WIN32)
    find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
    target_link_libraries(lockstep_process PRIVATE Boost::filesystem)
    # Boost declares `use_vfork` everywhere, and defines what is behind it only when told to.
    target_compile_definitions(lockstep_process PRIVATE BOOST_POSIX_HAS_VFORK=1)
endif()

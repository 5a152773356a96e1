find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)

lockstep_library(process)
target_link_libraries(lockstep_process PUBLIC lockstep::platform PRIVATE Boost::filesystem)
# Boost declares `use_vfork` everywhere, and defines what is behind it only when told to.
target_compile_definitions(lockstep_process PRIVATE BOOST_POSIX_HAS_VFORK=1)

# xxHash, in the fastest form that the target has. Every form gives the same hashes.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

find_path(LOCKSTEP_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(LOCKSTEP_XXHASH_LIBRARY xxhash)

# Only the shared library on x86-64 picks vector code at run time. Elsewhere the header alone is enough.
if(LOCKSTEP_XXHASH_LIBRARY)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_INCLUDES ${LOCKSTEP_XXHASH_INCLUDE_DIR})
    set(CMAKE_REQUIRED_LIBRARIES ${LOCKSTEP_XXHASH_LIBRARY})
    check_cxx_source_compiles("
        #include <xxh_x86dispatch.h>
        int main() { return XXH3_64bits_dispatch(\"\", 0) == 0; }" LOCKSTEP_XXHASH_DISPATCH)
    cmake_pop_check_state()
endif()

function(lockstep_use_xxhash target)
    target_include_directories(${target} SYSTEM PRIVATE ${LOCKSTEP_XXHASH_INCLUDE_DIR})
    if(LOCKSTEP_XXHASH_DISPATCH)
        target_compile_definitions(${target} PRIVATE LOCKSTEP_XXHASH_DISPATCH)
        target_link_libraries(${target} PRIVATE ${LOCKSTEP_XXHASH_LIBRARY})
    endif()
endfunction()

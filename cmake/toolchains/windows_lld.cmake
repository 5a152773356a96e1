# Links a MinGW cross build with lld. MinGW's own linker takes minutes over the many sections of unoptimised or heavily
# templated code, and its g++ will use no other, so clang drives the link.
foreach(rule CMAKE_CXX_LINK_EXECUTABLE CMAKE_CXX_CREATE_SHARED_LIBRARY)
    string(REPLACE "<CMAKE_CXX_COMPILER>" "clang++-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread"
        ${rule} "${${rule}}")
endforeach()

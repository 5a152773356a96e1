# macOS on ARM64, through the clang and the system headers that Zig carries. It links, but nothing here can run it.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
# CMake takes each tool as one program, so ./dev macos writes a script for each of Zig's commands.
set(tools ${CMAKE_CURRENT_LIST_DIR}/../../build-zig/macos)
set(CMAKE_C_COMPILER ${tools}/cc)
set(CMAKE_CXX_COMPILER ${tools}/c++)
set(CMAKE_AR ${tools}/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${tools}/ranlib CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")

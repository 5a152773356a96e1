# 32-bit x86 Linux: no __int128, and int64_t aligned to four bytes.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_CXX_COMPILER i686-linux-gnu-g++)
# A static program runs without the target's libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

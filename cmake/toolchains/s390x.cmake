# Big-endian Linux. Run with qemu-s390x.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR s390x)
set(CMAKE_CXX_COMPILER s390x-linux-gnu-g++)
# A static program runs without the target's libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# This machine, with GCC and libstdc++.
set(CMAKE_CXX_COMPILER g++)

add_library(lockstep_test_heap OBJECT heap.cpp)
lockstep_configure(lockstep_test_heap)

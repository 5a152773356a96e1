#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include <malloc.h>

namespace {

std::atomic<std::size_t> heap_allocations;
std::atomic<std::size_t> heap_bytes;
std::atomic<std::size_t> heap_peak;

}  // namespace

namespace lockstep::test {

HeapWatch::HeapWatch() : first_allocation_(heap_allocations), first_bytes_(heap_bytes) {
    heap_peak = first_bytes_;
}

std::size_t HeapWatch::allocations() const { return heap_allocations - first_allocation_; }

std::size_t HeapWatch::peak_bytes() const { return heap_peak - first_bytes_; }

}  // namespace lockstep::test

#ifndef __SANITIZE_ADDRESS__

// The array and nothrow forms call these.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max(static_cast<std::size_t>(alignment), sizeof memory), size) != 0) {
        throw std::bad_alloc();
    }
    ++heap_allocations;
    heap_peak = std::max<std::size_t>(heap_peak, heap_bytes += malloc_usable_size(memory));
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    heap_bytes -= malloc_usable_size(memory);
    std::free(memory);
}

void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}

#endif

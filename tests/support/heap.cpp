#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> heap_allocations;
std::atomic<std::size_t> heap_bytes;
std::atomic<std::size_t> heap_peak;

/// Stands before each block, so that freeing it needs no help from the system's allocator.
struct BlockHeader {
    void* start;
    std::size_t size;
};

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
    const std::size_t aligned_to = std::max(static_cast<std::size_t>(alignment), sizeof(BlockHeader));
    std::size_t room = size + aligned_to;
    void* const start = size < SIZE_MAX / 2 ? std::malloc(room + sizeof(BlockHeader)) : nullptr;
    if (start == nullptr) throw std::bad_alloc();
    void* memory = static_cast<BlockHeader*>(start) + 1;
    std::align(aligned_to, size, memory, room);
    static_cast<BlockHeader*>(memory)[-1] = {start, size};
    ++heap_allocations;
    heap_peak = std::max<std::size_t>(heap_peak, heap_bytes += size);
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    const BlockHeader header = static_cast<BlockHeader*>(memory)[-1];
    heap_bytes -= header.size;
    std::free(header.start);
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

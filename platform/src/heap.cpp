#include <cstdlib>

#include <lockstep/platform/surroundings.hpp>

#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>
#include <optional>

#include <malloc.h>

#include "imports.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): glibc's second names for the two
extern "C" void* __libc_malloc(std::size_t size);
extern "C" void __libc_free(void* block);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace lockstep::platform {
namespace {

/// Freed blocks wait here, oldest first, so that what a stale pointer reads depends on the fill alone.
class Quarantine {
public:
    void add(void* block) {
        const std::scoped_lock lock(mutex_);
        while (count_ == blocks_.size() || (count_ > 0 && bytes_ > most_bytes)) {
            bytes_ -= malloc_usable_size(blocks_[first_]);
            __libc_free(blocks_[first_]);
            first_ = (first_ + 1) % blocks_.size();
            --count_;
        }
        blocks_[(first_ + count_++) % blocks_.size()] = block;
        bytes_ += malloc_usable_size(block);
    }

private:
    /// Many ticks of most games' garbage, and little beside the memory of a game.
    static constexpr std::size_t most_bytes = 16U << 20;

    std::mutex mutex_;
    std::array<void*, 1U << 16> blocks_{};
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    std::size_t bytes_ = 0;
};

std::optional<std::uint8_t> fill_of_new;
std::optional<std::uint8_t> fill_of_freed;
/// Never destroyed, since blocks are freed up to the last moment.
Quarantine* quarantine = nullptr;

void* filling_malloc(std::size_t size) {
    void* const block = __libc_malloc(size);
    if (block != nullptr && fill_of_new) std::memset(block, *fill_of_new, malloc_usable_size(block));
    return block;
}

void filling_free(void* block) {
    if (block == nullptr) return;
    if (fill_of_freed) std::memset(block, *fill_of_freed, malloc_usable_size(block));
    quarantine->add(block);
}

/// It always moves the block, as the real one may.
void* filling_realloc(void* block, std::size_t size) {
    if (block == nullptr) return filling_malloc(size);
    void* const moved = size != 0 ? filling_malloc(size) : nullptr;
    if (moved != nullptr) std::memcpy(moved, block, std::min(size, malloc_usable_size(block)));
    if (moved != nullptr || size == 0) filling_free(block);
    return moved;
}

/// A sanitizer or the game may have put another in its place.
bool has_glibc_allocator() {
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::size_t before = in_use();
    void* volatile block = std::malloc(100'000);
    const bool counted = in_use() > before;
    std::free(block);
    return counted;
}

bool take_over_heap() {
    static const bool taken = [] {
        if (!has_glibc_allocator()) return false;
        quarantine = new Quarantine;
        return replace_imports(
            {{"malloc", filling_malloc}, {"free", filling_free}, {"realloc", filling_realloc}});
    }();
    return taken;
}

}  // namespace

bool fill_new_blocks(std::uint8_t fill) {
    fill_of_new = fill;
    return take_over_heap();
}

bool fill_freed_blocks(std::uint8_t fill) {
    fill_of_freed = fill;
    return take_over_heap();
}

}  // namespace lockstep::platform

#else

bool lockstep::platform::fill_new_blocks(std::uint8_t /*fill*/) { return false; }
bool lockstep::platform::fill_freed_blocks(std::uint8_t /*fill*/) { return false; }

#endif

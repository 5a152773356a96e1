#include "disturber.hpp"

#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace lockstep::detail {
namespace {

/// Called through volatile pointers, these cannot be inlined or dropped as having no effect.
void* (*const volatile fill_bytes)(void*, int, std::size_t) = std::memset;
void (*const volatile fill_stack)(std::uint8_t) = [](std::uint8_t fill) {
    std::array<std::uint8_t, 32768> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    fill_bytes(stack.data(), fill, stack.size());
};

}  // namespace

Disturber::Disturber(Disturbance disturbance)
    : disturbance_(std::move(disturbance)), random_(disturbance_.heap_seed, "lockstep.heap") {
    if (!disturbance_.locale.empty()) use_comma_locale(disturbance_.locale);
#if defined(__GLIBC__)
    // This reaches blocks of any size. New ones get the complement of the low byte, and 0 would mean "off".
    if (disturbance_.fill) mallopt(M_PERTURB, 0x1ff ^ *disturbance_.fill);
#endif
}

void Disturber::stir() {
    if (disturbance_.heap_seed != 0 || disturbance_.fill) stir_heap();
    if (disturbance_.fill) fill_stack(*disturbance_.fill);
}

/// Allocators hand out the block of a size that was freed last, so the order of freeing sets later addresses.
void Disturber::stir_heap() {
    constexpr std::size_t small_sizes = 64;
    constexpr std::size_t large_sizes = 4;
    constexpr std::size_t blocks_per_size = 16;
    std::array<void*, (small_sizes + large_sizes) * blocks_per_size> blocks{};
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const std::size_t rank = i / blocks_per_size;
        const std::size_t size =
            rank < small_sizes ? 24 + 16 * rank : std::size_t{1536} << (rank - small_sizes);
        blocks[i] = std::malloc(size);
        if (blocks[i] != nullptr && disturbance_.fill) fill_bytes(blocks[i], *disturbance_.fill, size);
    }
    if (disturbance_.heap_seed != 0) {
        for (auto left = static_cast<std::uint32_t>(blocks.size()); left > 1; --left)
            std::swap(blocks[left - 1], blocks[random_.below(left)]);
    }
    for (void* block : blocks) std::free(block);
}

}  // namespace lockstep::detail

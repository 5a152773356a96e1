#include "disturber.hpp"

#include <array>
#include <cfenv>
#include <cstdlib>
#include <cstring>
#include <locale>
#include <stdexcept>
#include <utility>

#include <lockstep/platform/surroundings.hpp>
#include <lockstep/platform/system.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {
namespace {

/// Called through volatile pointers, these cannot be inlined or dropped as having no effect.
void* (*const volatile fill_bytes)(void*, int, std::size_t) = std::memset;
void (*const volatile fill_stack)(std::uint8_t) = [](std::uint8_t fill) {
    std::array<std::uint8_t, 32768> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    fill_bytes(stack.data(), fill, stack.size());
};

class CommaNumbers final : public std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

/// A named locale sets that of C too. C has no other way to get one, while C++ streams can do without.
std::locale comma_locale(const std::string& name) {
    try {
        return std::locale(name);
    } catch (const std::runtime_error&) {
        return {std::locale::classic(), new CommaNumbers};
    }
}

/// An old game often reads the date and lists its folders before it serves, so these cannot wait for a
/// request.
[[maybe_unused]] const bool made_early_changes = [] {
    const char* const changes = std::getenv(platform::early_changes_variable);
    if (changes == nullptr) return false;
    if (std::strstr(changes, "date") != nullptr) platform::change_date();
    if (std::strstr(changes, "directories") != nullptr) platform::reverse_directories();
    return true;
}();

/// False where there is only one mode, as in WebAssembly.
bool set_rounding([[maybe_unused]] Surroundings::Rounding rounding) {
#if defined(FE_UPWARD) && defined(FE_TOWARDZERO) && !defined(__EMSCRIPTEN__)
    return std::fesetround(rounding == Surroundings::Rounding::upward ? FE_UPWARD : FE_TOWARDZERO) == 0;
#else
    return false;
#endif
}

}  // namespace

Disturber::Disturber(Disturbance disturbance)
    : disturbance_(std::move(disturbance)), random_(disturbance_.heap_seed, "lockstep.heap") {
    if (!disturbance_.locale.empty()) std::locale::global(comma_locale(disturbance_.locale));
    heap_fills_itself_ = disturbance_.fill && platform::fill_new_blocks(*disturbance_.fill);
}

void Disturber::surround(const Surroundings& surroundings) {
    if (surroundings.freed_fill && !platform::fill_freed_blocks(*surroundings.freed_fill))
        throw Error("the game does not use the allocator of a shared glibc");
    if ((surroundings.other_date && !platform::change_date()) ||
        (surroundings.reversed_directories && !platform::reverse_directories()))
        throw Error("the game is not a 64-bit program on a shared glibc");
    if (surroundings.rounding != Surroundings::Rounding::unchanged && !set_rounding(surroundings.rounding))
        throw Error("the game's processor has only one rounding mode");
    if (!surroundings.time_zone.empty()) platform::set_time_zone(surroundings.time_zone);
    disturbance_.surroundings = surroundings;
}

void Disturber::stir() {
    const Surroundings& surroundings = disturbance_.surroundings;
    if (surroundings.rounding != Surroundings::Rounding::unchanged) set_rounding(surroundings.rounding);
    if (surroundings.flush_denormals) platform::flush_denormals();
    if (disturbance_.heap_seed != 0 || (disturbance_.fill && !heap_fills_itself_)) stir_heap();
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
    // The heap of Windows joins free neighbours, which would undo the shuffle. So there, half stay in the
    // way.
    kept_.clear();
    for (void* block : blocks) {
        if (platform::is_windows && disturbance_.heap_seed != 0 && kept_.size() < blocks.size() / 2) {
            kept_.emplace_back(block, [](void* kept) { std::free(kept); });
        } else {
            std::free(block);
        }
    }
}

}  // namespace lockstep::detail

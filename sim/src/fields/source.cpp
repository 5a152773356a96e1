#include <string>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/source.hpp>

namespace lockstep {

std::uint32_t Source::get_count(std::size_t least_item_bytes) {
    const auto count = get<std::uint32_t>();
    if (std::uint64_t{count} * least_item_bytes > remaining()) {
        fail("a length of " + std::to_string(count) + " does not fit in the data");
    }
    return count;
}

void Source::expect_end() const {
    if (remaining() != 0) fail(std::to_string(remaining()) + " bytes are left over");
}

void Source::fail(std::string_view cause) const {
    throw Error(std::string(cause) + " (at byte " + std::to_string(offset_) + " of " +
                std::to_string(bytes_.size()) + ")");
}

}  // namespace lockstep

#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// Element values for an entity that is yet to be spawned, with their types erased. Of two for one element,
/// the later counts.
class Blueprint {
public:
    struct Part {
        /// An index into `Rules::elements`.
        std::uint32_t element;
        std::uint32_t offset;
        std::uint32_t size;
    };

    /// Copies `size` bytes: the element as it lies in memory.
    void add(std::uint32_t element, const void* value, std::size_t size);
    void add(const Blueprint& other);

    void clear() {
        parts_.clear();
        memory_.clear();
    }

    std::span<const Part> parts() const { return parts_; }
    /// Not aligned: copy it out.
    const void* value(const Part& part) const { return memory_.data() + part.offset; }

private:
    std::vector<Part> parts_;
    Bytes memory_;
};

}  // namespace lockstep

#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <lockstep/sim/fields/plain_type.hpp>

namespace lockstep::loading {

/// One value of a `PlainType`, as it lies in memory.
class Scratch {
public:
    explicit Scratch(const PlainType& type) : blocks_(type.size / sizeof(Block) + 1) {
        type.construct(data());
    }

    Scratch(const PlainType& type, ByteView encoded) : Scratch(type) {
        Source source(encoded);
        type.decode(source, data(), 1);
    }

    void* data() { return blocks_.data(); }

private:
    struct alignas(PlainType::max_alignment) Block {
        std::array<std::byte, PlainType::max_alignment> bytes;
    };

    std::vector<Block> blocks_;
};

}  // namespace lockstep::loading

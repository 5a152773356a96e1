#include <lockstep/sim/world/blueprint.hpp>

namespace lockstep {

void Blueprint::add(std::uint32_t element, const void* value, std::size_t size) {
    parts_.push_back({element, static_cast<std::uint32_t>(memory_.size()), static_cast<std::uint32_t>(size)});
    const auto* bytes = static_cast<const std::uint8_t*>(value);
    memory_.insert(memory_.end(), bytes, bytes + size);
}

void Blueprint::add(const Blueprint& other) {
    for (const Part& part : other.parts_) add(part.element, other.value(part), part.size);
}

}  // namespace lockstep

#include <lockstep/sim/content/specs.hpp>

namespace lockstep::detail {

ConstantTable::ConstantTable(const PlainType& type, ByteView fallback, const std::map<Name, ByteView>& values)
    : memory_((values.size() + 1) * type.size / sizeof(Block) + 1) {
    while (mask_ < values.size() * 4) mask_ = mask_ * 2 + 1;
    slots_.resize(std::size_t{mask_} + 1);

    std::uint32_t count = 0;
    const auto add_item = [&](ByteView encoded) {
        void* item = reinterpret_cast<std::byte*>(memory_.data()) + count * type.size;
        Source source(encoded);
        type.construct(item);
        type.decode(source, item, 1);
        return count++;
    };
    add_item(fallback);
    for (const auto& [name, encoded] : values) {
        std::uint32_t at = name.id() & mask_;
        while (slots_[at].name) at = (at + 1) & mask_;
        slots_[at] = {name, add_item(encoded)};
    }
}

}  // namespace lockstep::detail

#include <cstring>

#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/world/entity_store.hpp>

#include "base/radix_sort.hpp"

namespace lockstep::detail {
namespace {

struct CurvePlace {
    std::uint64_t code;
    std::uint32_t row;
};

/// The bits of a coordinate, with a zero above each. The sign is flipped so that the order is unsigned.
std::uint64_t spread_bits(Fixed coordinate) {
    std::uint64_t bits = static_cast<std::uint32_t>(coordinate.raw()) ^ 0x8000'0000U;
    bits = (bits | bits << 16) & 0x0000'FFFF'0000'FFFF;
    bits = (bits | bits << 8) & 0x00FF'00FF'00FF'00FF;
    bits = (bits | bits << 4) & 0x0F0F'0F0F'0F0F'0F0F;
    bits = (bits | bits << 2) & 0x3333'3333'3333'3333;
    return (bits | bits << 1) & 0x5555'5555'5555'5555;
}

/// The place on Morton's Z-order curve, which goes through each quarter of a square before the next, at every
/// scale. It decides hashes.
std::uint64_t morton_code(Vec2 at) { return spread_bits(at.x) | spread_bits(at.y) << 1; }

void reorder_column(void* column, std::size_t size, const std::vector<CurvePlace>& order, Bytes& spare) {
    auto* const cells = static_cast<std::byte*>(column);
    spare.resize(order.size() * size);
    if (spare.empty()) return;
    std::memcpy(spare.data(), cells, spare.size());
    for (std::size_t row = 0; row < order.size(); ++row)
        std::memcpy(cells + row * size, &spare[order[row].row * size], size);
}

}  // namespace

// Sorts are seldom, so their working space is not kept.
void EntityStore::sort_by_position(std::uint32_t pose) {
    std::vector<CurvePlace> order;
    RadixSort<CurvePlace> sort;
    Bytes spare;
    for (const Table* table : ordered_) {
        const auto* poses = reinterpret_cast<const Pose*>(table->column(pose));
        if (poses == nullptr) continue;
        order.resize(table->rows());
        for (std::uint32_t row = 0; row < table->rows(); ++row)
            order[row] = {morton_code(poses[row].position.xy()), row};
        sort(order, [](const CurvePlace& place) { return place.code; });
        reorder_column(table->ids(), sizeof(Entity), order, spare);
        for (const std::uint32_t element : table->elements())
            reorder_column(table->column(element), catalog_[element].info.size, order, spare);
        for (std::uint32_t row = 0; row < table->rows(); ++row) slots_[table->ids()[row].index].row = row;
    }
}

}  // namespace lockstep::detail

#include <algorithm>
#include <numeric>

#include <lockstep/replay/suite/items.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {
namespace {

/// Starting a process and a match costs about as much as this many ticks.
constexpr std::uint64_t ticks_to_start = 100;

}  // namespace

std::vector<TestItem> take_shard(const std::vector<TestItem>& items, std::uint32_t number,
                                 std::uint32_t count) {
    if (number == 0 || number > count)
        throw Error("there is no shard " + std::to_string(number) + " of " + std::to_string(count));
    // The folder that all files share is a prefix of every key, so it never decides an order.
    std::vector<std::string> keys;
    keys.reserve(items.size());
    for (const TestItem& item : items) keys.push_back(file_identity(item.path).generic_string());
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return items[a].ticks != items[b].ticks ? items[a].ticks > items[b].ticks : keys[a] < keys[b];
    });

    // The longest item that is left goes to the lightest shard, and to the first of equals.
    std::vector<std::uint64_t> loads(std::min<std::size_t>(count, items.size()));
    std::vector<bool> taken(items.size());
    for (const std::size_t index : order) {
        const auto lightest = std::min_element(loads.begin(), loads.end());
        *lightest += items[index].ticks + ticks_to_start;
        taken[index] = static_cast<std::size_t>(lightest - loads.begin()) + 1 == number;
    }
    std::vector<TestItem> shard;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (taken[index]) shard.push_back(items[index]);
    }
    return shard;
}

}  // namespace lockstep

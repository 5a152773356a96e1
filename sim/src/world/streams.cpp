#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/world/streams.hpp>

#include "base/room.hpp"

namespace lockstep::detail {
namespace {

std::uint64_t draws_so_far(const Stream& stream) {
    return std::accumulate(stream.step_draws.begin(), stream.step_draws.end(), stream.draws);
}

}  // namespace

/// A stream gets its counters on the first draw of a step, so one that is not drawn from costs nothing.
struct Streams::Room {
    explicit Room(std::size_t streams) : counters(streams) {}

    std::mutex growing;
    /// How many each stream has.
    std::vector<std::atomic<std::uint32_t>> counters;
};

Streams::~Streams() = default;

Streams::Streams(const std::set<std::string>& names, std::uint64_t seed)
    : room_(std::make_unique<Room>(names.size())) {
    for (const std::string& text : names) streams_.push_back({.text = text, .name = Name(text)});
    restart(seed);
}

EntityRandom Streams::open(Label stream, Tick tick, Entity entity, std::uint32_t index_count) {
    const auto found = std::find_if(streams_.begin(), streams_.end(),
                                    [&](const Stream& s) { return s.name == stream.name; });
    LOCKSTEP_ASSERT(found != streams_.end(), "the stream '" + std::string(stream.text) +
                                                 "' is not registered; call Rules::stream for it");
    // Each entity counts its own draws within a step, so what it draws does not depend on who drew before it.
    // Counter 0 is for draws with no entity.
    const std::uint32_t counter = entity && entity.index < index_count ? entity.index + 1 : 0;
    // All threads of a loop need the same number, so none draws while another makes room.
    const std::uint32_t needed = counter == 0 ? 1 : index_count + 1;
    const auto index = static_cast<std::size_t>(found - streams_.begin());
    if (room_->counters[index].load(std::memory_order_acquire) < needed) make_room(index, needed);
    return {*found, tick, entity, counter};
}

void Streams::make_room(std::size_t stream, std::uint32_t counters) {
    const std::lock_guard alone(room_->growing);
    std::vector<std::uint32_t>& draws = streams_[stream].step_draws;
    if (draws.size() >= counters) return;
    resize_with_room(draws, counters);
    room_->counters[stream].store(counters, std::memory_order_release);
}

void Streams::end_step() {
    for (Stream& stream : streams_) {
        stream.draws = draws_so_far(stream);
    }
    forget_step();
}

void Streams::forget_step() {
    for (Stream& stream : streams_) stream.step_draws.clear();
    for (std::atomic<std::uint32_t>& counters : room_->counters) counters.store(0, std::memory_order_relaxed);
}

void Streams::restart(std::uint64_t seed) {
    seed_ = seed;
    for (Stream& stream : streams_) {
        stream.key = stream_key(seed, stream.name);
        stream.draws = 0;
    }
    forget_step();
}

void Streams::write(Sink& sink, bool so_far) const {
    sink.put(seed_);
    for (const Stream& stream : streams_) sink.put(so_far ? draws_so_far(stream) : stream.draws);
}

TypeId Streams::describe(SchemaBuilder& builder) const {
    const TypeId u64 = builder.add(Kind::u64);
    Type draws{.kind = Kind::record};
    for (const Stream& stream : streams_) draws.members.push_back({stream.text, u64});
    return builder.add(
        {.kind = Kind::record, .members = {{"seed", u64}, {"draws", builder.add(std::move(draws))}}});
}

void Streams::read(Source& source) {
    restart(source.get<std::uint64_t>());
    for (Stream& stream : streams_) stream.draws = source.get<std::uint64_t>();
}

void Streams::migrate(const Value& stored) {
    const auto number = [&](const std::string& path) {
        std::uint64_t value = 0;
        if (const std::optional<Value> found = stored.find(path))
            migrate_fields(*found, value, "random." + path);
        return value;
    };
    restart(number("seed"));
    for (Stream& stream : streams_) stream.draws = number(member_path("draws", stream.text));
}

}  // namespace lockstep::detail

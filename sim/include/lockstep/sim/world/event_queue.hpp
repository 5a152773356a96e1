#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/fields/plain_type.hpp>
#include <lockstep/sim/world/catalog.hpp>

namespace lockstep::detail {

/// Events of any registered type, in the order in which they were sent.
class EventQueue {
public:
    struct Event {
        /// The tick whose step delivers it. Only a timer has one.
        Tick due;
        Entity target;
        /// An index into the catalog of events.
        std::uint32_t type;
        std::uint32_t first_block;
    };

    explicit EventQueue(const Catalog<PlainType>& catalog) : catalog_(&catalog) {}

    /// Copies the event at `value`.
    void push(Tick due, Entity target, std::uint32_t type, const void* value);
    /// Moves every event that is due by `tick` to the end of `to`.
    void move_due(Tick tick, EventQueue& to);
    /// Forgets the events of one type for one target.
    void cancel(Entity target, std::uint32_t type);
    void clear();

    bool empty() const { return events_.empty(); }
    const std::vector<Event>& events() const { return events_; }
    /// Lasts until the queue changes.
    const void* value(const Event& event) const { return &memory_[event.first_block]; }

    void write(Sink& sink) const;
    TypeId describe(SchemaBuilder& builder) const;
    void read(Source& source);
    /// Events of a type that is no longer registered are dropped.
    void migrate(const Value& stored);

    /// The most that an event's type may ask for.
    static constexpr std::size_t alignment = 8;

private:
    struct alignas(alignment) Block {
        std::byte bytes[alignment];
    };

    std::size_t blocks_of(std::uint32_t type) const {
        return ((*catalog_)[type].info.size + alignment - 1) / alignment;
    }
    void* add(Tick due, Entity target, std::uint32_t type);
    template <class Predicate>
    void erase_where(Predicate predicate);

    const Catalog<PlainType>* catalog_;
    std::vector<Event> events_;
    std::vector<Block> memory_;
};

}  // namespace lockstep::detail

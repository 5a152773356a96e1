#include <algorithm>
#include <cstring>

#include <lockstep/sim/world/event_queue.hpp>

namespace lockstep::detail {

void* EventQueue::add(Tick due, Entity target, std::uint32_t type) {
    const std::size_t first = memory_.size();
    events_.push_back({due, target, type, static_cast<std::uint32_t>(first)});
    memory_.resize(first + blocks_of(type));
    return &memory_[first];
}

void EventQueue::push(Tick due, Entity target, std::uint32_t type, const void* value) {
    std::memcpy(add(due, target, type), value, (*catalog_)[type].info.size);
}

template <class Predicate>
void EventQueue::erase_where(Predicate predicate) {
    std::size_t kept = 0;
    std::uint32_t used = 0;
    for (Event event : events_) {
        if (predicate(event)) continue;
        const std::size_t blocks = blocks_of(event.type);
        if (used != event.first_block) std::memmove(&memory_[used], value(event), blocks * sizeof(Block));
        event.first_block = used;
        used += static_cast<std::uint32_t>(blocks);
        events_[kept++] = event;
    }
    events_.resize(kept);
    memory_.resize(used);
}

void EventQueue::move_due(Tick tick, EventQueue& to) {
    erase_where([&](const Event& event) {
        if (event.due <= tick) to.push(event.due, event.target, event.type, value(event));
        return event.due <= tick;
    });
}

void EventQueue::cancel(Entity target, std::uint32_t type) {
    erase_where([&](const Event& event) { return event.target == target && event.type == type; });
}

void EventQueue::clear() {
    events_.clear();
    memory_.clear();
}

void EventQueue::write(Sink& sink) const {
    sink.put_count(events_.size());
    for (const Event& event : events_) {
        const auto& type = (*catalog_)[event.type];
        sink.put(event.due);
        write_fields(sink, event.target);
        sink.put(type.name.id());
        type.info.write(sink, value(event), 1);
    }
}

TypeId EventQueue::describe(SchemaBuilder& builder) const {
    Type choice{.kind = Kind::choice};
    for (const auto& type : *catalog_) choice.members.push_back({type.text, type.info.describe(builder)});
    Type event{.kind = Kind::record};
    event.members.push_back({"due", builder.add(Kind::u32)});
    event.members.push_back({"target", builder.add(Kind::entity)});
    event.members.push_back({"event", builder.add(std::move(choice))});
    return builder.add({.kind = Kind::list, .members = {{"", builder.add(std::move(event))}}});
}

void EventQueue::read(Source& source) {
    clear();
    for (std::uint32_t left = source.get_count(); left != 0; --left) {
        const auto due = source.get<Tick>();
        Entity target;
        read_fields(source, target);
        const std::optional<std::uint32_t> type = catalog_->find(Name::from_id(source.get<std::uint32_t>()));
        if (!type) source.fail("a timer holds an event that this game lacks");
        (*catalog_)[*type].info.read(source, add(due, target, *type), 1);
    }
}

void EventQueue::migrate(const Value& stored) {
    clear();
    for (const Value& timer : stored.items()) {
        const std::optional<Value> due = timer.find("due");
        const std::optional<Value> target = timer.find("target");
        const std::optional<Value> choice = timer.find("event");
        if (!due || !target || !choice || choice->kind() != Kind::choice)
            throw Error("a stored timer is not whole");
        const Field event = choice->fields().front();
        const std::optional<std::uint32_t> type = catalog_->find(Name(event.name));
        if (!type) continue;

        Event address{};
        migrate_fields(*due, address.due, "timers.due");
        migrate_fields(*target, address.target, "timers.target");
        void* value = add(address.due, address.target, *type);
        (*catalog_)[*type].info.construct(value);
        (*catalog_)[*type].info.migrate(event.value, value, std::string(event.name));
    }
}

}  // namespace lockstep::detail

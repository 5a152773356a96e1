#include "content/wiring.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/states.hpp>

#include "content/scratch.hpp"

namespace lockstep::loading {
namespace {

/// Null also in a game that has no such element.
template <class T>
T* element_if_any(World& world, Entity id) {
    const std::optional<std::uint32_t> index = world.rules().elements().find<T>();
    return index ? static_cast<T*>(world.get(id, *index)) : nullptr;
}

Scratch patched(const PlainType& type, const void* item, const FieldPatch& patch) {
    Bytes encoded;
    BytesSink sink(encoded);
    type.write(sink, item, 1);
    sink.finish();
    for (std::size_t i = 0; i < encoded.size(); ++i) {
        if (patch.given[i]) encoded[i] = patch.bytes[i];
    }
    return {type, encoded};
}

void spawn_by_wire(World& world, const Wire& wire, const Pose& centre) {
    const Blueprint& blueprint = world.service<Content>().at(wire.name).blueprint;
    const bool has_poses = world.rules().elements().find<Pose>().has_value();
    for (std::uint32_t i = 0; i < wire.count; ++i) {
        const Vec2 offset = direction(Angle::from_raw(65536 * i / wire.count)) * wire.radius;
        if (has_poses) {
            world.spawn(blueprint, Pose{centre.position + with_z(offset, 0), centre.rotation});
        } else {
            world.spawn(blueprint);
        }
    }
}

/// Only a spawn can do without its target, since it has `last_pose`.
void run_wire(World& world, const Wire& wire, const Pose& last_pose) {
    const Entity target = find_tagged(world, wire.to);
    if (wire.action == WireAction::spawn) {
        const Pose* pose = element_if_any<Pose>(world, target);
        return spawn_by_wire(world, wire, pose != nullptr ? *pose : last_pose);
    }
    if (!target) return;
    if (wire.action == WireAction::destroy) return world.destroy(target);
    if (wire.action == WireAction::state || wire.action == WireAction::clear) {
        if (auto* states = element_if_any<States>(world, target))
            states->set(wire.name, wire.action == WireAction::state);
        return;
    }
    for (const FieldPatch& patch : wire.patches) {
        if (wire.action == WireAction::send) {
            const PlainType& type = world.rules().events()[patch.type].info;
            world.send_after(0, target, patch.type, patched(type, Scratch(type).data(), patch).data());
        } else if (void* element = world.get(target, patch.type)) {
            const PlainType& type = world.rules().elements()[patch.type].info;
            std::memcpy(element, patched(type, element, patch).data(), type.size);
        }
    }
}

/// A service: the wires by their source.
class Switchboard {
public:
    explicit Switchboard(const World& world) : wires_(world.service<Content>().level().wires) {
        for (std::uint32_t index = 0; index < wires_.size(); ++index)
            by_source_[{wires_[index].from, wires_[index].on}].push_back(index);
    }

    void observe(World& world, Entity source, std::uint32_t event) {
        const Tag* tag = wires_.empty() ? nullptr : world.get<Tag>(source);
        const auto found = tag != nullptr ? by_source_.find({tag->name, event}) : by_source_.end();
        if (found == by_source_.end()) return;
        const SpentWires* before = world.get<SpentWires>(source);
        SpentWires spent = before != nullptr ? *before : SpentWires{};
        bool spent_more = false;
        for (const std::uint32_t index : found->second) {
            const Wire& wire = wires_[index];
            if ((spent.bits & wire.once) != 0) continue;
            spent.bits |= wire.once;
            spent_more = spent_more || wire.once != 0;
            fire(world, source, index);
        }
        if (spent_more) world.add(source, spent);
    }

private:
    void fire(World& world, Entity source, std::uint32_t index) {
        const Wire& wire = wires_[index];
        if (std::exchange(counted_revision_, world.revision()) != world.revision()) firings_ = 0;
        if (++firings_ > limits::wire_firings) {
            throw Error("wires have fired " + std::to_string(limits::wire_firings) +
                        " times on one tick; look for a loop through '" +
                        std::string(world.names().text(wire.from)) + "'");
        }
        const Pose* pose = element_if_any<Pose>(world, find_tagged(world, wire.to));
        if (pose == nullptr) pose = element_if_any<Pose>(world, source);
        const WireDue due{index, pose != nullptr ? *pose : Pose{}};
        if (wire.delay == 0) return run_wire(world, wire, due.pose);
        world.send_after(wire.delay, Entity(), due);
    }

    const std::vector<Wire>& wires_;
    std::map<std::pair<Name, std::uint32_t>, std::vector<std::uint32_t>> by_source_;
    std::uint64_t counted_revision_ = 0;
    std::uint32_t firings_ = 0;
};

}  // namespace

void add_wiring(Rules& rules) {
    rules.element<SpentWires>("SpentWires");
    rules.event<WireDue>("WireDue");
    rules.service<Switchboard>();
    rules.on_any([](World& world, Entity target, std::uint32_t type, const void*) {
        world.service<Switchboard>().observe(world, target, type);
    });
    rules.on<WireDue>([](World& world, Entity, const WireDue& due) {
        // A snapshot may be from content with more wires.
        const std::vector<Wire>& wires = world.service<Content>().level().wires;
        if (due.wire < wires.size()) run_wire(world, wires[due.wire], due.pose);
    });
}

}  // namespace lockstep::loading

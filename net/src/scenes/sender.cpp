#include <algorithm>
#include <unordered_map>
#include <utility>

#include <lockstep/net/scene_stream.hpp>
#include <lockstep/sim/fields.hpp>

#include "scenes/limits.hpp"
#include "scenes/words.hpp"

namespace lockstep::net {
namespace {

using detail::EntityStep;
using detail::put_change;

class EntityEncoder {
public:
    EntityEncoder(Bytes& out, const Scene& known, const Scene& scene)
        : out_(out), known_(known), scene_(scene) {}

    void run() {
        put_varint(out_, scene_.entities.size());
        for (const SceneEntity& entity : scene_.entities) {
            if (!seek(entity.id)) {
                put_entity(EntityStep::add, {}, entity);
            } else if (const SceneEntity& before = known_.entities[cursor_++]; same(before, entity)) {
                ++kept_;
            } else {
                put_entity(EntityStep::change, before, entity);
            }
        }
        put_kept();
    }

private:
    static std::uint64_t key_of(Entity id) { return std::uint64_t{id.generation} << 32 | id.index; }

    /// False if the entity is new.
    bool seek(Entity id) {
        if (cursor_ < known_.entities.size() && known_.entities[cursor_].id == id) return true;
        if (places_.empty()) {
            for (std::size_t i = 0; i < known_.entities.size(); ++i)
                places_.emplace(key_of(known_.entities[i].id), i);
        }
        const auto found = places_.find(key_of(id));
        if (found == places_.end()) return false;
        cursor_ = found->second;
        put_kept();
        put_step(EntityStep::seek, cursor_);
        return true;
    }

    bool same(const SceneEntity& before, const SceneEntity& entity) const {
        return detail::words_of(before) == detail::words_of(entity) &&
               std::ranges::equal(known_.bones_of(before), scene_.bones_of(entity)) &&
               std::ranges::equal(known_.states_of(before), scene_.states_of(entity));
    }

    void put_step(EntityStep step, std::uint64_t number) {
        put_varint(out_, number << detail::entity_step_bits | static_cast<std::uint8_t>(step));
    }

    void put_kept() {
        if (kept_ > 0) put_step(EntityStep::keep, std::exchange(kept_, 0));
    }

    template <class T>
    void put_parts(std::span<const T> before, std::span<const T> parts) {
        for (std::size_t i = 0; i < parts.size(); ++i)
            put_change(out_, detail::item_or_default(before, i), parts[i]);
    }

    void put_entity(EntityStep step, const SceneEntity& before, const SceneEntity& entity) {
        put_kept();
        put_step(step, 0);
        put_change(out_, detail::words_of(before), detail::words_of(entity));
        put_parts(known_.bones_of(before), scene_.bones_of(entity));
        put_parts(known_.states_of(before), scene_.states_of(entity));
    }

    Bytes& out_;
    const Scene& known_;
    const Scene& scene_;
    /// Filled only once the order differs.
    std::unordered_map<std::uint64_t, std::size_t> places_;
    std::size_t cursor_ = 0;
    std::size_t kept_ = 0;
};

/// Adds them to `known`.
void put_new_names(Bytes& out, NameTable& known, const NameTable& skipped, const NameTable& names) {
    std::vector<std::string_view> texts;
    for (const NameTable* table : {&skipped, &names}) {
        for (const auto& [name, text] : table->entries()) {
            if (text.empty() || known.entries().contains(Name(text))) continue;
            known.add(text);
            texts.push_back(text);
        }
    }
    put_varint(out, texts.size());
    for (const std::string_view text : texts) {
        put_varint(out, text.size());
        out.insert(out.end(), text.begin(), text.end());
    }
}

void put_scene_events(Bytes& out, const Scene& scene) {
    put_varint(out, scene.events.size());
    SceneEvent previous;
    for (SceneEvent event : scene.events) {
        const std::span<const SceneDatum> data = scene.data_of(event);
        event.data.first = 0;
        put_change(out, std::exchange(previous, event), event);
        for (const SceneDatum& datum : data) {
            const Bytes bytes = to_bytes(datum);
            out.insert(out.end(), bytes.begin(), bytes.end());
        }
    }
}

/// The length, then each item that is new or has changed after its place, counted from 1, then 0.
template <class T>
void put_changed_items(Bytes& out, const std::vector<T>& known, const std::vector<T>& items) {
    put_varint(out, items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i < known.size() && known[i] == items[i]) continue;
        put_varint(out, i + 1);
        const Bytes bytes = to_bytes(items[i]);
        out.insert(out.end(), bytes.begin(), bytes.end());
    }
    put_varint(out, 0);
}

}  // namespace

void SceneSender::skip(const Scene& scene) {
    if (skipped_.events.size() + scene.events.size() <= max_skipped_events) skipped_.add_events(scene);
}

Bytes SceneSender::encode(const Scene& scene) {
    Scene events = std::exchange(skipped_, {});
    events.add_events(scene);
    Bytes out;
    put_change(out, sent_.tick, scene.tick);
    NameTable names = sent_.names;
    put_new_names(out, names, events.names, scene.names);
    events.names = std::move(names);
    detail::check_scene_limits(scene);
    detail::check_scene_limits(events);

    EntityEncoder(out, sent_, scene).run();
    put_scene_events(out, events);
    put_changed_items(out, sent_.hud, scene.hud);
    put_changed_items(out, sent_.avatars, scene.avatars);
    sent_ = scene;
    sent_.names = std::move(events.names);
    return out;
}

}  // namespace lockstep::net

#include <utility>

#include <lockstep/net/scene_stream.hpp>
#include <lockstep/sim/fields.hpp>

#include "scenes/limits.hpp"
#include "scenes/words.hpp"

namespace lockstep::net {
namespace {

std::size_t get_scene_count(Source& source) {
    const std::uint64_t count = get_varint(source);
    detail::check_scene_items(count);
    return static_cast<std::size_t>(count);
}

/// The range of the next `count` items of a list. No range is ever sent, so none can be wrong.
template <class T>
SceneRange next_range(const std::vector<T>& items, std::size_t count) {
    detail::check_scene_items(std::uint64_t{items.size()} + count);
    return {static_cast<std::uint32_t>(items.size()), static_cast<std::uint32_t>(count)};
}

template <class T>
SceneRange copy_scene_parts(std::span<const T> parts, std::vector<T>& items) {
    const SceneRange range = next_range(items, parts.size());
    items.insert(items.end(), parts.begin(), parts.end());
    return range;
}

template <class T>
SceneRange get_scene_parts(Source& source, std::span<const T> before, std::uint32_t count,
                           std::vector<T>& items) {
    const SceneRange range = next_range(items, count);
    for (std::size_t i = 0; i < count; ++i)
        items.push_back(detail::get_change(source, detail::item_or_default(before, i)));
    return range;
}

void keep_scene_entity(const Scene& known, SceneEntity entity, Scene& scene) {
    entity.bones = copy_scene_parts(known.bones_of(entity), scene.bones);
    entity.states = copy_scene_parts(known.states_of(entity), scene.states);
    scene.entities.push_back(entity);
}

void get_scene_entity(Source& source, const Scene& known, const SceneEntity& before, Scene& scene) {
    const detail::EntityWords words = detail::get_change(source, detail::words_of(before));
    scene.entities.push_back(
        {.id = words.id,
         .look = words.look,
         .pose = words.pose,
         .size = words.size,
         .period = static_cast<std::uint16_t>(words.timing),
         .teleports = static_cast<std::uint16_t>(words.timing >> 16),
         .bones = get_scene_parts(source, known.bones_of(before), words.bones, scene.bones),
         .states = get_scene_parts(source, known.states_of(before), words.states, scene.states)});
}

void get_scene_entities(Source& source, const Scene& known, Scene& scene) {
    const std::size_t count = get_scene_count(source);
    std::uint64_t cursor = 0;
    const auto next_known = [&]() -> const SceneEntity& {
        if (cursor >= known.entities.size()) source.fail("a scene changes an entity that was never sent");
        return known.entities[static_cast<std::size_t>(cursor++)];
    };
    while (scene.entities.size() < count) {
        const std::uint64_t code = get_varint(source);
        const std::uint64_t number = code >> detail::entity_step_bits;
        switch (static_cast<detail::EntityStep>(code - (number << detail::entity_step_bits))) {
            case detail::EntityStep::keep:
                if (number > count - scene.entities.size())
                    source.fail("a scene has more entities than it states");
                for (std::uint64_t i = 0; i < number; ++i) keep_scene_entity(known, next_known(), scene);
                break;
            case detail::EntityStep::seek:
                cursor = number;
                break;
            case detail::EntityStep::change:
                get_scene_entity(source, known, next_known(), scene);
                break;
            case detail::EntityStep::add:
                get_scene_entity(source, known, {}, scene);
                break;
        }
    }
}

void get_new_names(Source& source, NameTable& names) {
    for (std::size_t left = get_scene_count(source); left > 0; --left) {
        const ByteView text = source.take(get_varint(source));
        names.add(std::string(text.begin(), text.end()));
    }
}

void get_scene_events(Source& source, Scene& scene) {
    SceneEvent sent;
    for (std::size_t left = get_scene_count(source); left > 0; --left) {
        sent = detail::get_change(source, sent);
        scene.events.emplace_back(sent).data = next_range(scene.data, sent.data.count);
        for (std::uint32_t i = 0; i < sent.data.count; ++i) read_fields(source, scene.data.emplace_back());
    }
}

template <class T>
void get_changed_items(Source& source, const std::vector<T>& known, std::vector<T>& items) {
    const std::size_t count = get_scene_count(source);
    items = known;
    if (count < items.size()) items.resize(count);
    for (std::size_t place = 0; (place = get_scene_count(source)) != 0;) {
        if (place > count || place > items.size() + 1) source.fail("a scene's item is out of place");
        read_fields(source, place > items.size() ? items.emplace_back() : items[place - 1]);
    }
    if (items.size() != count) source.fail("a scene lacks items that it states");
}

}  // namespace

const Scene& SceneReceiver::decode(ByteView message) {
    Source source(message);
    next_.reset(detail::get_change(source, scene_.tick));
    next_.names = scene_.names;
    get_new_names(source, next_.names);
    get_scene_entities(source, scene_, next_);
    get_scene_events(source, next_);
    get_changed_items(source, scene_.hud, next_.hud);
    get_changed_items(source, scene_.avatars, next_.avatars);
    source.expect_end();
    detail::check_scene_limits(next_);
    std::swap(scene_, next_);
    return scene_;
}

}  // namespace lockstep::net

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <unordered_map>
#include <utility>

#include <lockstep/net/scene_stream.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/varint.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::net {
namespace {

// A message codes a scene against the last one that was sent. The lane is reliable and in order, so both ends
// have that scene. It holds, in order:
//
//   tick          as a change
//   names         the texts of those that are new
//   entities      their number, then `EntityStep`s that edit the old list into the new
//   events        each as a change from the event before it, then its data
//   HUD, avatars  the items that differ
//   fog           for each, its shape as a change, then the runs of cells that differ
//
// A change is to a value's 32-bit words: see `put_change`. Positions are fixed-point, so a small move is a
// small difference, and a short varint.
void check_scene_limit(std::uint64_t count, std::uint64_t limit, const char* what) {
    if (count <= limit) return;
    throw Error("a scene has " + std::to_string(count) + ' ' + what + "; the limit is " +
                std::to_string(limit));
}

void check_scene_items(std::uint64_t count) {
    check_scene_limit(count, max_scene_items, "items in one list");
}

/// Both ends check the same, so that a receiver takes all that a sender gives.
void check_scene_limits(const Scene& scene) {
    check_scene_items(
        std::max({scene.entities.size(), scene.bones.size(), scene.states.size(), scene.events.size(),
                  scene.data.size(), scene.hud.size(), scene.names.entries().size()}));
    check_scene_limit(scene.avatars.size(), lockstep::limits::players, "avatars");
    std::uint64_t name_bytes = 0;
    for (const auto& [name, text] : scene.names.entries()) name_bytes += text.size();
    check_scene_limit(name_bytes, max_scene_text_bytes, "bytes of names");
    std::uint64_t hud_bytes = 0;
    for (const HudValue& value : scene.hud) hud_bytes += value.text.size();
    check_scene_limit(hud_bytes, max_scene_text_bytes, "bytes of HUD text");
}

/// `T` must be made of 32-bit numbers alone, or the bytes would depend on the machine.
template <class T>
    requires std::has_unique_object_representations_v<T>
using Words = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;

/// A mask of the words that differ, then each difference, with its sign in the lowest bit.
template <class T>
void put_change(Bytes& out, const T& known, const T& value) {
    const auto before = std::bit_cast<Words<T>>(known);
    const auto after = std::bit_cast<Words<T>>(value);
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < after.size(); ++i) mask |= std::uint64_t{before[i] != after[i]} << i;
    put_varint(out, mask);
    for (std::size_t i = 0; i < after.size(); ++i) {
        const std::uint32_t step = after[i] - before[i];
        if (step != 0) put_varint(out, step << 1 ^ (0U - (step >> 31)));
    }
}

template <class T>
T get_change(Source& source, const T& known) {
    auto words = std::bit_cast<Words<T>>(known);
    const std::uint64_t mask = get_varint(source);
    if (mask >> words.size() != 0) source.fail("a change is to a field that does not exist");
    for (std::size_t i = 0; i < words.size(); ++i) {
        if ((mask >> i & 1) == 0) continue;
        const auto step = get_varint<std::uint32_t>(source);
        words[i] += step >> 1 ^ (0U - (step & 1));
    }
    return std::bit_cast<T>(words);
}

/// An entity without its place in the scene's lists. What changes most comes first, for a short mask.
struct EntityWords {
    Pose pose;
    Fixed health = -1;
    Fixed progress = -1;
    std::uint32_t states = 0;
    std::uint32_t bones = 0;
    /// The period, and the teleports above it.
    std::uint32_t timing = 0;
    Name look;
    Vec3 size;
    Entity id;
    PlayerSet seen_by = PlayerSet::everyone();

    friend bool operator==(const EntityWords&, const EntityWords&) = default;
};

EntityWords words_of(const SceneEntity& entity) {
    return {.pose = entity.pose,
            .health = entity.health,
            .progress = entity.progress,
            .states = entity.states.count,
            .bones = entity.bones.count,
            .timing = entity.period | std::uint32_t{entity.teleports} << 16,
            .look = entity.look,
            .size = entity.size,
            .id = entity.id,
            .seen_by = entity.seen_by};
}

template <class T>
T item_or_default(std::span<const T> items, std::size_t index) {
    return index < items.size() ? items[index] : T();
}

/// The steps that make the new list of entities, with a cursor in the old. Each is sent with a number.
enum class EntityStep : std::uint8_t {
    /// That many entities at the cursor are as they were.
    keep,
    /// The cursor moves to that index.
    seek,
    /// A change to the entity at the cursor follows.
    change,
    /// A change to a default entity follows.
    add,
};
constexpr int entity_step_bits = 2;

/// Writes the steps from one list of entities to the next. Entities mostly keep their order from tick to
/// tick, so it follows the old list with a cursor, and a run that has not changed costs one step.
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
        return words_of(before) == words_of(entity) &&
               std::ranges::equal(known_.bones_of(before), scene_.bones_of(entity)) &&
               std::ranges::equal(known_.states_of(before), scene_.states_of(entity));
    }

    void put_step(EntityStep step, std::uint64_t number) {
        put_varint(out_, number << entity_step_bits | static_cast<std::uint8_t>(step));
    }

    void put_kept() {
        if (kept_ > 0) put_step(EntityStep::keep, std::exchange(kept_, 0));
    }

    template <class T>
    void put_parts(std::span<const T> before, std::span<const T> parts) {
        for (std::size_t i = 0; i < parts.size(); ++i) put_change(out_, item_or_default(before, i), parts[i]);
    }

    void put_entity(EntityStep step, const SceneEntity& before, const SceneEntity& entity) {
        put_kept();
        put_step(step, 0);
        put_change(out_, words_of(before), words_of(entity));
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

std::size_t get_scene_count(Source& source) {
    const std::uint64_t count = get_varint(source);
    check_scene_items(count);
    return static_cast<std::size_t>(count);
}

/// The range of the next `count` items of a list. No range is ever sent, so none can be wrong.
template <class T>
SceneRange next_range(const std::vector<T>& items, std::size_t count) {
    check_scene_items(std::uint64_t{items.size()} + count);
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
    for (std::size_t i = 0; i < count; ++i) items.push_back(get_change(source, item_or_default(before, i)));
    return range;
}

void keep_scene_entity(const Scene& known, SceneEntity entity, Scene& scene) {
    entity.bones = copy_scene_parts(known.bones_of(entity), scene.bones);
    entity.states = copy_scene_parts(known.states_of(entity), scene.states);
    scene.entities.push_back(entity);
}

void get_scene_entity(Source& source, const Scene& known, const SceneEntity& before, Scene& scene) {
    const EntityWords words = get_change(source, words_of(before));
    scene.entities.push_back(
        {.id = words.id,
         .look = words.look,
         .pose = words.pose,
         .size = words.size,
         .period = static_cast<std::uint16_t>(words.timing),
         .teleports = static_cast<std::uint16_t>(words.timing >> 16),
         .bones = get_scene_parts(source, known.bones_of(before), words.bones, scene.bones),
         .states = get_scene_parts(source, known.states_of(before), words.states, scene.states),
         .seen_by = words.seen_by,
         .health = words.health,
         .progress = words.progress});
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
        const std::uint64_t number = code >> entity_step_bits;
        switch (static_cast<EntityStep>(code - (number << entity_step_bits))) {
            case EntityStep::keep:
                if (number > count - scene.entities.size())
                    source.fail("a scene has more entities than it states");
                for (std::uint64_t i = 0; i < number; ++i) keep_scene_entity(known, next_known(), scene);
                break;
            case EntityStep::seek:
                cursor = number;
                break;
            case EntityStep::change:
                get_scene_entity(source, known, next_known(), scene);
                break;
            case EntityStep::add:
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
        sent = get_change(source, sent);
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

struct FogWords {
    std::uint32_t player = 0;
    Vec2 corner;
    Fixed cell_size;
    std::uint32_t columns = 0;
    std::uint32_t cells = 0;
};

FogWords words_of(const Fog& fog) {
    return {fog.player, fog.corner, fog.cell_size, fog.columns, static_cast<std::uint32_t>(fog.cells.size())};
}

/// A run is how many cells are as they were, then how many take one value, and that value.
void put_fog(Bytes& out, Fog known, const Fog& fog) {
    fog.check();
    put_change(out, words_of(known), words_of(fog));
    const Bytes& cells = fog.cells;
    known.cells.resize(cells.size());
    for (std::size_t at = 0; at < cells.size();) {
        const std::size_t start = at;
        while (at < cells.size() && cells[at] == known.cells[at]) ++at;
        put_varint(out, at - start);
        if (at == cells.size()) return;
        const std::size_t run = at;
        while (at < cells.size() && cells[at] == cells[run]) ++at;
        put_varint(out, at - run - 1);
        out.push_back(cells[run]);
    }
}

Fog get_fog(Source& source, Fog fog) {
    const FogWords words = get_change(source, words_of(fog));
    check_scene_items(words.cells);
    fog = {words.player, words.corner, words.cell_size, words.columns, std::move(fog.cells)};
    fog.cells.resize(words.cells);
    fog.check();
    for (std::uint32_t at = 0; at < words.cells;) {
        at += get_varint(source, words.cells - at);
        if (at == words.cells) break;
        const std::uint32_t count = get_varint(source, words.cells - at - 1) + 1;
        std::fill_n(&fog.cells[at], count, source.get<std::uint8_t>());
        at += count;
    }
    return fog;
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
    check_scene_limits(scene);
    check_scene_limits(events);

    EntityEncoder(out, sent_, scene).run();
    put_scene_events(out, events);
    put_changed_items(out, sent_.hud, scene.hud);
    put_changed_items(out, sent_.avatars, scene.avatars);
    put_varint(out, scene.fog.size());
    for (std::size_t i = 0; i < scene.fog.size(); ++i)
        put_fog(out, item_or_default<Fog>(sent_.fog, i), scene.fog[i]);
    sent_ = scene;
    sent_.names = std::move(events.names);
    return out;
}

const Scene& SceneReceiver::decode(ByteView message) {
    Source source(message);
    next_.reset(get_change(source, scene_.tick));
    next_.names = scene_.names;
    get_new_names(source, next_.names);
    get_scene_entities(source, scene_, next_);
    get_scene_events(source, next_);
    get_changed_items(source, scene_.hud, next_.hud);
    get_changed_items(source, scene_.avatars, next_.avatars);
    for (std::uint32_t i = 0, count = get_varint(source, lockstep::limits::players); i < count; ++i)
        next_.fog.push_back(get_fog(source, item_or_default<Fog>(scene_.fog, i)));
    source.expect_end();
    check_scene_limits(next_);
    std::swap(scene_, next_);
    return scene_;
}

void predict_avatar(Scene& scene, std::uint32_t slot, const Predictor& predictor,
                    std::span<const TickInput> inputs) {
    if (!predictor || slot >= scene.avatars.size() || !scene.avatars[slot]) return;
    const auto avatar = std::ranges::find(scene.entities, scene.avatars[slot], &SceneEntity::id);
    if (avatar == scene.entities.end()) return;
    for (const TickInput& input : inputs) predictor(*avatar, input);
}

}  // namespace lockstep::net

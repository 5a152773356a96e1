#include "entity_cache.hpp"

#include <algorithm>
#include <utility>

#include "model.hpp"

namespace lockstep::present {
namespace {

constexpr std::uint64_t scenes_between_compacting = 64;

std::uint64_t key_of(Entity id) { return std::uint64_t{id.generation} << 32 | id.index; }

}  // namespace

void EntityCache::take(const Scene& scene, std::optional<Tick> previous, float tick_rate, double fade_ticks) {
    if (!previous) {
        entities_.clear();
        index_.clear();
    }
    ++scenes_;
    for (const SceneEntity& entity : scene.entities) {
        const auto [place, added] = index_.try_emplace(key_of(entity.id), entities_.size());
        if (added) {
            assign_look(entities_.emplace_back(scene, entity, previous.has_value()), tick_rate);
            ++added_since_compact_;
        }
        AnimatedEntity& animated = entities_[place->second];
        // Of two entities with one id, the first counts.
        if (animated.seen == scenes_) continue;
        if (!added) animated.update(scene, entity, previous.value_or(scene.tick), fade_ticks);
        if (std::exchange(animated.look_name, entity.look) != entity.look) assign_look(animated, tick_rate);
        animated.seen = scenes_;
        animated.seen_by = entity.seen_by;
        animated.health = to_float(entity.health);
        animated.progress = to_float(entity.progress);
    }
    for (AnimatedEntity& animated : entities_) {
        if (animated.seen != scenes_ && !animated.has_left()) animated.leave(scene.tick);
    }
    const double earliest = scene.tick - 1.0;
    // New entities go at the end, out of order, and moving ones drift, and both loosen the tree. Sorting
    // costs more than a refit, so it waits for a sixteenth of the list to be new, or for a number of scenes.
    if (added_since_compact_ > 64 + entities_.size() / 16 || scenes_ % scenes_between_compacting == 0)
        compact(earliest);

    tree_.leaves().clear();
    for (const AnimatedEntity& animated : entities_)
        tree_.leaves().push_back(animated.is_over(earliest) ? Bounds() : animated.bounds());
    tree_.refit();
}

AnimatedEntity* EntityCache::find(Entity id) {
    const auto found = index_.find(key_of(id));
    return found == index_.end() ? nullptr : &entities_[found->second];
}

void EntityCache::assign_look(AnimatedEntity& animated, float tick_rate) const {
    const auto known = looks_.looks.find(animated.look_name);
    animated.look = known == looks_.looks.end() ? nullptr : &known->second;
    animated.linger_ticks = 0;
    animated.representation = make_representation(looks_, animated.look);
    if (animated.look == nullptr) return;
    for (const Clip& clip : animated.look->clips) {
        if (clip.when == Name("gone")) animated.linger_ticks = clip.seconds * tick_rate;
    }
}

/// Drops the entities that are over, and orders the rest so that the tree is tight again.
void EntityCache::compact(double moment) {
    std::vector<std::pair<std::uint32_t, std::size_t>> order;
    for (std::size_t i = 0; i < entities_.size(); ++i) {
        // Counting scenes too bounds the cache when their ticks do not advance.
        const auto unseen = static_cast<double>(scenes_ - entities_[i].seen);
        if (entities_[i].is_over(moment) || unseen > entities_[i].linger_ticks + scenes_between_compacting) {
            index_.erase(key_of(entities_[i].id));
        } else {
            order.emplace_back(morton_code(entities_[i].pose_at(AnimatedEntity::never).position), i);
        }
    }
    std::ranges::sort(order);
    std::vector<AnimatedEntity> sorted;
    sorted.reserve(order.size());
    for (const auto& [place, from] : order) {
        index_[key_of(entities_[from].id)] = sorted.size();
        sorted.push_back(std::move(entities_[from]));
    }
    entities_ = std::move(sorted);
    added_since_compact_ = 0;
}

}  // namespace lockstep::present

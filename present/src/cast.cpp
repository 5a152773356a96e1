#include "cast.hpp"

#include <algorithm>
#include <utility>

#include "model.hpp"

namespace lockstep::present {
namespace {

constexpr std::uint64_t scenes_between_tidying = 64;

std::uint64_t key_of(Entity id) { return std::uint64_t{id.generation} << 32 | id.index; }

}  // namespace

void Cast::take(const Scene& scene, std::optional<Tick> previous, float tick_rate, double fade_ticks) {
    if (!previous) {
        figures_.clear();
        index_.clear();
    }
    ++scenes_;
    for (const SceneEntity& entity : scene.entities) {
        const auto [place, added] = index_.try_emplace(key_of(entity.id), figures_.size());
        if (added) {
            dress(figures_.emplace_back(scene, entity, previous.has_value()), tick_rate);
            ++added_since_tidy_;
        }
        Figure& figure = figures_[place->second];
        // Of two entities with one id, the first counts.
        if (figure.seen == scenes_) continue;
        if (!added) figure.update(scene, entity, previous.value_or(scene.tick), fade_ticks);
        if (std::exchange(figure.look_name, entity.look) != entity.look) dress(figure, tick_rate);
        figure.seen = scenes_;
    }
    for (Figure& figure : figures_) {
        if (figure.seen != scenes_ && !figure.has_left()) figure.leave(scene.tick);
    }
    const double earliest = scene.tick - 1.0;
    if (added_since_tidy_ > 64 + figures_.size() / 16 || scenes_ % scenes_between_tidying == 0)
        tidy(earliest);

    tree_.leaves().clear();
    for (const Figure& figure : figures_)
        tree_.leaves().push_back(figure.is_over(earliest) ? Bounds() : figure.bounds());
    tree_.refit();
}

Figure* Cast::find(Entity id) {
    const auto found = index_.find(key_of(id));
    return found == index_.end() ? nullptr : &figures_[found->second];
}

void Cast::dress(Figure& figure, float tick_rate) const {
    const auto known = looks_.looks.find(figure.look_name);
    figure.look = known == looks_.looks.end() ? nullptr : &known->second;
    figure.linger_ticks = 0;
    if (figure.look == nullptr) {
        figure.representation = make_debug_shape();
        return;
    }
    const auto type = looks_.types.find(figure.look->type);
    if (type != looks_.types.end()) {
        figure.representation = type->second(*figure.look);
    } else {
        figure.representation = figure.look->parts.empty() && !figure.look->type.empty()
                                    ? make_debug_shape()
                                    : make_model(*figure.look);
    }
    for (const Clip& clip : figure.look->clips) {
        if (clip.when == Name("gone")) figure.linger_ticks = clip.seconds * tick_rate;
    }
}

/// Drops the figures that are over, and orders the rest so that the tree is tight again.
void Cast::tidy(double moment) {
    std::vector<std::pair<std::uint32_t, std::size_t>> order;
    for (std::size_t i = 0; i < figures_.size(); ++i) {
        // Counting scenes too bounds the cast when their ticks do not advance.
        const auto unseen = static_cast<double>(scenes_ - figures_[i].seen);
        if (figures_[i].is_over(moment) || unseen > figures_[i].linger_ticks + scenes_between_tidying) {
            index_.erase(key_of(figures_[i].id));
        } else {
            order.emplace_back(curve_order(figures_[i].pose_at(Figure::never).position), i);
        }
    }
    std::ranges::sort(order);
    std::vector<Figure> sorted;
    sorted.reserve(order.size());
    for (const auto& [place, from] : order) {
        index_[key_of(figures_[from].id)] = sorted.size();
        sorted.push_back(std::move(figures_[from]));
    }
    figures_ = std::move(sorted);
    added_since_tidy_ = 0;
}

}  // namespace lockstep::present

#include "animated_entity.hpp"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/geometric.hpp>

namespace lockstep::present {
namespace {

/// Old enough that any clip has ended.
constexpr double long_ago_ticks = 1e5;
/// Of an entity's states, and again of its latest events. Each is searched for on every scene.
constexpr std::size_t most_cues = 64;
constexpr float world_reach_metres = 32768;

Transform shifted(const Transform& pose, const Transform& offset) {
    return {pose.position + offset.position, offset.rotation * pose.rotation};
}

Transform opposite(const Transform& offset) { return {-offset.position, glm::conjugate(offset.rotation)}; }

}  // namespace

AnimatedEntity::AnimatedEntity(const Scene& scene, const SceneEntity& entity, bool arriving)
    : id(entity.id),
      look_name(entity.look),
      target_(entity.pose),
      from_(to_transform(entity.pose)),
      to_(from_),
      teleports_(entity.teleports),
      size_(to_float(entity.size)) {
    if (arriving) arrival_ = scene.tick;
    for (const SceneBone& bone : scene.bones_of(entity))
        bones_.push_back({bone.name, to_transform(bone.pose), to_transform(bone.pose)});
    const double begin = arriving ? scene.tick : scene.tick - long_ago_ticks;
    spans_.push_back({"spawn", begin, never, false});
    update_states(scene, entity, begin);
}

void AnimatedEntity::update(const Scene& scene, const SceneEntity& entity, Tick previous, double fade_ticks) {
    departure_ = never;
    size_ = to_float(entity.size);
    if (has_passing_spans_ || entity.states.count != 0) {
        std::erase_if(spans_,
                      [&](const Span& span) { return span.end <= previous || span.name == Name("gone"); });
        update_states(scene, entity, scene.tick);
    }
    if (!has_moved(scene, entity)) return;

    // Starting from what is on show, and not from the last target, keeps the picture smooth when a period
    // changes.
    const float share = progress_at(previous);
    const double start = std::min<double>(previous, scene.tick - 1.0);
    Transform shown = course_at(fade_ticks > 0 ? start : previous);
    if (!jumps_) travelled_ += glm::distance(from_.position, shown.position);
    const std::span<const SceneBone> bones = scene.bones_of(entity);
    bones_.resize(bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const Transform to = to_transform(bones[i].pose);
        const bool known = bones_[i].name == bones[i].name;
        bones_[i] = {bones[i].name, known ? blend_linear(bones_[i].from, bones_[i].to, share) : to, to};
    }
    const bool jumps = std::exchange(teleports_, entity.teleports) != entity.teleports;
    const double finish = scene.tick + (jumps ? 0.0 : std::max<int>(entity.period, 1) - 1.0);
    if (jumps) {
        shown = pose_at(previous);
        fade_finish_ = -never;
    } else if (fade_ticks > 0) {
        const Transform error = prediction_error(to_transform(entity.pose), previous, finish);
        shown = shifted(shown, opposite(error));
        offset_ = shifted(error, offset_at(previous));
        fade_start_ = std::min(previous, scene.tick);
        fade_finish_ = fade_start_ + fade_ticks;
    }
    target_ = entity.pose;
    from_ = shown;
    to_ = to_transform(entity.pose);
    jumps_ = jumps;
    // After a rollback there is no earlier tick to start from, so the move takes the one before.
    start_ = start;
    finish_ = finish;
}

Transform AnimatedEntity::prediction_error(const Transform& pose, Tick previous, double finish) const {
    Transform expected = to_;
    if (!jumps_ && finish_ >= previous && finish_ > start_) {
        const auto strides = static_cast<float>((finish - finish_) / (finish_ - start_));
        // Without a bound, each wild correction would multiply the last.
        expected.position = glm::clamp(to_.position + (to_.position - from_.position) * strides,
                                       -world_reach_metres, world_reach_metres);
    }
    return shifted(opposite(pose), expected);
}

bool AnimatedEntity::has_moved(const Scene& scene, const SceneEntity& entity) const {
    const auto same = [](const MovingBone& ours, const SceneBone& given) {
        return ours.name == given.name && ours.to == to_transform(given.pose);
    };
    return entity.pose != target_ || entity.teleports != teleports_ ||
           !std::ranges::equal(bones_, scene.bones_of(entity), same);
}

void AnimatedEntity::update_states(const Scene& scene, const SceneEntity& entity, double begin) {
    const std::span<const Name> states =
        scene.states_of(entity).first(std::min<std::size_t>(entity.states.count, most_cues));
    for (Span& span : spans_) {
        if (span.is_state && span.end == never && std::ranges::count(states, span.name) == 0)
            span.end = scene.tick;
    }
    for (const Name state : states) {
        const auto lasting = [&](const Span& span) {
            return span.is_state && span.name == state && span.end == never;
        };
        if (std::ranges::none_of(spans_, lasting)) spans_.push_back({state, begin, never, true});
    }
    has_passing_spans_ = std::ranges::any_of(spans_, &Span::is_state);
}

void AnimatedEntity::leave(Tick tick) {
    departure_ = tick;
    has_passing_spans_ = true;
    spans_.push_back({"gone", departure_, never, false});
}

void AnimatedEntity::note_event(Name name, Tick tick) {
    std::erase_if(spans_, [&](const Span& span) { return !span.is_state && span.name == name; });
    const auto is_event = [](const Span& span) { return !span.is_state && span.name != Name("spawn"); };
    if (std::cmp_greater_equal(std::ranges::count_if(spans_, is_event), most_cues))
        spans_.erase(std::ranges::find_if(spans_, is_event));
    spans_.push_back({name, static_cast<double>(tick), never, false});
    has_passing_spans_ = has_passing_spans_ || name == Name("gone");
}

float AnimatedEntity::progress_at(double moment) const {
    if (moment >= finish_) return 1;
    return jumps_ ? 0 : static_cast<float>(std::max(moment - start_, 0.0) / (finish_ - start_));
}

Transform AnimatedEntity::pose_at(double moment) const {
    return moment >= fade_finish_ ? course_at(moment) : shifted(course_at(moment), offset_at(moment));
}

Transform AnimatedEntity::offset_at(double moment) const {
    if (moment >= fade_finish_) return {};
    return blend(offset_, {},
                 static_cast<float>(std::max(moment - fade_start_, 0.0) / (fade_finish_ - fade_start_)));
}

Transform AnimatedEntity::course_at(double moment) const {
    return moment >= finish_ ? to_ : blend(from_, to_, progress_at(moment));
}

Appearance AnimatedEntity::appearance_at(double moment, float tick_rate, AppearanceLists& lists) const {
    const float share = progress_at(moment);
    lists.bones.clear();
    for (const MovingBone& bone : bones_)
        lists.bones.push_back({bone.name, share == 1 ? bone.to : blend_linear(bone.from, bone.to, share)});
    lists.cues.clear();
    for (const Span& span : spans_) {
        if (moment >= span.begin && moment < span.end)
            lists.cues.push_back(
                {span.name, static_cast<float>(moment - span.begin) / tick_rate, span.is_state});
    }
    const float stride = jumps_ ? 0 : glm::distance(from_.position, to_.position);
    const bool moving = stride > 0 && moment <= finish_;
    return {.id = id,
            .look = look_name,
            .pose = pose_at(moment),
            .size = size_,
            .bones = lists.bones,
            .cues = lists.cues,
            .travelled = travelled_ + stride * share,
            .speed = moving ? stride * tick_rate / static_cast<float>(finish_ - start_) : 0};
}

float AnimatedEntity::radius() const {
    return std::max(look != nullptr ? look->radius : 1.0F, glm::length(size_ * glm::vec3(0.5F, 0.5F, 1)));
}

Bounds AnimatedEntity::bounds() const {
    const float reach = radius() + (fade_finish_ > start_ ? glm::length(offset_.position) : 0);
    return {glm::min(from_.position, to_.position) - reach, glm::max(from_.position, to_.position) + reach};
}

}  // namespace lockstep::present

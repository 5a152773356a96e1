#include "commands/render/film.hpp"

#ifdef LOCKSTEP_WITH_SFML

#include <algorithm>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <glm/geometric.hpp>

#include <lockstep/platform/signals.hpp>
#include <lockstep/present/images.hpp>
#include <lockstep/present/sfml/display.hpp>
#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/present/sfml/image.hpp>
#include <lockstep/present/sfml/mixer.hpp>
#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/replay/atomic_file.hpp>

#include "support/meter.hpp"

namespace lockstep::cli {
namespace {

/// How much is played before the first frame, so that its effects are under way.
constexpr Tick lead_in_seconds = 3;

/// Aims at the middle of a scene, from far enough to see all of it.
void frame_scene(const Scene& scene, present::Camera& camera) {
    present::Bounds bounds;
    for (const SceneEntity& entity : scene.entities)
        bounds.add(present::to_transform(entity.pose).position, 2);
    if (bounds.empty()) return;
    const glm::vec3 size = bounds.high - bounds.low;
    camera.target = {glm::vec2(bounds.low + bounds.high) / 2.0F, 0};
    camera.span = std::max({size.x / camera.aspect, size.y, 8.0F}) * 1.25F;
}

/// Takes the frames of a plan, in order.
class Shoot {
public:
    /// The sounds go to `mixer`, unless that is null.
    Shoot(const Replay& replay, Footage& footage, const FilmPlan& plan, present::Mixer* mixer)
        : footage_(footage),
          plan_(plan),
          rate_(replay.header().tick_rate),
          stage_(footage.looks(), {.tick_rate = rate_,
                                   .on_sound = [this](Name sound, glm::vec3 position,
                                                      float volume) { hear(sound, position, volume); }}),
          tick_(plan.from - std::min<Tick>(plan.from - replay.first_tick(), lead_in_seconds * rate_)) {
        const unsigned samples = std::min(4U, present::most_antialiasing_samples());
        if (!present::resize_texture(canvas_, {plan.format.width, plan.format.height},
                                     present::Renderer::context_settings(samples)))
            throw Error("the display's driver cannot draw at this size; try a smaller --size");
        view_.player = plan.player;
        view_.camera.top_down = plan.top_down;
        view_.camera.aspect = static_cast<float>(plan.format.width) / static_cast<float>(plan.format.height);
        scene_ = &footage.at(tick_);
        stage_.jump(*scene_);
        advance_to(plan.from);
        if (!plan.at && !stage_.avatar(plan.player)) frame_scene(*scene_, view_.camera);
        view_.camera.span = plan.span_metres.value_or(view_.camera.span);
        if (!plan.all_seeing) stage_.set_audience(PlayerSet::only(plan.player));
        mixer_ = mixer;
    }

    sf::Image take(std::uint64_t frame) {
        const std::uint64_t fps = plan_.format.frames_per_second;
        const std::uint64_t ticks = (frame * rate_ + fps - 1) / fps;
        advance_to(plan_.from + static_cast<Tick>(ticks));
        stage_.set_blend(1 - static_cast<float>(ticks * fps - frame * rate_) / static_cast<float>(fps));
        follow();

        present::View shaken = view_;
        shaken.camera.target += stage_.shake(view_.camera.target, view_.player);
        stage_.draw(shaken.camera, picture_, plan_.all_seeing ? std::nullopt : view_.player);
        renderer_.draw(canvas_, shaken, picture_, stage_.looks());
        present::draw_hud(canvas_, shaken, stage_.hud(view_.player));
        canvas_.display();
        return canvas_.getTexture().copyToImage();
    }

private:
    void hear(Name sound, glm::vec3 position, float volume) {
        if (mixer_ == nullptr) return;
        mixer_->listen_from(view_.camera.target);
        mixer_->play(sound, position, volume);
    }

    void advance_to(Tick tick) {
        while (tick_ < tick) {
            stage_.set_blend(1);
            follow();
            scene_ = &footage_.at(++tick_);
            stage_.play(*scene_);
        }
    }

    /// While the avatar is away, the camera stays where it was.
    void follow() {
        if (plan_.at) {
            view_.camera.target = {*plan_.at, 0};
        } else if (const auto pose = stage_.pose(stage_.avatar(plan_.player))) {
            view_.camera.target = pose->position;
        }
    }

    Footage& footage_;
    const FilmPlan& plan_;
    std::uint32_t rate_;
    /// Null until the first frame.
    present::Mixer* mixer_ = nullptr;
    present::Stage stage_;
    Tick tick_;
    const Scene* scene_ = nullptr;
    present::View view_;
    present::Picture picture_;
    sf::RenderTexture canvas_;
    present::Renderer renderer_;
};

}  // namespace

Film make_film(Console& console, const Replay& replay, Footage& footage, const FilmPlan& plan) {
    if (!plan.own_picture) present::require_display();
    AtomicFile output(plan.output);
    const std::filesystem::path draft = output.draft(plan.output.extension());
    const std::uint64_t rate = replay.header().tick_rate;
    const std::uint64_t fps = plan.format.frames_per_second;
    Film film{.frames = (plan.to - plan.from) * fps / rate + 1};
    std::optional<Shoot> shoot;
    std::optional<present::Mixer> mixer;
    if (!plan.own_picture && !plan.still && plan.output.extension() != ".gif" &&
        !footage.looks()->sounds.empty())
        mixer.emplace(*footage.looks());
    if (!plan.own_picture) shoot.emplace(replay, footage, plan, mixer ? &*mixer : nullptr);
    const auto take = [&](std::uint64_t frame) {
        if (shoot) return shoot->take(frame);
        const auto tick = static_cast<Tick>(plan.from + frame * rate / fps);
        present::ImagePair shown{footage.picture(tick, plan.player)};
        if (plan.against != nullptr)
            shown = present::side_by_side(shown.both, plan.against->picture(tick, plan.player));
        film.differing_pixels += shown.differing_pixels;
        return present::to_sfml(present::letterboxed(shown.both, plan.format.width, plan.format.height));
    };
    if (plan.still) {
        if (!take(0).saveToFile(draft.string()))
            throw Error({plan.output.string()}, "cannot write the picture");
    } else {
        VideoFile video(console, draft, plan.format, mixer.has_value());
        const auto samples_before = [&](std::uint64_t frame) {
            return frame * present::Sound::sample_rate / fps;
        };
        Meter meter(console, "rendering", "frames");
        for (std::uint64_t frame = 0; frame < film.frames; ++frame) {
            meter.update(frame, film.frames);
            const sf::Image image = take(frame);
            video.add_frame({image.getPixelsPtr(), std::size_t{4} * plan.format.width * plan.format.height});
            if (mixer) video.add_sound(mixer->mix(samples_before(frame + 1) - samples_before(frame)));
        }
        video.finish();
    }
    const platform::Finishing finishing;
    output.commit();
    return film;
}

}  // namespace lockstep::cli

#else

namespace lockstep::cli {

Film make_film(Console& /*console*/, const Replay& /*replay*/, Footage& /*footage*/,
               const FilmPlan& /*plan*/) {
    throw Error(
        "this tool was built without SFML, so it cannot draw; the build says why when it is configured");
}

}  // namespace lockstep::cli

#endif

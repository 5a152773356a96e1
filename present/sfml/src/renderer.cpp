#include <algorithm>
#include <cmath>
#include <map>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/OpenGL.hpp>
#include <glm/geometric.hpp>

#include <lockstep/present/sfml/renderer.hpp>

#include "batch.hpp"
#include "shaders.hpp"

namespace lockstep::present {
namespace {

/// Confines drawing to an area and clears it, then hands the target back to SFML.
class AreaScope {
public:
    AreaScope(sf::RenderTarget& target, const Area& area, Color sky) : target_(target) {
        target.resetGLStates();
        const glm::vec2 pixels(target.getSize().x, target.getSize().y);
        const glm::ivec2 low(glm::round(area.corner * pixels));
        const glm::ivec2 high(glm::round((area.corner + area.size) * pixels));
        const int bottom = static_cast<int>(target.getSize().y) - high.y;
        glViewport(low.x, bottom, high.x - low.x, high.y - low.y);
        glScissor(low.x, bottom, high.x - low.x, high.y - low.y);
        glEnable(GL_SCISSOR_TEST);
        glEnableClientState(GL_NORMAL_ARRAY);
        glClearColor(sky.r, sky.g, sky.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    AreaScope(const AreaScope&) = delete;
    AreaScope& operator=(const AreaScope&) = delete;
    ~AreaScope() {
        glDepthMask(GL_TRUE);
        glDisable(GL_SCISSOR_TEST);
        glDisableClientState(GL_NORMAL_ARRAY);
        target_.resetGLStates();
    }

private:
    sf::RenderTarget& target_;
};

bool is_highlighted(const Overlay& overlay, Entity entity) {
    return std::ranges::find(overlay.highlighted, entity) != overlay.highlighted.end();
}

/// Rings each highlighted entity of `picture` with dots on the ground.
void add_rings(detail::Batch& batch, const Picture& picture, const Overlay& overlay, float dot_radius) {
    std::map<Entity, Bounds> extents;
    for (const Solid& solid : picture.solids) {
        if (!is_highlighted(overlay, solid.entity)) continue;
        extents[solid.entity].add(cube_bounds(solid.bottom));
    }
    for (const Surface& surface : picture.surfaces) {
        if (is_highlighted(overlay, surface.entity)) extents[surface.entity].add(surface.bounds);
    }
    for (const Billboard& board : picture.billboards) {
        if (is_highlighted(overlay, board.entity)) extents[board.entity].add(board.foot, board.size.x / 2);
    }
    constexpr int dots = 32;
    for (const auto& [entity, bounds] : extents) {
        const glm::vec2 centre(bounds.low + bounds.high);
        // An ellipse through the corners of a box has radii of 0.71 times its sides.
        const glm::vec2 radii = glm::vec2(bounds.high - bounds.low) * 0.71F + dot_radius * 3;
        for (int dot = 0; dot < dots; ++dot) {
            const float angle = glm::radians(360.0F * static_cast<float>(dot) / dots);
            batch.add_patch({centre / 2.0F + glm::vec2(std::cos(angle), std::sin(angle)) * radii, 0.06F},
                            {dot_radius, 0, 0}, {0, dot_radius, 0}, overlay.highlight_color, 0);
        }
    }
}

glm::vec3 up_of(const Camera& camera) {
    return glm::cross(glm::normalize(camera.eye() - camera.target), {1, 0, 0});
}

void add_ring(detail::Batch& batch, const Ring& ring, float width) {
    constexpr int sides = 28;
    const auto point = [&](int side, float radius) {
        const float angle = glm::radians(360.0F * static_cast<float>(side) / sides);
        return ring.position + glm::vec3(std::cos(angle) * radius, std::sin(angle) * radius, 0.05F);
    };
    const float outer = ring.radius + width;
    for (int side = 0; side < sides; ++side)
        batch.add_flat({point(side, ring.radius), point(side, outer), point(side + 1, outer),
                        point(side + 1, ring.radius)},
                       ring.color);
}

/// It is as thick on the screen at any zoom.
void add_bar(detail::Batch& batch, const Bar& bar, const Camera& camera) {
    const float unit = camera.span / 720;
    const glm::vec3 up = up_of(camera);
    const glm::vec3 corner =
        bar.position - glm::vec3(bar.width / 2, 0, 0) - up * (6 * unit * static_cast<float>(bar.row));
    const auto add = [&](float length, float rim, Color color) {
        const auto point = [&](float x, float y) { return corner + glm::vec3(x, 0, 0) + up * y; };
        const float top = 4 * unit + rim;
        batch.add_flat(
            {point(-rim, -rim), point(length + rim, -rim), point(length + rim, top), point(-rim, top)},
            color);
    };
    add(bar.width, unit, {0.03F, 0.04F, 0.05F, 0.85F});
    add(bar.width * bar.fill, 0, bar.color);
}

/// By texture.
using Batches = std::map<std::shared_ptr<const Texture>, detail::Batch>;

}  // namespace

struct Renderer::Parts {
    detail::Shaders shaders;
    detail::Batch opaque, translucent, patches;
    /// Billboards cast no shadow.
    Batches textured, textured_translucent, billboards;

    /// `paint` gives the colour and the glow of one of them.
    template <class Paint>
    void gather(const Picture& picture, const Camera& camera, Paint paint) {
        for (const Solid& solid : picture.solids) {
            const auto [color, glow] = paint(solid.entity, solid.color, solid.glow);
            if (solid.texture) {
                (color.a < 1 ? textured_translucent : textured)[solid.texture].add_solid(solid, color, glow);
            } else {
                (color.a < 1 ? translucent : opaque).add_solid(solid, color, glow);
            }
        }
        for (const Surface& surface : picture.surfaces) {
            const auto [color, glow] = paint(surface.entity, surface.color, surface.glow);
            (color.a < 1 ? textured_translucent : textured)[surface.mesh->texture].add_surface(
                surface, picture.points, color, glow);
        }
        for (const Billboard& board : picture.billboards) {
            const Color color = paint(board.entity, board.color, true).first;
            (color.a < 1 ? textured_translucent : billboards)[board.texture].add_billboard(
                board, up_of(camera), color);
        }
    }

    void gather_solids(const Picture& picture, const Camera& camera, const Overlay& overlay) {
        opaque.clear();
        translucent.clear();
        for (Batches* batches : {&textured, &textured_translucent, &billboards}) batches->clear();
        gather(picture, camera, [&](Entity entity, Color color, bool glow) {
            const float mark = is_highlighted(overlay, entity) ? 0.4F : 0;
            return std::pair(Color(glm::vec3(glm::mix(color, overlay.highlight_color, mark)), color.a),
                             glow ? 1 : mark);
        });
        if (overlay.ghost != nullptr)
            gather(*overlay.ghost, camera,
                   [&](Entity, Color, bool) { return std::pair(overlay.ghost_color, 0.5F); });
    }

    void draw_textured(const Batches& batches) {
        glDisable(GL_CULL_FACE);
        for (const auto& [texture, batch] : batches) {
            shaders.use_textured(texture);
            batch.draw();
        }
        glEnable(GL_CULL_FACE);
    }

    void draw_opaque(const Camera& camera, Color ground) {
        const float reach = camera.span * 10 * std::max(camera.aspect, 1.0F) + 100;
        patches.clear();
        patches.add_patch({camera.target.x, camera.target.y, 0}, {reach, 0, 0}, {0, reach, 0}, ground, 0);
        glDisable(GL_BLEND);
        glEnable(GL_CULL_FACE);
        glEnable(GL_DEPTH_TEST);
        shaders.use_ground(ground);
        patches.draw();

        glDisable(GL_DEPTH_TEST);
        // Planar shadows: the solids are drawn flattened along the sunlight, as ground with less sun. They
        // are opaque, so two that overlap are no darker than one.
        shaders.use_shadow(ground);
        opaque.draw();
        for (const auto& [texture, batch] : textured) batch.draw();

        glEnable(GL_DEPTH_TEST);
        draw_textured(textured);
        draw_textured(billboards);
        shaders.use_solid();
        opaque.draw();
        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
    }

    void draw_translucent() {
        // Set back a little, a ghost is hidden wherever it coincides with the real thing.
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 4);
        translucent.draw();
        draw_textured(textured_translucent);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glDisable(GL_CULL_FACE);
    }

    void gather_marks(const Camera& camera, const Picture& picture, const Overlay& overlay) {
        for (const Decal& decal : picture.decals) {
            patches.add_patch(decal.position + glm::vec3(0, 0, 0.03F), {decal.radius, 0, 0},
                              {0, decal.radius, 0}, decal.color, 0);
        }
        for (const Ring& ring : picture.rings) add_ring(patches, ring, camera.span / 330);
        add_rings(patches, picture, overlay, camera.span / 220);
        if (overlay.ghost != nullptr) add_rings(patches, *overlay.ghost, overlay, camera.span / 300);
    }

    void gather_particles(const Camera& camera, const Picture& picture) {
        const glm::vec3 back = glm::normalize(camera.eye() - camera.target);
        const glm::vec3 right{1, 0, 0};
        const glm::vec3 up = glm::cross(back, right);
        // Fire goes over smoke. Each disc comes forward, so that the ground does not cut it off.
        for (const bool glow : {false, true}) {
            for (const Sprite& sprite : picture.sprites) {
                if (sprite.glow != glow) continue;
                patches.add_patch(sprite.position + back * sprite.radius * 0.7F, right * sprite.radius,
                                  up * sprite.radius, sprite.color, glow ? 1 : 0);
            }
        }
        for (const Beam& beam : picture.beams) {
            const glm::vec3 aside = glm::cross(back, beam.to - beam.from);
            if (const float length = glm::length(aside); length > 0)
                patches.add_ribbon(beam.from, beam.to, aside * (beam.width / length), beam.color);
        }
    }
};

sf::ContextSettings Renderer::context_settings(unsigned samples) {
    return sf::ContextSettings{24, 0, samples, 2, 1};
}

Renderer::Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(sf::RenderTarget& target, const View& view, const Picture& picture, const Looks& looks,
                    const Overlay& overlay) {
    target.setActive(true);
    if (!parts_) parts_ = std::make_unique<Parts>();
    Parts& parts = *parts_;
    const AreaScope scope(target, view.area, looks.sky);
    parts.shaders.prepare(view.camera, picture, looks);
    parts.gather_solids(picture, view.camera, overlay);
    parts.draw_opaque(view.camera, looks.ground);
    parts.draw_translucent();

    parts.patches.clear();
    parts.gather_marks(view.camera, picture, overlay);
    parts.gather_particles(view.camera, picture);
    // With premultiplied alpha, one draw call does both smoke, which covers, and fire, which adds.
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    parts.shaders.use_soft();
    parts.patches.draw();

    parts.patches.clear();
    for (const Bar& bar : picture.bars) add_bar(parts.patches, bar, view.camera);
    glDisable(GL_DEPTH_TEST);
    parts.patches.draw();
}

}  // namespace lockstep::present

#pragma once

#include <memory>
#include <span>

#include <SFML/Window/ContextSettings.hpp>

#include <lockstep/present/camera.hpp>
#include <lockstep/present/looks.hpp>

namespace sf {
class RenderTarget;
}

namespace lockstep::present {

/// What a viewer adds to a picture.
struct Overlay {
    /// A second picture, whose solids are drawn translucent where they stand apart from the first's.
    const Picture* ghost = nullptr;
    Color ghost_color{0.4F, 0.85F, 1, 0.5F};
    /// Entities to tint and ring, in both pictures.
    std::span<const Entity> highlighted;
    Color highlight_color{1, 0.8F, 0.15F, 1};
};

/// Draws pictures with OpenGL 2.1. One renderer serves any number of views and targets.
class Renderer {
public:
    /// What a window or a render texture must be made with. Multisampling is slow without a graphics card.
    static sf::ContextSettings context_settings(unsigned samples = 0);

    Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Fills the view's area, and leaves the OpenGL state fit for SFML and Dear ImGui. The camera's aspect
    /// should be that of the area. Throws `Error` if the driver cannot run the shaders.
    void draw(sf::RenderTarget& target, const View& view, const Picture& picture, const Looks& looks,
              const Overlay& overlay = {});

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::present

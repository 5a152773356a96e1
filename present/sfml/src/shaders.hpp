#pragma once

#include <map>

#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <lockstep/present/camera.hpp>
#include <lockstep/present/looks.hpp>

namespace lockstep::present::detail {

/// The programs that draw a `Batch`. They need an active OpenGL context.
class Shaders {
public:
    /// Throws `Error` if the driver refuses one.
    Shaders();

    /// Takes the camera, the few lights that matter most to it, the fog, and the ground's texture.
    void prepare(const Camera& camera, const Picture& picture, const Looks& looks);

    void use_ground(Color color);
    /// Flattens solids along the sun's rays, and paints them as ground out of the sun. They are opaque, so
    /// shadows that overlap are no darker.
    void use_shadow(Color ground);
    void use_solid() const { sf::Shader::bind(&solid_); }
    /// For what is seen from both sides. `texture` may be null.
    void use_textured(const std::shared_ptr<const Texture>& texture);
    /// For patches and ribbons. The colour comes out multiplied by its opacity.
    void use_soft() const { sf::Shader::bind(&soft_); }

private:
    void paint_ground(Color color, float sunshine);
    void take_fog(const std::shared_ptr<const Fog>& fog);
    /// White for null.
    const sf::Texture& uploaded(const std::shared_ptr<const Texture>& texture);

    sf::Texture noise_, fog_texture_;
    std::shared_ptr<const Fog> fog_;
    std::map<std::shared_ptr<const Texture>, sf::Texture> textures_;
    sf::Shader ground_, solid_, textured_, soft_;
};

}  // namespace lockstep::present::detail

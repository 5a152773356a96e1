#pragma once

#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <lockstep/present/camera.hpp>
#include <lockstep/present/picture.hpp>

namespace lockstep::present::detail {

/// The programs that draw a `Batch`. They need an active OpenGL context.
class Shaders {
public:
    /// Throws `Error` if the driver refuses one.
    Shaders();

    /// Takes the camera, and the few lights that matter most to it.
    void prepare(const Camera& camera, std::vector<Light> lights);

    void use_ground(Color color);
    /// Flattens solids along the sun's rays, and paints them as ground out of the sun. They are opaque, so
    /// shadows that overlap are no darker.
    void use_shadow(Color ground);
    void use_solid() const { sf::Shader::bind(&solid_); }
    /// For patches and ribbons. The colour comes out multiplied by its opacity.
    void use_soft() const { sf::Shader::bind(&soft_); }

private:
    void paint_ground(Color color, float sunshine);

    sf::Texture noise_;
    sf::Shader ground_, solid_, soft_;
};

}  // namespace lockstep::present::detail

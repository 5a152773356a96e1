#include "shaders.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include <glm/gtc/type_ptr.hpp>

#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::present::detail {
namespace {

/// Every pixel loops over the lights, so only those that are brightest, largest and nearest are kept.
constexpr std::size_t most_lights = 6;

constexpr const char* common_source = R"(
uniform mat4 camera;
uniform vec3 eye;
uniform int light_count;
uniform vec4 light_places[most_lights];
uniform vec3 light_colors[most_lights];
const vec3 to_sun = vec3(-0.52, -0.34, 0.78);
const vec3 sunlight = vec3(0.62, 0.55, 0.42);
const vec3 skylight = vec3(0.54, 0.59, 0.70);
varying vec3 place;

vec3 lamplight(vec3 facing) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = light_places[i].xyz - place;
        float reach = length(to_light) + 0.001;
        float fade = max(1.0 - reach / light_places[i].w, 0.0);
        sum += light_colors[i] * fade * fade * max(0.55 + 0.45 * dot(facing, to_light) / reach, 0.0);
    }
    return sum * 2.4;
}
)";

constexpr const char* plain_vertex_source = R"(
varying vec3 normal;
varying float glow;
void main() {
    place = gl_Vertex.xyz;
    normal = gl_Normal;
    glow = gl_MultiTexCoord0.x;
    gl_FrontColor = gl_Color;
    gl_Position = camera * gl_Vertex;
})";

constexpr const char* ground_vertex_source = R"(
void main() {
    place = vec3(gl_Vertex.xy - to_sun.xy * max(gl_Vertex.z, 0.0) / to_sun.z, 0.0);
    gl_Position = camera * vec4(place, 1.0);
})";

constexpr const char* ground_fragment_source = R"(
uniform sampler2D noise;
uniform vec3 ground;
uniform float sunshine;
void main() {
    vec3 grain = texture2D(noise, place.xy / 64.0).rgb - 0.5;
    vec3 color = ground * (1.0 + grain.r * vec3(0.42, 0.24, 0.20) + grain.g * 0.14 + grain.b * 0.09);
    vec3 light = skylight + sunlight * to_sun.z * sunshine;
    gl_FragColor = vec4(color * light + (color * 0.8 + 0.1) * lamplight(vec3(0.0, 0.0, 1.0)), 1.0);
})";

constexpr const char* solid_fragment_source = R"(
varying vec3 normal;
varying float glow;
void main() {
    vec3 facing = normal / max(length(normal), 1e-12);
    vec3 to_eye = normalize(eye - place);
    float openness = mix(0.68, 1.0, clamp(max(place.z / 0.9, facing.z), 0.0, 1.0));
    vec3 ambient = mix(vec3(0.40, 0.38, 0.34), skylight, facing.z * 0.5 + 0.5);
    vec3 light = (ambient + sunlight * max(dot(facing, to_sun), 0.0) * 1.1) * openness + lamplight(facing);
    float gleam = pow(max(dot(facing, normalize(to_sun + to_eye)), 0.0), 32.0) * 0.16;
    gl_FragColor = vec4(mix(gl_Color.rgb * light + gleam, gl_Color.rgb * 1.1, glow), gl_Color.a);
})";

constexpr const char* soft_fragment_source = R"(
varying vec3 normal;
varying float glow;
void main() {
    float inside = max(1.0 - length(normal.xy), 0.0);
    float cover = smoothstep(0.0, mix(0.55, 0.85, glow), inside) * gl_Color.a;
    vec3 hot_core = vec3(glow * inside * inside * inside * 0.35);
    gl_FragColor = vec4((gl_Color.rgb + hot_core) * cover, cover * (1.0 - glow * 0.75));
})";

void compile_program(sf::Shader& shader, const char* vertex, const char* fragment) {
    const std::string head =
        "#version 120\nconst int most_lights = " + std::to_string(most_lights) + ";" + common_source;
    if (!sf::Shader::isAvailable() || !shader.loadFromMemory(head + vertex, head + fragment))
        throw Error("the display's driver cannot run OpenGL 2.1 shaders; try LIBGL_ALWAYS_SOFTWARE=1");
}

/// A tile whose red, green and blue hold coarse, middling and fine noise.
sf::Texture make_noise() {
    constexpr unsigned side = 512;
    constexpr std::array<unsigned, 3> cell_pixels{64, 8, 1};
    std::minstd_rand random(1);
    std::vector<std::uint8_t> pixels(std::size_t{side} * side * 4, 255);
    for (unsigned channel = 0; channel < 3; ++channel) {
        const unsigned cell = cell_pixels[channel];
        const unsigned cells = side / cell;
        std::vector<float> values(std::size_t{cells} * cells);
        for (float& value : values) value = static_cast<float>(random() % 256);
        const auto ease = [&](unsigned pixel) {
            return glm::smoothstep(0.0F, static_cast<float>(cell), static_cast<float>(pixel % cell));
        };
        const auto along_row = [&](unsigned x, unsigned row) {
            const float* line = &values[std::size_t{row % cells} * cells];
            return glm::mix(line[x / cell], line[(x / cell + 1) % cells], ease(x));
        };
        for (unsigned pixel = 0; pixel < side * side; ++pixel) {
            const unsigned x = pixel % side;
            const unsigned y = pixel / side;
            pixels[pixel * 4 + channel] = static_cast<std::uint8_t>(
                glm::mix(along_row(x, y / cell), along_row(x, y / cell + 1), ease(y)));
        }
    }
    sf::Texture texture;
    if (!resize_texture(texture, {side, side})) throw Error("the display's driver cannot make a texture");
    texture.update(pixels.data());
    texture.setSmooth(true);
    texture.setRepeated(true);
    return texture;
}

sf::Glsl::Vec3 to_glsl(glm::vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

Shaders::Shaders() : noise_(make_noise()) {
    compile_program(ground_, ground_vertex_source, ground_fragment_source);
    compile_program(solid_, plain_vertex_source, solid_fragment_source);
    compile_program(soft_, plain_vertex_source, soft_fragment_source);
    ground_.setUniform("noise", noise_);
}

void Shaders::prepare(const Camera& camera, std::vector<Light> lights) {
    std::ranges::sort(lights, std::greater(), [&](const Light& light) {
        return light.color.a * light.radius / (camera.span + glm::distance(light.position, camera.target));
    });
    const std::size_t count = std::min(lights.size(), most_lights);
    std::array<sf::Glsl::Vec4, most_lights> places;
    std::array<sf::Glsl::Vec3, most_lights> colors;
    for (std::size_t i = 0; i < count; ++i) {
        const Light& light = lights[i];
        places[i] = {light.position.x, light.position.y, light.position.z, std::max(light.radius, 0.001F)};
        colors[i] = to_glsl(glm::vec3(light.color) * light.color.a);
    }
    const glm::mat4 matrix = camera.projection() * camera.view();
    for (sf::Shader* shader : {&ground_, &solid_, &soft_})
        shader->setUniform("camera", sf::Glsl::Mat4(glm::value_ptr(matrix)));
    for (sf::Shader* shader : {&ground_, &solid_}) {
        shader->setUniform("light_count", static_cast<int>(count));
        shader->setUniformArray("light_places", places.data(), most_lights);
        shader->setUniformArray("light_colors", colors.data(), most_lights);
    }
    solid_.setUniform("eye", to_glsl(camera.eye()));
}

void Shaders::use_ground(Color color) { paint_ground(color, 1); }

void Shaders::use_shadow(Color ground) { paint_ground(ground, 0.12F); }

void Shaders::paint_ground(Color color, float sunshine) {
    ground_.setUniform("ground", to_glsl(glm::vec3(color)));
    ground_.setUniform("sunshine", sunshine);
    sf::Shader::bind(&ground_);
}

}  // namespace lockstep::present::detail

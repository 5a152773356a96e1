#include "shaders.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <utility>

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
uniform sampler2D fog;
// Its corner, and one over its size. All 0 for none.
uniform vec4 fog_frame;
varying vec3 place;

vec3 fogged(vec3 color) {
    if (fog_frame.z == 0.0) return color;
    return mix(color, vec3(0.03, 0.04, 0.06), texture2D(fog, (place.xy - fog_frame.xy) * fog_frame.zw).r);
}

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
varying vec2 uv;
void main() {
    uv = gl_MultiTexCoord0.yz;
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
uniform sampler2D paint;
// One over the metres that it covers, or 0 for none.
uniform float paint_scale;
void main() {
    vec3 grain = texture2D(noise, place.xy / 64.0).rgb - 0.5;
    vec3 color = ground * (1.0 + grain.r * vec3(0.42, 0.24, 0.20) + grain.g * 0.14 + grain.b * 0.09);
    if (paint_scale > 0.0) color *= texture2D(paint, place.xy * vec2(paint_scale, -paint_scale)).rgb;
    vec3 light = skylight + sunlight * to_sun.z * sunshine;
    gl_FragColor = vec4(fogged(color * light + (color * 0.8 + 0.1) * lamplight(vec3(0.0, 0.0, 1.0))), 1.0);
})";

constexpr const char* solid_fragment_source = R"(
varying vec3 normal;
varying float glow;
#ifdef TEXTURED
uniform sampler2D paint;
varying vec2 uv;
#endif
void main() {
    vec4 color = gl_Color;
    vec3 facing = normal / max(length(normal), 1e-12);
    vec3 to_eye = normalize(eye - place);
#ifdef TEXTURED
    vec4 painted = texture2D(paint, uv);
    if (painted.a < 0.5) discard;
    color.rgb *= painted.rgb;
    if (dot(facing, to_eye) < -0.3) facing = -facing;
#endif
    float openness = mix(0.68, 1.0, clamp(max(place.z / 0.9, facing.z), 0.0, 1.0));
    vec3 ambient = mix(vec3(0.40, 0.38, 0.34), skylight, facing.z * 0.5 + 0.5);
    vec3 light = (ambient + sunlight * max(dot(facing, to_sun), 0.0) * 1.1) * openness + lamplight(facing);
    float gleam = pow(max(dot(facing, normalize(to_sun + to_eye)), 0.0), 32.0) * 0.16;
    gl_FragColor = vec4(fogged(mix(color.rgb * light + gleam, color.rgb * 1.1, glow)), color.a);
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

void compile_program(sf::Shader& shader, const char* vertex, const std::string& fragment) {
    const std::string head =
        "#version 120\nconst int most_lights = " + std::to_string(most_lights) + ";" + common_source;
    if (!sf::Shader::isAvailable() || !shader.loadFromMemory(head + vertex, head + fragment))
        throw Error("the display's driver cannot run OpenGL 2.1 shaders; try LIBGL_ALWAYS_SOFTWARE=1");
}

void upload(sf::Texture& texture, sf::Vector2u size, const std::uint8_t* rgba) {
    if (texture.getSize() != size && !resize_texture(texture, size))
        throw Error("the display's driver cannot make a texture");
    texture.update(rgba);
    texture.setSmooth(true);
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
    upload(texture, {side, side}, pixels.data());
    texture.setRepeated(true);
    return texture;
}

sf::Glsl::Vec3 to_glsl(glm::vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

Shaders::Shaders() : noise_(make_noise()) {
    compile_program(ground_, ground_vertex_source, ground_fragment_source);
    compile_program(solid_, plain_vertex_source, solid_fragment_source);
    compile_program(textured_, plain_vertex_source, std::string("#define TEXTURED") + solid_fragment_source);
    compile_program(soft_, plain_vertex_source, soft_fragment_source);
    ground_.setUniform("noise", noise_);
}

const sf::Texture& Shaders::uploaded(const std::shared_ptr<const Texture>& texture) {
    const auto [place, added] = textures_.try_emplace(texture);
    if (!added) return place->second;
    const Texture white{1, 1, Bytes(4, UINT8_MAX)};
    const Texture& pixels = texture ? *texture : white;
    upload(place->second, {pixels.width, pixels.height}, pixels.rgba.data());
    place->second.setRepeated(true);
    // Without them, it only shimmers from afar.
    static_cast<void>(place->second.generateMipmap());
    return place->second;
}

void Shaders::take_fog(const std::shared_ptr<const Fog>& fog) {
    sf::Glsl::Vec4 frame(0, 0, 0, 0);
    if (fog) {
        // With a black border, which goes on for ever.
        const sf::Vector2u size(fog->columns + 2, fog->rows() + 2);
        if (std::exchange(fog_, fog) != fog) {
            Bytes pixels(std::size_t{4} * size.x * size.y, UINT8_MAX);
            for (std::size_t i = 0; i < fog->cells.size(); ++i)
                pixels[4 * ((i / fog->columns + 1) * size.x + i % fog->columns + 1)] = fog->cells[i];
            upload(fog_texture_, size, pixels.data());
        }
        const float cell = to_float(fog->cell_size);
        frame = {to_float(fog->corner.x) - cell, to_float(fog->corner.y) - cell,
                 1 / (cell * static_cast<float>(size.x)), 1 / (cell * static_cast<float>(size.y))};
    }
    for (sf::Shader* shader : {&ground_, &solid_, &textured_}) {
        shader->setUniform("fog", fog ? fog_texture_ : noise_);
        shader->setUniform("fog_frame", frame);
    }
}

void Shaders::use_textured(const std::shared_ptr<const Texture>& texture) {
    textured_.setUniform("paint", uploaded(texture));
    sf::Shader::bind(&textured_);
}

void Shaders::prepare(const Camera& camera, const Picture& picture, const Looks& looks) {
    // Those of looks that are gone.
    std::erase_if(textures_, [](const auto& entry) { return entry.first.use_count() == 1; });
    take_fog(picture.fog);
    ground_.setUniform("paint", uploaded(looks.ground_texture));
    ground_.setUniform("paint_scale", looks.ground_texture ? 1 / looks.ground_metres : 0);
    std::vector<Light> lights = picture.lights;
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
    for (sf::Shader* shader : {&ground_, &solid_, &textured_, &soft_})
        shader->setUniform("camera", sf::Glsl::Mat4(glm::value_ptr(matrix)));
    for (sf::Shader* shader : {&ground_, &solid_, &textured_}) {
        shader->setUniform("light_count", static_cast<int>(count));
        shader->setUniformArray("light_places", places.data(), most_lights);
        shader->setUniformArray("light_colors", colors.data(), most_lights);
    }
    for (sf::Shader* shader : {&solid_, &textured_}) shader->setUniform("eye", to_glsl(camera.eye()));
}

void Shaders::use_ground(Color color) { paint_ground(color, 1); }

void Shaders::use_shadow(Color ground) { paint_ground(ground, 0.12F); }

void Shaders::paint_ground(Color color, float sunshine) {
    ground_.setUniform("ground", to_glsl(glm::vec3(color)));
    ground_.setUniform("sunshine", sunshine);
    sf::Shader::bind(&ground_);
}

}  // namespace lockstep::present::detail

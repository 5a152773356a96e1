#include <set>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <lockstep/present/sfml/display.hpp>
#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/versions.hpp>

#include "support/display.hpp"

namespace lockstep::present {
namespace {

constexpr Color pure_red{1, 0, 0, 1};
constexpr Color pure_blue{0, 0, 1, 1};

Solid solid_at(glm::vec3 place, Color color, Shape shape = Shape::box) {
    const glm::mat4 matrix = glm::scale(glm::translate(glm::mat4(1), place), glm::vec3(2));
    return {shape, matrix, matrix, color, false, Entity{1, 1}};
}

class Drawing : public testing::Test {
protected:
    void SetUp() override {
        LOCKSTEP_SKIP_WITHOUT_DISPLAY();
        static const test::Display display;
        setenv("DISPLAY", display.variable().substr(display.variable().find(':')).c_str(), 1);
        require_display();
        ASSERT_TRUE(resize_texture(canvas_.emplace(), {200, 200}, Renderer::context_settings()));
        canvas_->clear();
    }

    void draw(const Picture& picture, const Overlay& overlay = {}) {
        renderer_.draw(*canvas_, view_, picture, Looks{}, overlay);
    }
    sf::Image image() {
        canvas_->display();
        return canvas_->getTexture().copyToImage();
    }
    sf::Color color_at(glm::vec3 point) {
        const glm::uvec2 pixel(view_.camera.to_screen(point).value() * 200.0F);
        return present::pixel_at(image(), sf::Vector2u(pixel.x, pixel.y));
    }

    View view_{.camera = {.span = 10, .top_down = true, .aspect = 1}};
    std::optional<sf::RenderTexture> canvas_;
    Renderer renderer_;
};

TEST_F(Drawing, TheNearerSolidHidesTheFartherInEveryShape) {
    for (const Shape shape : {Shape::box, Shape::sphere, Shape::cylinder, Shape::cone}) {
        draw({.solids = {solid_at({0, 0, 4}, pure_red, shape), solid_at({0, 0, 1}, pure_blue)}});
        EXPECT_GT(color_at({0, 0.3F, 0}).r, 100);
        EXPECT_LT(color_at({0, 0.3F, 0}).b, 60);
    }
}

TEST_F(Drawing, ASkinnedSolidLeansToItsTop) {
    Solid solid = solid_at({0, 0, 1}, pure_red);
    solid.top = solid_at({-3, 0, 1}, pure_red).top;
    draw({.solids = {solid}});
    EXPECT_LT(color_at({-3, 0, 0}).g, 50);
    EXPECT_GT(color_at({3, 0, 0}).g, 50);
}

TEST_F(Drawing, ShadowsDarkenTheGroundAndLightsBrightenIt) {
    const glm::vec3 spot{1.5F, 0.8F, 0};
    draw({});
    const sf::Color bare = color_at(spot);
    draw({.solids = {solid_at({0, 0, 1}, pure_red)}});
    EXPECT_LT(color_at(spot).g, bare.g - 15);
    std::vector<Light> lights(20, {{-4, -4, 1}, 1, {1, 1, 1, 0.1F}});
    lights.push_back({spot + glm::vec3(0, 0, 1), 4, pure_red});
    draw({.lights = lights});
    EXPECT_GT(color_at(spot).r, bare.r + 50);
}

TEST_F(Drawing, SpritesBeamsAndDecalsShowWhereTheyAre) {
    draw({.sprites = {{{-3, 0, 1}, 1, pure_blue, false}},
          .beams = {{{0, -3, 1}, {0, 3, 1}, 0.5F, pure_blue}},
          .decals = {{{3, 0, 0}, 1, pure_blue}}});
    for (const float x : {-3.0F, 0.0F, 3.0F}) EXPECT_GT(color_at({x, 0, 0}).b, 220) << x;
    EXPECT_LT(color_at({1.5F, 0, 0}).b, 120);
}

TEST_F(Drawing, AGhostShowsOnlyWhereItDiffersAndAHighlightTints) {
    const Picture real{.solids = {solid_at({0, 0, 1}, pure_red)}};
    const Picture ghost{.solids = {real.solids[0], solid_at({-3, 0, 1}, pure_red)}};
    draw(real);
    const sf::Color solid = color_at({0, 0, 0});
    const sf::Color ground = color_at({-3, 0, 0});
    draw(real, {.ghost = &ghost});
    EXPECT_EQ(color_at({0, 0, 0}), solid);
    EXPECT_GT(color_at({-3, 0, 0}).b, ground.b + 40);
    draw(real, {.highlighted = std::span(&real.solids[0].entity, 1)});
    EXPECT_GT(color_at({0, 0, 0}).g, solid.g + 40);
}

TEST_F(Drawing, AViewAndItsHudStayInTheirArea) {
    view_.area = {{0.5F, 0}, {0.5F, 0.5F}};
    draw({});
    const sf::Color ground = present::pixel_at(image(), sf::Vector2u(115, 12));
    draw_hud(*canvas_, view_, std::vector<HudLine>(9, {"news", 0, std::string(300, 'w')}));
    const sf::Image drawn = image();
    EXPECT_LT(present::pixel_at(drawn, sf::Vector2u(115, 12)).g, ground.g);
    int strays = 0;
    for (unsigned y = 0; y < 200; ++y) {
        for (unsigned x = 0; x < (y < 100 ? 100U : 200U); ++x)
            strays += present::pixel_at(drawn, sf::Vector2u(x, y)) != sf::Color::Black;
    }
    EXPECT_EQ(strays, 0);
}

TEST_F(Drawing, EveryAsciiCharacterHasItsOwnGlyph) {
    std::set<std::vector<std::uint8_t>> glyphs;
    for (char character = ' '; character <= '~'; ++character) {
        canvas_->clear();
        draw_text(*canvas_, std::string(1, character), {10, 10}, 24);
        const sf::Image drawn = image();
        EXPECT_TRUE(glyphs.emplace(drawn.getPixelsPtr(), drawn.getPixelsPtr() + 200 * 50 * 4).second)
            << character;
    }
}

}  // namespace
}  // namespace lockstep::present

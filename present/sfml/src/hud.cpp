#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <string_view>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>
#include <glm/geometric.hpp>

#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::present {
namespace {

// clang-format off
constexpr std::array<std::string_view, 95> printable_glyphs{
    "", "2024 2626", "1011 3031",  // space ! "
    "1016 3036 0242 0444", "4111021333443505 2026", "0640 0010110100 3545463635",  // # $ %
    "4612112031320405162644", "2021", "30212536",  // & ' (
    "10212516", "2125 0244 4204", "2125 0343",  // ) * +
    "2617", "1333", "2626",  // , - .
    "0640", "103041453616050110 3214", "112026 1636",  // / 0 1
    "01103041420646", "01103041423323 334445361605", "36300444",  // 2 3 4
    "400002324345361605", "30100105163645443303", "004016",  // 5 6 7
    "13020110304142331304051636454433", "16364541301001021343", "2222 2525",  // 8 9 :
    "2222 2517", "410345", "0242 0444",  // ; < =
    "014305", "01103041422324 2626", "3616050110304144242242",  // > ? @
    "062046 1434", "06003041423303 3344453606", "4130100105163645",  // A B C
    "00304145360600", "40000646 0333", "400006 0333",  // D E F
    "41301001051636454323", "0006 4046 0343", "1030 2026 1636",  // G H I
    "4045361605", "0006 401346 0313", "000646",  // J K L
    "0600234046", "06004640", "103041453616050110",  // M N O
    "06003041423303", "103041453616050110 2447", "06003041423303 2346",  // P Q R
    "413010010213334445361605", "0040 2026", "000516364540",  // S T U
    "002640", "0016233640", "0046 4006",  // V W X
    "002340 2326", "00400646", "30101636",  // Y Z [
    "0046", "10303616", "022042",  // backslash ] ^
    "0747", "1021", "12324346 4414051646",  // _ ` a
    "00063645433202", "421203051646", "40461605031242",  // b c d
    "044443321203051636", "40302126 1242", "461605031242473818",  // e f g
    "0006 02324346", "2020 122226 1636", "3030 2232372818",  // h i j
    "0006 321404 1436", "10202536", "0602324346 2226",  // k l m
    "0602324346", "123243453616050312", "08023243453606",  // n o p
    "48421203051646", "1216 132242", "4212031434453606",  // q r s
    "10152636 0232", "0205164642", "022642",  // t u v
    "0216243642", "0246 4206", "0226 422618",  // w x y
    "02420646", "30212213242536", "2027",  // z { |
    "10212233242516", "03123443",  // } ~
};
// clang-format on

/// The strokes of a character, parted by spaces. Each is a run of points, and a point is two digits: x from 0
/// to 4, then y from 0 at the top of a capital through 6 on the baseline to 8. Outside ASCII it is a box.
std::string_view glyph_strokes(char character) {
    return character >= ' ' && character <= '~' ? printable_glyphs[character - ' '] : "0040460600";
}

/// In capital heights.
constexpr float glyph_advance = 0.86F;
constexpr glm::vec2 glyph_grid{0.14F, 1.0F / 6};

bool starts_character(char byte) { return !lockstep::detail::continues_character(byte); }

/// Flat shapes in pixels, gathered for one draw call.
class HudBatch {
public:
    void add_box(glm::vec2 corner, glm::vec2 size, Color color) {
        add_band(corner, corner + glm::vec2(size.x, 0), {0, size.y}, color, color);
    }

    void add_band(glm::vec2 from, glm::vec2 to, glm::vec2 sweep, Color first, Color last) {
        const std::array corners{vertex(from, first), vertex(to, first), vertex(to + sweep, last),
                                 vertex(from + sweep, last)};
        for (const int corner : {0, 1, 2, 0, 2, 3}) vertices_.push_back(corners[corner]);
    }

    void add_text(std::string_view text, glm::vec2 corner, float height, Color color) {
        for (const char character : text) {
            if (!starts_character(character)) continue;
            const std::string_view strokes = glyph_strokes(character);
            const auto point = [&](std::size_t at) {
                return corner + glm::vec2(strokes[at] - '0', strokes[at + 1] - '0') * glyph_grid * height;
            };
            for (std::size_t at = 0; at + 3 < strokes.size();) {
                add_stroke(point(at), point(at + 2), std::max(height / 8, 1.2F), color);
                at += at + 4 < strokes.size() && strokes[at + 4] == ' ' ? 5 : 2;
            }
            corner.x += glyph_advance * height;
        }
    }

    void add_outline(const std::array<glm::vec2, 4>& corners, Color color) {
        for (std::size_t i = 0; i < 4; ++i) add_stroke(corners[i], corners[(i + 1) % 4], 1.2F, color);
    }

    void add_outline(glm::vec2 corner, glm::vec2 size, Color color) {
        add_outline({corner, corner + glm::vec2(size.x, 0), corner + size, corner + glm::vec2(0, size.y)},
                    color);
    }

    void draw(sf::RenderTarget& target) const {
        const sf::View earlier = target.getView();
        target.setView(sf::View(sf::FloatRect({0, 0}, sf::Vector2f(target.getSize()))));
        target.draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles);
        target.setView(earlier);
    }

private:
    /// Its edges fade over a pixel, so it is smooth without multisampling.
    void add_stroke(glm::vec2 from, glm::vec2 to, float width, Color color) {
        const glm::vec2 along = from == to ? glm::vec2(1.6F, 0) : glm::normalize(to - from);
        const glm::vec2 aside{-along.y, along.x};
        const glm::vec2 core = aside * (width - 1) / 2.0F;
        const Color clear(glm::vec3(color), 0);
        from -= along * width * 0.35F;
        to += along * width * 0.35F;
        add_band(from - core, to - core, core * 2.0F, color, color);
        add_band(from + core, to + core, aside, color, clear);
        add_band(from - core, to - core, -aside, color, clear);
    }

    static sf::Vertex vertex(glm::vec2 place, Color color) {
        const glm::vec<4, std::uint8_t> bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F);
        return {{place.x, place.y}, sf::Color(bytes.r, bytes.g, bytes.b, bytes.a)};
    }

    std::vector<sf::Vertex> vertices_;
};

std::string card_label(std::string name) {
    for (char& c : name) {
        if (c == '_') c = ' ';
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return name;
}

std::string card_value(const HudLine& line) {
    if (!line.text.empty()) return line.text;
    std::ostringstream text;
    text << std::setprecision(15) << std::round(line.value * 100) / 100;
    return text.str();
}

/// `text`, cut short with dots if it is wider than `room`.
std::string fit_text(std::string text, float height, float room) {
    if (text_width(text, height) <= room) return text;
    text.resize(static_cast<std::size_t>(std::max(room / (glyph_advance * height) - 3, 0.0F)));
    return text + "...";
}

constexpr Color card_color{0.04F, 0.05F, 0.07F, 0.78F};
constexpr Color rim_color{0.55F, 0.63F, 0.72F, 0.7F};

/// Draws the parts of a dashboard, whose screen points lie in `pixels`.
struct DashboardPainter {
    const Dashboard& board;
    Area pixels;
    HudBatch batch;

    glm::vec2 at(glm::vec2 screen) const { return glm::round(pixels.corner + screen * pixels.size); }
    Area in_pixels(const Area& area) const {
        return {at(area.corner), at(area.corner + area.size) - at(area.corner)};
    }

    void add_button(const Markup::Button& button, const Area& area) {
        const auto [corner, size] = in_pixels(area);
        const bool lit = button.enabled && board.pointer && area.contains(*board.pointer);
        const float ink = button.enabled ? 1 : 0.4F;
        const float unit = size.y / 6;
        batch.add_box(corner, size, lit ? Color(0.15F, 0.24F, 0.34F, 0.92F) : card_color);
        batch.add_outline(corner, size, rim_color * Color(1, 1, 1, ink));
        batch.add_text(fit_text(button.label, unit * 1.15F, size.x - unit * 2), corner + unit, unit * 1.15F,
                       {1, 1, 1, ink});
        const std::string key = card_label(button.source);
        const float key_width = text_width(key, unit);
        batch.add_text(fit_text(button.detail, unit, size.x - unit * 3 - key_width),
                       corner + glm::vec2(1, 3.9F) * unit, unit, {0.72F, 0.79F, 0.86F, ink});
        batch.add_text(key, corner + glm::vec2(size.x - unit - key_width, 3.9F * unit), unit,
                       {1, 0.82F, 0.35F, ink});
    }

    void add_caption() {
        const float height = std::max(pixels.size.y / 62, 7.0F);
        const std::string text =
            fit_text(board.markup.caption, height, board.caption.x * pixels.size.x - height * 3);
        const glm::vec2 size(text_width(text, height) + 2 * height, 2.6F * height);
        batch.add_box(at(board.caption) - size, size, card_color);
        batch.add_text(text, glm::round(at(board.caption) - size + glm::vec2(1, 0.75F) * height), height,
                       Color{1});
    }

    /// A box for each run of samples that are equally dark.
    void add_fog(const Fog& fog, const Area& area) {
        constexpr int samples = 96;
        const auto point = [&](float x, float y) {
            return area.corner + glm::vec2(x, y) / float{samples} * area.size;
        };
        const auto cover = [&](int x, int y) {
            const glm::vec2 ground =
                board.ground_at(point(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F));
            return fog.at({Fixed::from_float(ground.x), Fixed::from_float(ground.y)});
        };
        for (int y = 0; y < samples; ++y) {
            for (int x = 0, end = 0; x < samples; x = end) {
                const std::uint8_t thickness = cover(x, y);
                while (end < samples && cover(end, y) == thickness) ++end;
                const glm::vec2 corner = at(point(static_cast<float>(x), static_cast<float>(y)));
                batch.add_box(corner, at(point(static_cast<float>(end), static_cast<float>(y + 1))) - corner,
                              {0.03F, 0.04F, 0.06F, static_cast<float>(thickness) / 255});
            }
        }
    }

    void add_minimap(const Area& area, const View& view, const Stage& stage) {
        const auto [corner, size] = in_pixels(area);
        Color ground = stage.looks().ground;
        if (const Texture* texture = stage.looks().ground_texture.get())
            ground *= Color(texture->rgba[0], texture->rgba[1], texture->rgba[2], 255) / 255.0F;
        batch.add_box(corner, size, ground * Color(0.8F, 0.8F, 0.8F, 1));
        if (const std::shared_ptr<const Fog> fog = stage.fog(view.player)) add_fog(*fog, area);
        for (const Blip& blip : stage.blips(view.player)) {
            const auto point = [&](float along, float across) {
                return at(board.on_minimap(blip.position + blip.along * along + blip.across * across));
            };
            batch.add_band(point(-1, -1), point(1, -1), point(-1, 1) - point(-1, -1), blip.color, blip.color);
            // However small it is.
            const float reach = glm::distance(point(-1, 0), point(1, 0));
            if (reach > 4)
                batch.add_outline({point(-1, -1), point(1, -1), point(1, 1), point(-1, 1)}, blip.color);
            if (reach <= 4) batch.add_box(point(0, 0) - 1.0F, glm::vec2(3), blip.color);
        }
        const auto under = [&](float x, float y) {
            return at(board.on_minimap(view.camera.point_under({x, y})));
        };
        batch.add_outline({under(0, 0), under(1, 0), under(1, 1), under(0, 1)}, {1, 1, 1, 0.8F});
        batch.add_outline(corner, size, rim_color);
    }
};

}  // namespace

float text_width(std::string_view text, float height) {
    const auto characters = static_cast<float>(std::ranges::count_if(text, starts_character));
    return std::max((characters - 1) * glyph_advance + 4 * glyph_grid.x, 0.0F) * height;
}

void draw_text(sf::RenderTarget& target, std::string_view text, glm::vec2 corner, float height, Color color) {
    HudBatch batch;
    batch.add_text(text, corner, height, color);
    batch.draw(target);
}

void draw_dashboard(sf::RenderTarget& target, const View& view, const Stage& stage, const Dashboard& board) {
    const glm::vec2 pixels(target.getSize().x, target.getSize().y);
    DashboardPainter painter{board, {view.area.corner * pixels, view.area.size * pixels}, {}};
    if (board.box) {
        const auto [corner, size] = painter.in_pixels(*board.box);
        painter.batch.add_box(corner, size, {0.6F, 1, 0.6F, 0.12F});
        painter.batch.add_outline(corner, size, {0.6F, 1, 0.6F, 0.9F});
    }
    if (board.minimap) painter.add_minimap(*board.minimap, view, stage);
    for (std::size_t i = 0; i < board.buttons.size(); ++i)
        painter.add_button(board.markup.buttons[i], board.buttons[i]);
    if (!board.markup.caption.empty()) painter.add_caption();
    painter.batch.draw(target);
}

void draw_hud(sf::RenderTarget& target, const View& view, std::span<const HudLine> lines) {
    constexpr std::array<Color, 4> player_accents{
        {{0.3F, 0.7F, 1, 1}, {0.5F, 0.9F, 0.45F, 1}, {0.85F, 0.55F, 1, 1}, {1, 0.6F, 0.3F, 1}}};
    const Color accent = player_accents[view.player.value_or(0) % player_accents.size()];
    const glm::vec2 pixels(target.getSize().x, target.getSize().y);
    const glm::vec2 size = view.area.size * pixels;
    const float unit = std::round(std::max(size.y / 80, 7.0F));
    const glm::vec2 origin = glm::round(view.area.corner * pixels);
    const float card_height = unit * 5.5F;

    HudBatch batch;
    glm::vec2 pen{unit * 1.5F};
    for (const HudLine& line : lines) {
        const std::string label = fit_text(card_label(line.name), unit, size.x - unit * 6);
        const float height = unit * (line.text.empty() ? 2 : 1.5F);
        const std::string value = fit_text(card_value(line), height, size.x - unit * 6);
        const float width = std::max(text_width(label, unit), text_width(value, height)) + unit * 3;
        if (pen.x + width > size.x - unit) pen = {unit * 1.5F, pen.y + card_height + unit / 2};
        if (pen.y + card_height > size.y) break;
        const glm::vec2 corner = origin + glm::round(pen);
        batch.add_box(corner, {width, card_height}, {0.04F, 0.05F, 0.07F, 0.72F});
        batch.add_box(corner, {std::round(unit / 3), card_height}, accent);
        batch.add_text(label, corner + glm::vec2(1.6F, 0.85F) * unit, unit, {0.72F, 0.79F, 0.86F, 1});
        batch.add_text(value, corner + glm::vec2(1.6F * unit, 3.65F * unit - height / 2), height, Color{1});
        pen.x += width + unit / 2;
    }
    batch.draw(target);
}

}  // namespace lockstep::present

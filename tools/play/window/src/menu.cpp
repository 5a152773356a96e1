#include <algorithm>
#include <chrono>

#include <SFML/Graphics/RectangleShape.hpp>

#include <lockstep/play/menu.hpp>
#include <lockstep/present/sfml/display.hpp>
#include <lockstep/present/sfml/hud.hpp>
#include <lockstep/present/sfml/renderer.hpp>
#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/present/sfml/window.hpp>
#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/clock.hpp>

#include "panels.hpp"

namespace lockstep::play {
namespace {

// In heights of the window.
constexpr float menu_width = 0.62F;
constexpr float first_row_top = 0.32F;
constexpr float row_height = 0.075F;
constexpr std::size_t most_typed_bytes = 256;

bool is_action(const MenuItem& item) { return item.choices.empty() && !item.text; }

void turn_choice(MenuItem& item, bool forward) {
    if (const std::size_t count = item.choices.size())
        item.choice = (item.choice + (forward ? 1 : count - 1)) % count;
}

void type_into(std::string& text, unsigned code) {
    if (code == '\b') {
        while (!text.empty() && lockstep::detail::continues_character(text.back())) text.pop_back();
        if (!text.empty()) text.pop_back();
    } else if (code >= ' ' && code != 0x7f && text.size() < most_typed_bytes) {
        lockstep::detail::append_utf8(text, code);
    }
}

}  // namespace

struct Menu::Parts {
    explicit Parts(MenuScreen given) : screen(std::move(given)), clock({.tick_rate = screen.tick_rate}) {
        window.setTitle(sf::String::fromUtf8(screen.title.begin(), screen.title.end()));
        if (!screen.looks || !screen.backdrop) return;
        stage.emplace(screen.looks, present::StageOptions{.tick_rate = screen.tick_rate})
            .jump(screen.backdrop());
    }

    glm::vec2 size() const { return {std::max(window.getSize().x, 1U), std::max(window.getSize().y, 1U)}; }

    /// True if the event chooses the item at `row`.
    bool handle(const present::WindowEvent& event, std::vector<MenuItem>& items) {
        using enum present::WindowEvent::Kind;
        using present::Key;
        if (event.kind == mouse_move || (event.kind == mouse_button && event.on)) {
            const glm::vec2 point = glm::vec2(event.pointer.x, event.pointer.y) / size().y;
            const float place = (point.y - first_row_top) / row_height;
            if (point.x > menu_width || place < 0 || place >= static_cast<float>(items.size())) return false;
            row = static_cast<std::size_t>(place);
            if (event.kind == mouse_button) turn_choice(items[row], event.code == 0);
            return event.kind == mouse_button && is_action(items[row]);
        }
        if (std::optional<std::string>& typed = items[row].text; event.kind == text && typed)
            type_into(*typed, event.code);
        if (!event.is_key_press()) return false;
        const Key code = event.key.code;
        if (code == Key::Down || code == Key::Tab) row = (row + 1) % items.size();
        if (code == Key::Up) row = (row + items.size() - 1) % items.size();
        if (code == Key::Left || code == Key::Right) turn_choice(items[row], code == Key::Right);
        if (code == Key::Enter && !is_action(items[row])) row = 0;
        return code == Key::Enter && is_action(items[row]);
    }

    void draw_backdrop() {
        const auto now = std::chrono::steady_clock::now();
        const std::uint32_t due = clock.advance(now - std::exchange(drawn, now));
        if (!stage) return;
        for (std::uint32_t tick = 0; tick < due; ++tick) stage->play(screen.backdrop());
        stage->set_blend(present::to_float(clock.blend()));
        screen.camera.aspect = size().x / size().y;
        stage->draw(screen.camera, picture);
        renderer.draw(window, {.camera = screen.camera}, picture, *screen.looks);
    }

    void fill(float top, float height, sf::Color color) {
        sf::RectangleShape shape({menu_width * size().y, height * size().y});
        shape.setPosition({0, top * size().y});
        shape.setFillColor(color);
        window.draw(shape);
    }

    void draw_item(const MenuItem& item, std::size_t index) {
        const float unit = size().y;
        const float top = first_row_top + row_height * static_cast<float>(index);
        if (index == row) fill(top, row_height, {70, 130, 200, 110});
        const float height = unit * (is_action(item) ? 0.028F : 0.02F);
        const float y = (top + row_height / 2) * unit - height / 2;
        present::draw_text(window, item.label, {0.06F * unit, y}, height);
        std::string value = item.secret ? std::string(item.value().size(), '*') : item.value();
        if (!item.choices.empty()) value = "< " + value + " >";
        if (item.text && index == row) value += '_';
        // The end matters most, since that is where one types.
        while (present::text_width(value, height) > 0.36F * unit) value.erase(0, 1);
        present::draw_text(window, value, {0.24F * unit, y}, height, {1, 0.82F, 0.35F, 1});
    }

    void draw(const std::vector<MenuItem>& items) {
        window.setView(sf::View(sf::FloatRect({0, 0}, {size().x, size().y})));
        window.clear({20, 26, 34});
        draw_backdrop();
        fill(0, 1, {10, 14, 20, 205});
        present::draw_text(window, screen.title, glm::vec2(0.06F, 0.15F) * size().y, 0.07F * size().y,
                           {1, 0.82F, 0.35F, 1});
        for (std::size_t index = 0; index < items.size(); ++index) draw_item(items[index], index);
        if (!screen.message.empty()) draw_panel(window, {}, {0.5F, 1}, {screen.message});
        window.display();
    }

    MenuScreen screen;
    TickClock clock;
    std::chrono::steady_clock::time_point drawn = std::chrono::steady_clock::now();
    std::optional<present::Stage> stage;
    present::StageWindow window{60};
    present::Renderer renderer;
    present::Picture picture;
    std::size_t row = 0;
    bool closed = false;
};

Menu::Menu(MenuScreen screen) {
    present::require_display();
    parts_ = std::make_unique<Parts>(std::move(screen));
}

Menu::~Menu() = default;

std::optional<std::size_t> Menu::choose(std::vector<MenuItem>& items) {
    LOCKSTEP_ASSERT(!items.empty(), "a menu needs an item");
    Parts& parts = *parts_;
    for (parts.row = 0; !parts.closed; parts.draw(items)) {
        while (const std::optional<sf::Event> polled = present::poll_event(parts.window)) {
            const present::WindowEvent event = present::read_event(*polled);
            parts.closed = event.kind == present::WindowEvent::Kind::closed;
            if (parts.closed || (event.is_key_press() && event.key.code == present::Key::Escape))
                return std::nullopt;
            if (parts.handle(event, items)) return parts.row;
        }
    }
    return std::nullopt;
}

}  // namespace lockstep::play

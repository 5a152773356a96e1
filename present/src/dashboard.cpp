#include <algorithm>

#include <glm/common.hpp>

#include <lockstep/present/dashboard.hpp>

namespace lockstep::present {
namespace {

/// The least corner of the ground that a minimap shows, and its size.
Area mapped_ground(const Markup& markup) {
    const Markup::Minimap map = markup.minimap.value_or(Markup::Minimap());
    const glm::vec2 low = to_float(map.low);
    return {low, glm::max(to_float(map.high) - low, 1.0F)};
}

}  // namespace

Dashboard::Dashboard(Markup shown, float aspect) : markup(std::move(shown)) {
    constexpr std::size_t most_buttons = 16;
    constexpr std::size_t columns = 4;
    // The lengths below are in heights of the view, or less if it is too narrow for them.
    const glm::vec2 unit = glm::vec2(1 / aspect, 1) * std::min(aspect / 1.2F, 1.0F);
    const glm::vec2 gap = unit * 0.012F;
    glm::vec2 corner = 1.0F - gap;
    if (markup.minimap) {
        const glm::vec2 ground = mapped_ground(markup).size;
        const glm::vec2 size = unit * 0.28F * ground / std::max(ground.x, ground.y);
        minimap = {corner - size, size};
        corner.x -= size.x + gap.x;
    }
    const std::size_t count = std::min(markup.buttons.size(), most_buttons);
    const glm::vec2 size = unit * glm::vec2(0.17F, 0.085F);
    const glm::vec2 grid(std::min(count, columns), (count + columns - 1) / columns);
    const glm::vec2 first = corner - grid * (size + gap) + gap;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / columns;
        buttons.push_back({first + glm::vec2(i % columns, row) * (size + gap), size});
    }
    caption = {corner.x, first.y - gap.y};
}

glm::vec2 Dashboard::ground_at(glm::vec2 screen) const {
    const Area area = minimap.value_or(Area());
    const glm::vec2 share = glm::clamp((screen - area.corner) / area.size, 0.0F, 1.0F);
    const Area ground = mapped_ground(markup);
    return ground.corner + glm::vec2(share.x, 1 - share.y) * ground.size;
}

glm::vec2 Dashboard::on_minimap(glm::vec2 ground) const {
    const Area area = minimap.value_or(Area());
    const Area mapped = mapped_ground(markup);
    const glm::vec2 share = glm::clamp((ground - mapped.corner) / mapped.size, 0.0F, 1.0F);
    return area.corner + glm::vec2(share.x, 1 - share.y) * area.size;
}

std::optional<std::size_t> Dashboard::button_at(glm::vec2 screen) const {
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        if (buttons[i].contains(screen)) return i;
    }
    return std::nullopt;
}

}  // namespace lockstep::present

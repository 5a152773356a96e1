#include <fmt/format.h>

#include <lockstep/gui/widgets.hpp>
#include <lockstep/replay/wording.hpp>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

/// The stretches on which a condition holds, each up to the tick on which it no longer does.
std::vector<TickRange> spans_of(const Series& condition) {
    std::vector<TickRange> spans;
    for (const Series::Change& change : condition.changes) {
        const bool open = !spans.empty() && spans.back().to == condition.end;
        if (change.number > 0 && !open) spans.push_back({change.tick, condition.end});
        if (change.number <= 0 && open) spans.back().to = change.tick;
    }
    return spans;
}

void search_examples() {
    gui::paragraph("Write a condition with the keys of a case, and press Enter:", gui::colors::faint);
    for (const char* example :
         {R"(field = "state.gold", min = 100)", R"(player = 0, field = "Health.damage", min = 20)",
          R"(tag = "gate", state = "open")", R"(resource = "guard", count = 0)"})
        gui::paragraph(example);
}

}  // namespace

void search_panel(Session& session) {
    Search& search = session.search;
    if (gui::line_box("##condition", "A condition", search.typed)) session.start_search();
    gui::tooltip(search.typed.empty() ? "A condition" : search.typed);
    if (!search.refusal.empty()) gui::paragraph(search.refusal, gui::colors::bad);
    if (!search.series) return search_examples();
    const Series& series = *search.series;
    if (!series.failure.empty()) gui::paragraph(series.failure, gui::colors::bad);
    const std::vector<TickRange> spans = spans_of(series);
    if (series.failure.empty())
        gui::text(fmt::format("It holds {}{}", count_text(spans.size(), "time"),
                              series.done ? "." : fmt::format(" up to tick {}.", series.end)),
                  gui::colors::faint);
    ImGui::BeginChild("spans");
    gui::visible_rows(spans.size(), [&](int index) {
        const auto [from, to] = spans[index];
        const std::string text = fmt::format("{}   tick {}, for {}", clock_text(session, from), from,
                                             count_text(to - from, "tick"));
        if (gui::list_row(index, text, session.tick() >= from && session.tick() < to, gui::colors::text))
            session.go_to(from);
    });
    ImGui::EndChild();
}

}  // namespace lockstep::viewer

#pragma once

#include <optional>
#include <set>
#include <string_view>

#include <lockstep/gui/widgets.hpp>

#include "context.hpp"

namespace lockstep::editor {

struct NumberRange {
    double least = -32767;
    double most = 32767;
    bool whole = false;
    /// The change for each pixel of a drag.
    float speed = 0.05F;
};

/// Asked only while a list is open.
using Offers = std::function<std::vector<std::string>()>;

/// The rows of labelled inputs that the panels are made of. An input returns the value that the designer has
/// just given it. An `id` is the program's own, and begins with `##`.
class Form {
public:
    /// Call at the start of each frame.
    void begin();

    /// Starts a row, and leaves the next input the rest of it but for room for one small button.
    static void label(std::string_view words, ImU32 color = gui::colors::text, std::string_view hint = {});
    /// That button.
    static bool row_button(const char* label, std::string_view hint);

    /// Drag it, or click it and type.
    std::optional<double> number(const char* id, double value, const NumberRange& range = {});
    std::optional<Fixed> decimal(const char* id, Fixed value, const NumberRange& range = {});
    std::optional<Vec2> point(const char* id, Vec2 value);
    /// It answers when the designer presses Enter or leaves it. With `offers`, it also has a list.
    std::optional<std::string> text(const char* id, const std::string& value, const Offers& offers = {});
    /// An empty offer shows as "(none)".
    static std::optional<std::string> choice(const char* id, std::string_view value, const Offers& offers);
    /// The lines of a list that is already open.
    static std::optional<std::string> list(const std::vector<std::string>& offers,
                                           std::string_view current = {});

    /// Shows the problems at or under `path` that this frame has not shown yet.
    void problems(const PanelContext& context, const Path& path);

    /// The same for all the values of one drag, or of one number as it is typed.
    std::uint64_t gesture() const { return gesture_; }
    /// Whether a text has been typed that `text` has not answered yet.
    bool typing() const { return draft_id_ != 0; }

private:
    std::uint64_t gesture_ = 0;
    ImGuiID draft_id_ = 0;
    std::string draft_;
    int draft_frame_ = 0;
    std::set<std::size_t> shown_problems_;
};

/// The width of each of `count` inputs that share the next one's.
float shared_width(std::size_t count);
/// Makes a designer's name part of the ids that follow, until `ImGui::PopID`.
void push_name(std::string_view name);
/// 0 for one that is not a number.
double number_in(const Datum& datum);
bool has_problem(const PanelContext& context, const Path& path);

}  // namespace lockstep::editor

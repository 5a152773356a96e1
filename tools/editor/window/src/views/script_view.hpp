#pragma once

#include <optional>
#include <string>
#include <vector>

#include "state/session.hpp"

namespace lockstep::editor {

/// Shows the level's script, with its problems and the lines that name the selected entities.
class ScriptView {
public:
    void draw(Session& session);

private:
    void read(const Session& session, const std::string& file);
    void draw_line(Session& session, const std::string& file, std::uint32_t number,
                   const std::vector<std::string>& names) const;

    std::vector<std::string> lines_;
    /// The revision and the file of `lines_`.
    std::optional<std::pair<std::uint64_t, std::string>> read_for_;
};

}  // namespace lockstep::editor

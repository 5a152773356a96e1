#include "support/help.hpp"

#include <algorithm>
#include <sstream>

#include "support/quoting.hpp"

namespace lockstep::cli {
namespace {

constexpr std::size_t page_width = 80;

/// `lead`, then `text` filled into lines that start at column `indent`.
std::string paragraph(std::string lead, std::size_t indent, const std::string& text) {
    std::string result;
    std::string line = std::move(lead);
    line.resize(std::max(line.size(), indent), ' ');
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (line.size() > indent && line.size() + 1 + word.size() > page_width) {
            result += line + '\n';
            line.assign(indent, ' ');
        }
        line += line.size() > indent ? ' ' + word : word;
    }
    return result + line + '\n';
}

std::string usage_line(const std::string& program, const Command& command) {
    std::string line = "Usage: " + program + ' ' + command.name;
    for (const Operand& operand : command.syntax.operands) {
        const std::string name = operand.name + (is_repeatable(operand.occurs) ? "..." : "");
        line += is_required(operand.occurs) ? ' ' + name : " [" + name + ']';
    }
    for (const Option& option : command.syntax.options) {
        if (!is_required(option.occurs)) continue;
        line += (option.letter != 0 ? std::string{' ', '-', option.letter} : " --" + option.name) + ' ' +
                option.value;
    }
    return line + " [OPTION...]\n";
}

}  // namespace

std::string overview(const std::string& program, const std::vector<Command>& commands) {
    std::string text =
        "Usage: " + program + " COMMAND [ARGUMENT...]\n\n" +
        "Records matches of deterministic games, and checks that they replay identically.\n\n" +
        "Commands:\n";
    for (const Command& command : commands) text += paragraph("  " + command.name, 12, command.summary);
    text += "\nTo start:\n";
    for (const char* example : {"games", "record GAME --seed 7 -o match.replay", "verify match.replay"}) {
        text += "  " + program + ' ' + example + '\n';
    }
    return text + '\n' +
           paragraph(
               "", 0,
               "'" + program + " help COMMAND' gives options and examples; --version names this build.") +
           "Exit status: 0 same or passed, 1 differs or failed, 2 could not be done.\n";
}

std::string manual(const std::string& program, const Command& command, const std::vector<Game>& games) {
    std::string text = usage_line(program, command) + '\n' + paragraph("", 0, command.description) + '\n' +
                       command.syntax.options_text();
    text += "\nExamples:\n";
    // Every command takes a game that is built on World.
    auto game = std::ranges::find_if(games, [](const Game& one) { return static_cast<bool>(one.rules); });
    if (game == games.end()) game = games.begin();
    for (std::string example : command.examples) {
        if (example.starts_with("GAME") && !games.empty()) example.replace(0, 4, pasteable(game->info.name));
        text += "  " + program + ' ' + command.name + (example.empty() ? "" : " ") + example + '\n';
    }
    return text;
}

}  // namespace lockstep::cli

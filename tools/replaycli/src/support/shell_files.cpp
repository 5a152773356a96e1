#include "support/shell_files.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace lockstep::cli {
namespace {

/// One line that roff takes for text, whatever it starts with.
std::string roff_line(const std::string& text) {
    std::string line = "\\&";
    for (const char letter : text) {
        if (letter == '\\') {
            line += "\\e";
        } else if (letter == '-') {
            line += "\\-";
        } else {
            line += letter == '\n' ? ' ' : letter;
        }
    }
    return line + '\n';
}

/// Bash expands the words of a completion, so only those that mean nothing to it are offered.
std::string completable(const std::string& word) {
    const auto plain = [](char letter) {
        return std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-")
                   .find(letter) != std::string_view::npos;
    };
    return std::ranges::all_of(word, plain) ? word + ' ' : "";
}

constexpr std::string_view completion_script = R"bash({function}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} options='' operands='' levels='' words=''
    case ${{COMP_WORDS[1]}} in
{command_cases}        help) operands='{commands}' ;;
    esac
    case ${{COMP_WORDS[2]-}} in
{game_cases}    esac
    if ((COMP_CWORD == 1)); then words='{commands}help --version'
    elif [[ $word == -* ]]; then words=$options
    elif ((COMP_CWORD == 2)); then words=$operands
    elif [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == --level ]]; then words=$levels
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F {function} {program}
)bash";

}  // namespace

std::string man_page(const std::string& program, const std::vector<Command>& commands) {
    std::string page = ".TH " + completable(program) + "1\n.SH NAME\n" +
                       roff_line(program + " - record, check and watch matches of deterministic games") +
                       ".SH SYNOPSIS\n" + roff_line(program + " COMMAND [ARGUMENT...]") + ".br\n" +
                       roff_line(program + " --help | --version | --man | --completion") + ".SH COMMANDS\n";
    for (const Command& command : commands) {
        page += ".SS " + command.name;
        for (const Operand& operand : command.syntax.operands)
            page += is_required(operand.occurs) ? ' ' + operand.name : " [" + operand.name + ']';
        page += '\n' + roff_line(command.description);
        for (const Option& option : command.syntax.all_options()) {
            const std::string letter = option.letter != 0 ? std::string{'-', option.letter, ',', ' '} : "";
            page += ".TP\n" + roff_line(letter + "--" + option.name + ' ' + option.value) +
                    roff_line(option.help);
        }
    }
    return page +
           ".SH EXIT STATUS\n0 if the same or passed, 1 if it differs or failed, 2 if it could not be "
           "done.\n";
}

std::string bash_completion(const std::string& program, const std::vector<Command>& commands,
                            const std::vector<Game>& games) {
    std::string game_names;
    std::string level_cases;
    for (const Game& game : games) {
        const std::string name = completable(game.info.name);
        if (name.empty()) continue;
        game_names += name;
        level_cases += "        " + name + ") levels='";
        for (const std::string& level : game.info.levels) level_cases += completable(level);
        level_cases += "' ;;\n";
    }
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        cases += "        " + command.name + ") options='";
        for (const Option& option : command.syntax.all_options()) cases += "--" + option.name + ' ';
        const bool takes_game =
            !command.syntax.operands.empty() && command.syntax.operands.front().name == "GAME";
        cases += "'" + (takes_game ? " operands='" + game_names + "'" : "") + " ;;\n";
    }
    std::string function = "_lockstep_" + completable(program);
    function.erase(function.find_last_not_of(' ') + 1);
    return fmt::format(completion_script, fmt::arg("function", function),
                       fmt::arg("program", completable(program)), fmt::arg("commands", names),
                       fmt::arg("command_cases", cases), fmt::arg("game_cases", level_cases));
}

}  // namespace lockstep::cli

#include <new>
#include <ostream>

#include <lockstep/cli/run.hpp>
#include <lockstep/sim/base/suggest.hpp>

#include "commands/commands.hpp"
#include "frame/help.hpp"
#include "frame/shell_files.hpp"

namespace lockstep::cli {
namespace {

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
    std::vector<std::string> names;
    for (const Command& command : commands) {
        if (command.name == name) return command;
        names.push_back(command.name);
    }
    if (name.starts_with('-') && name != "-") {
        throw UsageError("expected a command before '" + name + "', or else --help or --version");
    }
    names.emplace_back("help");
    throw UsageError("unknown command '" + name + "'; " + suggest(name, names));
}

bool asks_for_help(const std::string& word) { return word == "help" || word == "--help" || word == "-h"; }

/// `topic` becomes the command's name as soon as it is known, for the hint after a usage error.
Status dispatch(const std::vector<std::string>& words, const std::vector<Game>& games, Console& console,
                std::string& topic) {
    const std::vector<Command> commands = all_commands();
    const std::string& program = console.environment().program;
    if (words.empty()) {
        console.environment().err << overview(program, commands);
        return Status::trouble;
    }
    if (words[0] == "--version") {
        console.print(program + " (" + build_identity() + ")");
        return Status::passed;
    }
    if (words[0] == "--man" || words[0] == "--completion") {
        console.out() << (words[0] == "--man" ? man_page(program, commands)
                                              : bash_completion(program, commands, games));
        return Status::passed;
    }
    if (asks_for_help(words[0])) {
        const bool general = words.size() == 1 || asks_for_help(words[1]);
        console.out() << (general ? overview(program, commands)
                                  : manual(program, find_command(commands, words[1]), games));
        return Status::passed;
    }

    const Command& command = find_command(commands, words[0]);
    topic = " " + command.name;
    const Arguments arguments = parse_arguments(command.syntax, {words.begin() + 1, words.end()});
    if (arguments.has("help")) {
        console.out() << manual(program, command, games);
        return Status::passed;
    }
    if (arguments.has("quiet")) console.be_quiet();
    return command.run({arguments, games, console});
}

}  // namespace

int run(const std::vector<std::string>& words, const std::vector<Game>& games,
        const Environment& environment) {
    Console console(environment);
    std::string topic;
    try {
        const Status status = dispatch(words, games, console, topic);
        console.flush();
        return static_cast<int>(status);
    } catch (const UsageError& error) {
        console.error(error.what());
        console.note("see '" + environment.program + " help" + topic + "'");
    } catch (const std::bad_alloc&) {
        console.error("out of memory");
    } catch (const std::exception& error) {
        console.error(error.what());
    }
    return static_cast<int>(Status::trouble);
}

}  // namespace lockstep::cli

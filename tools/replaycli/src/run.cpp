#include <new>
#include <ostream>

#include <lockstep/cli/run.hpp>
#include <lockstep/replay/wording.hpp>
#include <lockstep/sim/base/suggest.hpp>

#include "commands/commands.hpp"
#include "report/notes.hpp"
#include "support/help.hpp"
#include "support/shell_files.hpp"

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

std::string cause_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error_text(error);
}

/// With `--json`, work that cannot be done still ends in an object.
Status run_command(const Command& command, const Context& context) {
    try {
        return command.run(context);
    } catch (const UsageError&) {
        throw;
    } catch (const OutputError&) {
        throw;
    } catch (const std::exception& error) {
        if (context.arguments.has("json"))
            context.console.print_json(Json::object().set("ok", false).set("error", cause_of(error)));
        throw;
    }
}

/// `topic` becomes the command's name as soon as it is known, for the hint after a usage error.
Status dispatch(const std::vector<std::string>& words, const std::vector<Game>& games, Console& console,
                std::string& topic) {
    const std::vector<Command> commands = all_commands();
    const std::string program = printable(console.environment().program);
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
    return run_command(command, {arguments, games, console, command.live});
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
    } catch (const std::exception& error) {
        console.error(cause_of(error));
    }
    return static_cast<int>(Status::trouble);
}

}  // namespace lockstep::cli

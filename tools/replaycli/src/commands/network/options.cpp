#include "commands/network/options.hpp"

#include <cstdlib>

#include <lockstep/net/limits.hpp>
#include <lockstep/platform/process.hpp>
#include <lockstep/present/input/bindings.hpp>

#include "support/files.hpp"
#include "support/games.hpp"
#include "support/looks.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::string read_password(const Arguments& arguments) {
    if (arguments.has("password") && arguments.has("password-file"))
        throw UsageError("give --password or --password-file, not both");
    if (arguments.has("password")) return arguments.text("password");
    if (!arguments.has("password-file")) {
        const char* variable = std::getenv(platform::password_variable);
        // A secret that a script failed to fetch must not leave the server open.
        if (variable != nullptr && *variable == '\0')
            throw Error("LOCKSTEP_PASSWORD is set and empty; give it the password, or unset it to have none");
        return variable != nullptr ? variable : "";
    }
    const std::string path = arguments.text("password-file");
    std::string password = read_first_line(path, "password file");
    if (password.empty()) throw Error({path}, "the first line must hold the password, and is empty");
    return password;
}

/// Neither file need exist yet.
void refuse_ticket_as_output(const Arguments& arguments) {
    std::error_code ignored;
    const auto place = [&](const std::string& name) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(arguments.text(name), ignored),
                                                 ignored);
    };
    if (arguments.has("ticket-file") && place("ticket-file") == place("output") && !ignored)
        throw UsageError("the replay would replace the file of --ticket-file; name another output");
}

void read_player_options(const Arguments& arguments, net::MatchOptions& options) {
    if (arguments.has("spectate")) {
        options.role = net::Role::spectator;
        refuse_player_options(arguments, "a spectator has no slot");
    }
    if (arguments.has("max-prediction") && (!arguments.has("predict") || arguments.has("thin")))
        throw UsageError("--max-prediction needs --predict, and a client that simulates");
    if (arguments.has("predict")) options.mode = net::Mode::predict;
    options.players = arguments.number<std::uint32_t>("local", 1, present::most_local_players).value_or(1);
    options.input_delay = arguments.number<Tick>("delay", 0, net::limits::input_delay_ticks).value_or(0);
    options.max_prediction = arguments.number<Tick>("max-prediction", 0, net::limits::predicted_ticks)
                                 .value_or(options.max_prediction);
}

}  // namespace

void refuse_player_options(const Arguments& arguments, const std::string& why) {
    for (const std::string option : {"inputs", "predict", "delay", "local", "ticket-file"}) {
        if (arguments.has(option)) throw UsageError(why + ", and so no use for --" + option);
    }
}

std::vector<Option> with_network_options(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"headless", "", "Open no window."},
         {"inputs", "CSV",
          "This player's input, by the match's tick: the file's one player, or the rows of its slot."},
         {"name", "TEXT", "The name that the others see."},
         {"spectate", "", "Watch, and take no slot."},
         {"local", "N", "The players at this machine, 1 to 4, each in a slot."},
         {"predict", "", "Show this machine's input at once, and roll back wrong guesses."},
         {"delay", "TICKS", "The input delay under --predict, and otherwise the least, 0 to 30. Default: 0."},
         {"max-prediction", "TICKS", "The most ticks to show on a guess, 0 to 64. Default: 64."},
         {"password-file", "FILE", "Its first line is the password. Default: $LOCKSTEP_PASSWORD, or none."},
         {"password", "TEXT", "The same, but other users of this machine can read a command line."},
         {"timeout", "SECONDS",
          "How long a peer may be silent or keep the others waiting, 1 to 30. Default: 10."},
         {"keyframes", "SECONDS", "Time between stored states; 0 stores none. Default: 30."},
         {"bindings", "FILE", "A TOML file that changes which keys and buttons work the controls."},
         {"top-down", "", "Look straight down."},
         looks_option(),
         exec_option(),
         threads_option(),
         {"output", "FILE", "The replay to write. Only a thin client may leave it out.", Occurs::optional,
          'o'},
         force_option(),
         json_option()});
    return own;
}

net::MatchOptions read_match_options(const Context& context) {
    const Arguments& arguments = context.arguments;
    net::MatchOptions options;
    options.name = arguments.text("name");
    if (options.name.size() > net::limits::name_bytes)
        throw UsageError("--name is limited to " + count_text(net::limits::name_bytes, "byte"));
    read_player_options(arguments, options);
    options.password = read_password(arguments);
    if (const auto seconds = arguments.number<std::uint32_t>("timeout", 1, net::limits::timeout_seconds))
        options.timeout = std::chrono::seconds(*seconds);
    refuse_ticket_as_output(arguments);
    if (arguments.has("output")) {
        options.record_to = output_path(arguments, OutputKind::replay);
    } else if (!arguments.has("thin")) {
        throw UsageError("the option '--output' is required but missing");
    }
    options.on_part_kept = [&console = context.console](const std::filesystem::path& kept) {
        console.warn("the earlier replay at that output is now " + kept.string());
    };
    options.on_write_error = [&console = context.console](const Error& error) {
        console.warn(std::string(error.what()) + "; the match goes on");
    };
    return options;
}

}  // namespace lockstep::cli

#include "commands/network/options.hpp"

#include <cstdlib>

#include <lockstep/net/limits.hpp>
#include <lockstep/platform/process.hpp>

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

}  // namespace

std::vector<Option> with_network_options(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"headless", "", "Open no window."},
         {"inputs", "CSV",
          "This player's input, by the match's tick: the file's one player, or the rows of its slot."},
         {"name", "TEXT", "The name that the others see."},
         {"spectate", "", "Watch, and take no slot."},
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
         output_option(),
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
    if (arguments.has("spectate")) options.role = net::Role::spectator;
    if (arguments.has("spectate") && arguments.has("inputs"))
        throw UsageError("a spectator has no slot for --inputs to drive");
    options.password = read_password(arguments);
    if (const auto seconds = arguments.number<std::uint32_t>("timeout", 1, net::limits::timeout_seconds))
        options.timeout = std::chrono::seconds(*seconds);
    refuse_ticket_as_output(arguments);
    options.record_to = output_path(arguments, OutputKind::replay);
    options.on_part_kept = [&console = context.console](const std::filesystem::path& kept) {
        console.warn("the earlier replay at that output is now " + kept.string());
    };
    return options;
}

}  // namespace lockstep::cli

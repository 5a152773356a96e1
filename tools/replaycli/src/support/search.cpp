#include "support/search.hpp"

#include "support/games.hpp"

namespace lockstep::cli {

Option seconds_option() { return {"seconds", "N", "Start no new match after this long."}; }

SearchLimit::SearchLimit(const Context& context)
    : console_(context.console),
      start_(console_.environment().now()),
      seconds_(context.arguments.number<std::uint32_t>("seconds", 1)) {}

void SearchLimit::check() const {
    if (console_.environment().interrupted() || (seconds_ && seconds_spent() >= *seconds_)) throw Cancelled();
}

std::uint64_t SearchLimit::seconds_spent() const {
    return static_cast<std::uint64_t>((console_.environment().now() - start_) / std::chrono::seconds(1));
}

RemoteOptions search_remote_options(const Context& context) {
    RemoteOptions options = remote_options(context);
    if (options.timeout.count() > 0)
        options.start_timeout = std::max(options.timeout, RemoteOptions{}.timeout);

    return options;
}

GameFactory isolated_game(const Context& context, const std::string& name) {
    return [command = game_command(context, name)](const RemoteOptions& options) {
        return remote_game(command, options);
    };
}

Json fault_json(const Fault& fault) {
    Json report = Json::object();
    report.set("kind", fault_kind_name(fault.kind)).set("tick", fault.tick);
    report.set("system", text_or_null(fault.system));
    report.set("name", fault.name).set("detail", fault.detail).set("where", text_or_null(fault.where));
    return report;
}

}  // namespace lockstep::cli

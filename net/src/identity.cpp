#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lockstep/net/identity.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content/files.hpp>

namespace lockstep::net {
namespace {

GameIdentity with_content(GameIdentity identity, const ContentFiles& content, const Revisions& revisions) {
    identity.revisions = revisions;
    identity.content = content_hash(content);
    for (const auto& [path, text] : content) identity.files[path] = content_hash({{path, text}});
    return identity;
}

/// Keeps a peer's text to a length that suits a message.
std::string_view clipped(std::string_view text) { return text.substr(0, 200); }

std::string list_differing_files(const GameIdentity& server, const GameIdentity& client) {
    constexpr std::size_t most = 8;
    std::vector<std::string> lines;
    std::size_t count = 0;
    const auto add = [&](std::string_view path, std::string_view fault) {
        if (++count <= most) lines.push_back(fmt::format("{} {}", clipped(path), fault));
    };
    for (const auto& [path, hash] : server.files) {
        const auto found = client.files.find(path);
        if (found == client.files.end()) {
            add(path, "is missing");
        } else if (found->second != hash) {
            add(path, "differs");
        }
    }
    for (const auto& [path, hash] : client.files) {
        if (!server.files.contains(path)) add(path, "is not on the server");
    }
    if (count > most) lines.push_back(fmt::format("and {} more", count - most));
    return fmt::format("{}", fmt::join(lines, ", "));
}

}  // namespace

GameIdentity identify(const GameInfo& game, const ContentFiles& content) {
    return with_content({.name = game.name,
                         .version = game.version,
                         .tick_rate = game.tick_rate,
                         .controls = game.controls,
                         .commands = game.commands},
                        content.empty() ? game.content : content, game.revisions);
}

GameIdentity identify(const ReplayHeader& header) {
    return with_content({.name = header.game,
                         .version = header.version,
                         .tick_rate = header.tick_rate,
                         .controls = header.controls,
                         .commands = header.commands},
                        header.setup.content, header.revisions);
}

std::optional<Schema> usual_fields(const Game& game) {
    try {
        const std::unique_ptr<Simulation> trial =
            game.aside().start(complete_setup(game.info, {.players = game.info.min_players}));
        return trial->abilities().fields ? std::optional(Schema{.types = trial->schema().types})
                                         : std::nullopt;
    } catch (const Error&) {
        // The client still compares them as the real match starts.
        return std::nullopt;
    }
}

std::optional<Ending> find_mismatch(const Schema& server, const Schema& client) {
    constexpr std::size_t most = 4;
    server.check();
    client.check();
    const std::vector<std::string> changes = schema_changes(server, client);
    if (changes.empty()) return std::nullopt;
    std::string text = "the field lists are not the server's: in the client's build, ";
    for (std::size_t i = 0; i < std::min(changes.size(), most); ++i)
        text.append(i == 0 ? "" : ", ").append(clipped(changes[i]));
    return Ending{EndReason::wrong_game, changes.size() > most ? text + ", and more" : text};
}

std::optional<Ending> find_mismatch(const GameIdentity& server, const GameIdentity& client) {
    const auto other_game = [](std::string text) { return Ending{EndReason::wrong_game, std::move(text)}; };
    if (client.name != server.name)
        return other_game(fmt::format("the server plays '{}', not '{}'", server.name, clipped(client.name)));
    if (client.version != server.version) {
        return other_game(fmt::format("the server has version '{}' of {}, not '{}'", server.version,
                                      server.name, clipped(client.version)));
    }
    if (client.tick_rate != server.tick_rate) {
        return other_game(fmt::format("the server's game has {} ticks a second, not {}", server.tick_rate,
                                      client.tick_rate));
    }
    if (client.controls != server.controls) return other_game("the server's game has other controls");
    if (!client.commands.empty() && !server.commands.empty() &&
        !same_encoding(client.commands, server.commands))
        return other_game("the server's game has other commands");
    if (const auto changes = revision_changes(server.revisions, client.revisions); !changes.empty()) {
        const RevisionChange& first = changes.front();
        return other_game(fmt::format("the server has revision {} of {}, not {}", first.before,
                                      clipped(first.part), first.after));
    }
    if (server.fields && client.fields) {
        if (auto mismatch = find_mismatch(*server.fields, *client.fields)) return mismatch;
    }
    if (client.content == server.content) return std::nullopt;
    return Ending{EndReason::wrong_content,
                  "the content is not the server's: " + list_differing_files(server, client)};
}

}  // namespace lockstep::net

#include "bisect/causes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/start.hpp>
#include <lockstep/sim/content/files.hpp>

#include "state/matching.hpp"

namespace lockstep::detail {
namespace {

template <class T>
void add_if_unequal(std::vector<Difference>& list, const std::string& path, const T& a, const T& b) {
    if (a != b) list.push_back({{}, path, fmt::format("{}", a), fmt::format("{}", b)});
}

/// As commands of `common`, where they can be, so that a change of field lists alone is no difference.
std::vector<std::string> commands_as_text(const TickInput& input, std::uint32_t player,
                                          const CommandTypes& own, const CommandTypes& common) {
    std::vector<std::string> commands;
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const Command command = input.command(i);
        if (command.player != player) continue;
        try {
            commands.push_back(command_text(migrate_command(command.bytes, own, common, {}), common));
        } catch (const Error&) {
            commands.push_back(command_text(command.bytes, own));
        }
    }
    return commands;
}

}  // namespace

void add_text_differences(std::vector<Difference>& list, const std::string& prefix, const TextsByKey& a,
                          const TextsByKey& b) {
    std::map<std::string, std::pair<std::string, std::string>> both;
    for (const auto& [key, text] : a) both[key] = {text, absent_text};
    for (const auto& [key, text] : b) both.try_emplace(key, absent_text, "").first->second.second = text;
    for (const auto& [key, texts] : both) add_if_unequal(list, prefix + key, texts.first, texts.second);
}

std::vector<Difference> changed_content(const ContentFiles& a, const ContentFiles& b) {
    std::vector<Difference> list;
    for (const ContentDifference& each : content_differences(a, b)) {
        list.push_back({{},
                        each.file + ": " + each.key,
                        each.a.empty() ? absent_text : each.a,
                        each.b.empty() ? absent_text : each.b});
    }
    return list;
}

std::vector<Difference> setup_differences(const ReplayHeader& a, const ReplayHeader& b) {
    std::vector<Difference> list;
    add_if_unequal(list, "game", a.game, b.game);
    if (!list.empty()) return list;
    add_if_unequal(list, "seed", a.setup.seed, b.setup.seed);
    add_if_unequal(list, "level", a.setup.level, b.setup.level);
    add_if_unequal(list, "players", a.setup.players, b.setup.players);
    add_if_unequal(list, "tick_rate", a.tick_rate, b.tick_rate);
    add_if_unequal(list, "controls", controls_text(a.controls), controls_text(b.controls));
    add_text_differences(list, "--set ", a.setup.overrides, b.setup.overrides);
    std::ranges::move(changed_content(a.setup.content, b.setup.content), std::back_inserter(list));
    return list;
}

std::vector<Difference> input_differences(const TickInput& a, const TickInput& b,
                                          const ReplayHeader& header_a, const ReplayHeader& header_b) {
    const std::vector<Control>& controls = header_a.controls;
    const CommandTypes& types = header_b.commands.empty() ? header_a.commands : header_b.commands;
    std::vector<Difference> list;
    if (a == b) return list;
    for (std::uint32_t player = 0; player < a.players(); ++player) {
        const std::string path = fmt::format("player[{}].", player);
        add_if_unequal(list, path + "present", a.present(player), b.present(player));
        for (std::size_t i = 0; i < controls.size(); ++i)
            add_if_unequal(list, path + controls[i].name, a.values(player)[i], b.values(player)[i]);
        std::vector<std::string> of_a = commands_as_text(a, player, header_a.commands, types);
        std::vector<std::string> of_b = commands_as_text(b, player, header_b.commands, types);
        const std::size_t count = std::max(of_a.size(), of_b.size());
        of_a.resize(count, absent_text);
        of_b.resize(count, absent_text);
        for (std::size_t i = 0; i < count; ++i)
            add_if_unequal(list, fmt::format("{}commands[{}]", path, i), of_a[i], of_b[i]);
    }
    return list;
}

}  // namespace lockstep::detail

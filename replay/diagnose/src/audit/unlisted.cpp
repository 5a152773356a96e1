#include "audit/unlisted.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "audit/hidden.hpp"

namespace lockstep::detail {
namespace {

/// What each unlisted member holds, by type, object and name.
using MemberValues = std::map<std::tuple<std::string, std::size_t, std::string>, std::pair<Variable, Bytes>>;

/// Padding is left out, and of a pointer all but whether it is null.
Bytes meaning_of(const UnlistedMember& member, ByteView object) {
    Bytes meaning;
    for (const UnlistedMember::Part& part : member.parts) {
        if (part.offset + part.size > member.size) continue;
        const ByteView bytes = object.subspan(member.offset + part.offset, part.size);
        if (part.is_pointer) {
            meaning.push_back(std::ranges::count(bytes, 0) != std::ssize(bytes) ? 1 : 0);
        } else {
            meaning.insert(meaning.end(), bytes.begin(), bytes.end());
        }
    }
    return meaning;
}

MemberValues member_values(const InspectedMatch& match, platform::ProcessMemory& memory,
                           VariableNames& names) {
    MemberValues values;
    for (const protocol::Layout& layout : match.layouts()) {
        const std::optional<std::vector<UnlistedMember>>& members = names.members(layout);
        if (!members) throw Error("the game's debug information lacks the type " + layout.type);
        if (std::ranges::all_of(*members, &UnlistedMember::is_scratch)) continue;
        for (std::size_t i = 0; i < layout.addresses.size(); ++i) {
            const Bytes object = memory.read(layout.addresses[i], layout.bytes.size());
            for (const UnlistedMember& member : *members) {
                if (member.is_scratch) continue;
                values[{layout.type, i, member.name}] = {
                    {member.name, layout.type, i, member.offset, member.size}, meaning_of(member, object)};
            }
        }
    }
    return values;
}

/// Those of `a` that `b` lacks count too.
std::vector<MemberValues::key_type> differing_members(const MemberValues& a, const MemberValues& b) {
    std::vector<MemberValues::key_type> keys;
    for (const auto& [key, value] : a) {
        const auto other = b.find(key);
        if (other == b.end() || other->second.second != value.second) keys.push_back(key);
    }
    return keys;
}

}  // namespace

// A cache that a load builds again has its value back, and so is no finding.
std::optional<Finding> find_unlisted_member(const AuditPlan& plan) {
    const std::unique_ptr<AuditRun> run = start_run(plan);
    if (!InspectedMatch::is_remote(run->simulation())) throw Error("the game is not in a process of its own");
    const std::unique_ptr<AuditRun> blank = start_run(plan);
    const InspectedMatch match(run->simulation());
    const InspectedMatch blank_match(blank->simulation());
    platform::ProcessMemory memory(match.process());
    VariableNames names(match);
    MemberValues was = member_values(match, memory, names);
    Bytes state;
    // A new object's member may only hold what was in that memory before.
    std::set<std::string> never_written;
    for (Tick tick = plan.replay.first_tick() + 1; tick <= plan.end; ++tick) {
        plan.report(tick, plan.end);
        run->step();
        MemberValues now = member_values(match, memory, names);
        auto written = differing_members(now, was);
        std::erase_if(written, [&](const auto& key) { return never_written.contains(std::get<2>(key)); });
        was = std::move(now);
        if (written.empty()) continue;
        run->simulation().save(state);
        const Clone loaded(blank_match);
        blank->simulation().restore(state);
        platform::ProcessMemory loaded_memory(loaded.process());
        const auto lost = differing_members(was, member_values(blank_match, loaded_memory, names));
        const auto first = std::ranges::find_first_of(written, lost);
        if (first == written.end()) continue;
        Finding finding;
        finding.tick = finding.earliest_tick = tick;
        finding.check = Check::unlisted;
        finding.repeats = true;
        finding.hidden = {trace_variable(plan, was.at(*first).first, tick)};
        if (finding.hidden.front().written_at) return finding;
        never_written.insert(finding.hidden.front().name);
    }
    return std::nullopt;
}

}  // namespace lockstep::detail

#include "audit/hidden.hpp"

#include <algorithm>
#include <cstring>

#include "watch/culprit.hpp"

namespace lockstep::detail {
namespace {

using platform::ProcessMemory;

/// An experiment costs a clone and a step, and naming a byte a lookup in the debugger.
constexpr std::size_t most_experiments = 3000;
constexpr std::size_t most_named_bytes = 200'000;
/// More that are needed together are no explanation.
constexpr std::size_t most_joint_variables = 6;

/// What to write in one process, so that some memory is as it is in the other.
struct Patch {
    Variable variable;
    std::uint64_t address = 0;
    Bytes bytes;

    Patch part(std::size_t offset, std::size_t size) const {
        const auto begin = bytes.begin() + static_cast<std::ptrdiff_t>(offset);
        Patch smaller{variable, address + offset, Bytes(begin, begin + static_cast<std::ptrdiff_t>(size))};
        smaller.variable.offset += offset;
        smaller.variable.size = size;
        return smaller;
    }
};

/// One of the two matches, on which patches are tried.
class Patient {
public:
    Patient(Simulation& simulation, const TickInput& input)
        : match(simulation), memory(match.process()), input_(input), own_outcome(outcome({})) {}

    /// The hash after the step, in a clone with these patches; nothing if that fails.
    std::optional<Hash> outcome(std::span<const Patch> patches) const {
        const Clone clone(match);
        ProcessMemory clones_memory(clone.process());
        for (const Patch& patch : patches) clones_memory.write(patch.address, patch.bytes);
        std::optional<Hash> hash;
        failure_of([&] {
            match.simulation().step(input_);
            hash = match.simulation().full_hash();
        });
        return hash;
    }

    /// The bytes at `theirs` in `donor`, as they would be at `ours` here. A pointer into the program is moved
    /// with it. Any other has no counterpart, so there our own word stays.
    Bytes transplant(Patient& donor, std::uint64_t theirs, std::uint64_t ours, std::size_t size) {
        Bytes bytes = donor.memory.read(theirs, size);
        const Bytes own = memory.read(ours, size);
        for (std::size_t at = (8 - theirs % 8) % 8; at + 8 <= size; at += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes[at], sizeof word);
            if (!donor.memory.is_mapped(word)) continue;
            std::memcpy(&bytes[at], &own[at], sizeof word);
            for (std::size_t i = 0; i < std::min(memory.images().size(), donor.memory.images().size()); ++i) {
                if (!donor.memory.images()[i].range.holds(word)) continue;
                const std::uint64_t moved =
                    word - donor.memory.images()[i].range.begin + memory.images()[i].range.begin;
                std::memcpy(&bytes[at], &moved, sizeof moved);
            }
        }
        return bytes;
    }

    InspectedMatch match;
    ProcessMemory memory;

private:
    const TickInput& input_;

public:
    std::optional<Hash> own_outcome;
};

void add_member_patches(Patient& patient, Patient& donor, VariableNames& names, std::vector<Patch>& patches) {
    const std::vector<protocol::Layout> theirs = donor.match.layouts();
    for (const protocol::Layout& layout : patient.match.layouts()) {
        const auto other = std::ranges::find(theirs, layout.type, &protocol::Layout::type);
        if (other == theirs.end() || other->addresses.size() != layout.addresses.size()) continue;
        for (const UnlistedMember& member : names.members(layout).value_or(std::vector<UnlistedMember>())) {
            for (std::size_t i = 0; i < layout.addresses.size() && patches.size() < most_experiments; ++i) {
                const std::uint64_t address = layout.addresses[i] + member.offset;
                Bytes bytes =
                    patient.transplant(donor, other->addresses[i] + member.offset, address, member.size);
                if (bytes != patient.memory.read(address, member.size))
                    patches.push_back({{member.name, layout.type, i, member.offset, member.size},
                                       address,
                                       std::move(bytes)});
            }
        }
    }
}

void add_global_patches(Patient& patient, Patient& donor, VariableNames& names, std::vector<Patch>& patches) {
    for (std::size_t i = 0; i < std::min(patient.memory.images().size(), donor.memory.images().size()); ++i) {
        const ProcessMemory::Image& image = patient.memory.images()[i];
        const ProcessMemory::Range theirs = donor.memory.images()[i].data;
        const auto size =
            static_cast<std::size_t>(std::min(image.data.end - image.data.begin, theirs.end - theirs.begin));
        const Patch all{{.offset = image.data.begin - image.range.begin},
                        image.data.begin,
                        patient.transplant(donor, theirs.begin, image.data.begin, size)};
        const Bytes own = patient.memory.read(image.data.begin, size);
        std::vector<std::uint64_t> offsets;
        for (std::size_t at = 0; at < size && offsets.size() < most_named_bytes; ++at) {
            if (own[at] != all.bytes[at]) offsets.push_back(all.variable.offset + at);
        }
        for (const Variable& global : names.globals(i, offsets)) {
            patches.push_back(
                all.part(static_cast<std::size_t>(global.offset - all.variable.offset), global.size));
            patches.back().variable = global;
        }
    }
}

/// A real game has hundreds of variables that differ harmlessly. The guilty one is that which, taken from the
/// donor, makes the patient's step end as the donor's does.
std::vector<Variable> prove_by_transplant(Patient& patient, Patient& donor, VariableNames& names) {
    std::vector<Patch> patches;
    add_member_patches(patient, donor, names, patches);
    add_global_patches(patient, donor, names, patches);
    if (patches.size() > most_experiments) patches.resize(most_experiments);
    const auto works = [&](std::span<const Patch> some) {
        return patient.outcome(some) == donor.own_outcome;
    };

    const auto alone = std::ranges::find_if(patches, [&](const Patch& patch) { return works({&patch, 1}); });
    if (alone != patches.end()) {
        // Halving leads to the guilty item of a table.
        Patch guilty = *alone;
        for (bool halved = true; halved && guilty.bytes.size() > 1;) {
            const std::size_t half = guilty.bytes.size() / 2;
            const std::array halves{guilty.part(0, half), guilty.part(half, guilty.bytes.size() - half)};
            const auto* const enough =
                std::ranges::find_if(halves, [&](const Patch& patch) { return works({&patch, 1}); });
            halved = enough != halves.end();
            if (halved) guilty = *enough;
        }
        return {guilty.variable};
    }
    if (patches.size() < 2 || !works(patches)) return {};
    for (std::size_t i = patches.size(); i-- > 0;) {
        std::swap(patches[i], patches.back());
        if (works(std::span(patches).first(patches.size() - 1))) patches.pop_back();
    }
    std::vector<Variable> needed;
    for (const Patch& patch : patches) {
        if (std::ranges::count(needed, patch.variable.name, &Variable::name) == 0)
            needed.push_back(patch.variable);
    }
    return needed.size() <= most_joint_variables ? needed : std::vector<Variable>();
}

std::optional<Bytes> bytes_of_variable(const Variable& variable, const InspectedMatch& match,
                                       ProcessMemory& memory) {
    const std::optional<std::uint64_t> address = variable.address_in(match);
    return address ? std::optional(memory.read(*address, variable.size)) : std::nullopt;
}

struct VariableChange {
    Tick tick = 0;
    /// Of the first byte that changed.
    std::size_t offset = 0;
};

std::optional<VariableChange> nearest_change(const AuditPlan& plan, const Variable& variable, Tick tick) {
    const std::unique_ptr<AuditRun> run = start_run(plan);
    const InspectedMatch match(run->simulation());
    ProcessMemory memory(match.process());
    std::optional<VariableChange> change;
    std::optional<Bytes> was = bytes_of_variable(variable, match, memory);
    for (Tick reached = plan.replay.first_tick() + 1; reached <= plan.end && (reached <= tick || !change);
         ++reached) {
        plan.report(reached, plan.end);
        run->step();
        std::optional<Bytes> now = bytes_of_variable(variable, match, memory);
        if (now && was && now != was)
            change = {reached,
                      static_cast<std::size_t>(std::ranges::mismatch(*now, *was).in1 - now->begin())};
        if (now && !was) change = {reached, 0};
        was = std::move(now);
    }
    return change;
}

}  // namespace

std::vector<Variable> find_hidden_variables(Simulation& a, Simulation& b, const TickInput& input) {
    if (!InspectedMatch::is_remote(a) || !InspectedMatch::is_remote(b)) return {};
    expect_debuggable(InspectedMatch(a), 'A');
    Patient reference(a, input);
    Patient variant(b, input);
    if (!reference.own_outcome || reference.own_outcome == variant.own_outcome) return {};
    VariableNames names(reference.match);
    std::vector<Variable> found = prove_by_transplant(variant, reference, names);
    // A pointer into the heap cannot be given to the side that has lost it, but it can be taken from the
    // other.
    if (found.empty() && variant.own_outcome) found = prove_by_transplant(reference, variant, names);
    return found;
}

HiddenState trace_variable(const AuditPlan& plan, const Variable& variable, Tick tick) {
    HiddenState hidden{variable.name, variable.owner};
    failure_of([&] {
        // A cache may be filled and emptied within each step.
        const VariableChange change =
            nearest_change(plan, variable, tick).value_or(VariableChange{std::min(tick + 1, plan.end)});
        const auto find = [&](const InspectedMatch& match) -> std::optional<protocol::Location> {
            const std::optional<std::uint64_t> address = variable.address_in(match);
            return address ? std::optional(protocol::Location{*address + change.offset, 1}) : std::nullopt;
        };
        const std::unique_ptr<AuditRun> run = start_run(plan);
        for (Tick at = plan.replay.first_tick() + 1; at < change.tick; ++at) run->step();
        const TickInput input = plan.inputs(change.tick - 1, run->simulation());
        const Culprit found = find_last_write(run->simulation(), input, variable.name, find);
        if (found.write) hidden.stack = found.write->stack_a;
        if (!found.obstacle || found.obstacle->kind != NoteKind::write_not_seen)
            hidden.written_at = change.tick;
    });
    return hidden;
}

}  // namespace lockstep::detail

#include "watch/calls.hpp"

#include <algorithm>
#include <cctype>
#include <deque>
#include <map>
#include <set>

namespace lockstep::detail {
namespace {

using DebuggerJson = Debugger::Json;
using OriginKind = WriteOrigin::Kind;
using Verdict = CallComparison::Verdict;
using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// Compilers order the calls and stores of one statement as they like, so a match is sought this far ahead.
constexpr std::size_t most_reordered_events = 16;

bool is_word_character(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Whether a line names a variable other than to assign to it. A member of the same name does not count.
bool reads(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t", end), text.size()));
        const bool is_member = text.substr(0, at).ends_with('.') || text.substr(0, at).ends_with("->");
        if (is_member || (rest.starts_with('=') && !rest.starts_with("=="))) continue;
        if ((at == 0 || !is_word_character(text[at - 1])) &&
            (end == text.size() || !is_word_character(text[end])))
            return true;
    }
    return false;
}

struct FollowedFunction {
    explicit FollowedFunction(const DebuggerJson& json)
        : file(json.at("file")),
          name(json.at("name")),
          compiler(json.at("compiler")),
          code(json.at("code").get<std::set<std::uint32_t>>()),
          text(json.at("text")),
          shared(json.at("shared")) {}

    std::uint32_t first() const { return *code.begin(); }
    std::uint32_t last() const { return *code.rbegin(); }
    std::string_view text_of(std::uint32_t line) const {
        return line - first() < text.size() ? text[line - first()] : std::string_view();
    }

    bool reads_memory(std::uint32_t line) const {
        return text_of(line).find("->") != std::string_view::npos ||
               std::ranges::any_of(shared, [&](const std::string& it) { return reads(text_of(line), it); });
    }

    /// Whether a line is a statement. Compilers differ in which braces and jumps they give code of their own.
    bool is_statement(std::uint32_t line) const {
        if (!code.contains(line) || (line == first() && line != last())) return false;
        if (text.empty()) return line != last() || compiler != "GNU";
        std::string word(text_of(line).substr(0, text_of(line).find("//")));
        std::erase_if(word, [](char letter) { return !is_word_character(letter); });
        return !word.empty() && word != "else" && word != "break" && word != "continue" && word != "do" &&
               word != "return";
    }

    std::string file;
    std::string name;
    std::string compiler;
    /// The lines that have any.
    std::set<std::uint32_t> code;
    /// From the first of them. Empty if the file is gone or has changed.
    std::vector<std::string> text;
    /// The globals and members that it names.
    std::vector<std::string> shared;
};

/// The line of `to` that is the same as one of `from`, if that can be told: by its text, or else by its
/// position if the function has kept its length.
std::optional<std::uint32_t> counterpart(const FollowedFunction& from, std::uint32_t line,
                                         const FollowedFunction& to) {
    if (from.last() - from.first() == to.last() - to.first()) return line - from.first() + to.first();
    if (from.text.empty() || to.text.empty()) {
        const bool only_the_brace = from.compiler != to.compiler && from.first() == to.first();
        return only_the_brace ? std::optional(line) : std::nullopt;
    }
    if (line - from.first() >= from.text.size()) return std::nullopt;
    auto earlier =
        std::count(from.text.begin(), from.text.begin() + (line - from.first()), from.text_of(line));
    for (std::uint32_t other = to.first(); other <= to.last(); ++other) {
        if (to.text_of(other) == from.text_of(line) && earlier-- == 0) return other;
    }
    return std::nullopt;
}

/// Something that both builds must do alike, however they are compiled.
struct CallEvent {
    enum class Sort { set, call, write, end };

    Sort sort = Sort::end;
    /// The variable or the function.
    std::string name;
    std::string value;
    const DebuggerJson* call = nullptr;
    std::uint32_t line = 0;
    /// The lines that began since the event before.
    std::vector<std::uint32_t> trail;
    /// The variables that came into scope on the way, or with no value, left it.
    NamedValues found;
};

/// One side of one call, with the events that are still to be compared.
class CallSide {
public:
    CallSide(const DebuggerJson& record, const DebuggerJson& all_functions)
        : call(record), functions(all_functions), function(described(record)) {
        CallEvent next;
        for (const DebuggerJson& event : call.at("events")) {
            if (event.contains("line")) {
                next.trail.push_back(event["line"]);
                // The closing brace is no place to blame.
                if (function.is_statement(event["line"]) || next.line == 0) next.line = event["line"];
            } else if (event.contains("gone")) {
                next.found.emplace_back(event["gone"], "");
            } else if (event.contains("found")) {
                next.found.emplace_back(event["found"], event["value"]);
            } else {
                add_event(next, event);
                next = {.line = next.line};
            }
        }
        events.push_back(std::move(next));
        for (const auto& [name, value] : call.at("arguments").get<NamedValues>()) given.insert(name);
        if (!call.value("resumed", false)) return;
        for (const auto& [name, value] : events.front().found) given.insert(name);
    }

    FollowedFunction described(const DebuggerJson& record) const {
        return FollowedFunction(functions.at(record.at("function").get<std::string>()));
    }

    /// Takes in the way to the next event.
    const CallEvent& look() {
        CallEvent& event = events.front();
        trail.insert(trail.end(), event.trail.begin(), event.trail.end());
        for (const auto& [name, value] : event.found) {
            values[name] = value;
            if (value.empty()) values.erase(name);
        }
        event.trail.clear();
        event.found.clear();
        return event;
    }

    /// With `matched`, both sides were at the same point here.
    void pass(bool matched) {
        const CallEvent& event = look();
        if (event.sort == CallEvent::Sort::set) {
            values[event.name] = event.value;
            given.insert(event.name);
        }
        if (matched) trail = {event.line};
        events.pop_front();
    }

    const DebuggerJson& call;
    const DebuggerJson& functions;
    FollowedFunction function;
    std::deque<CallEvent> events;
    /// Since the last event that matched, from its line on.
    std::vector<std::uint32_t> trail;
    std::map<std::string, std::string> values;
    /// The variables that are known to have been given a value.
    std::set<std::string> given;

private:
    void add_event(CallEvent next, const DebuggerJson& event) {
        if (event.contains("set")) {
            next.sort = CallEvent::Sort::set;
            next.name = event["set"];
            next.value = event["value"];
        } else if (event.contains("call")) {
            next.sort = CallEvent::Sort::call;
            next.call = &event["call"];
            next.name = described(*next.call).name;
        } else {
            next.sort = CallEvent::Sort::write;
        }
        events.push_back(std::move(next));
    }
};

/// The first name that both lists have with different values.
std::optional<WriteOrigin> first_unequal(const DebuggerJson& a, const DebuggerJson& b) {
    const auto of_b = b.get<NamedValues>();
    for (const auto& [name, value] : a.get<NamedValues>()) {
        const auto other = std::ranges::find(of_b, name, &NamedValues::value_type::first);
        if (other != of_b.end() && other->second != value)
            return WriteOrigin{.variable = name, .a = value, .b = other->second};
    }
    return std::nullopt;
}

/// Walks two builds' records of one call together.
///
/// Lines alone would not do: two compilers visit the lines of one statement in other orders, and two commits
/// have other lines. So it matches events, which are assignments, calls and the write. An assignment that
/// changes nothing cannot be seen, and an edit may add a variable or a helper, so an event with no match is
/// passed over unless something shows that it matters. Between events that match, a statement that both
/// builds have and only one ran shows a branch.
class CallComparer {
public:
    CallComparer(CallSide a, CallSide b, const FieldWrite& write)
        : a_(std::move(a)), b_(std::move(b)), write_(write) {}

    /// Nothing if the calls return alike.
    std::optional<CallComparison> run() {
        for (;;) {
            if (makes_write_on_new_line(a_, b_) || makes_write_on_new_line(b_, a_))
                return found(one_sided(write_.stack_a.empty()));
            const bool matched = align();
            if (!matched && (skip_silent(a_, b_) || skip_silent(b_, a_))) continue;
            if (auto branch = find_branch()) return found(*branch);
            if (matched && a_.look().sort == CallEvent::Sort::end) return compare_results();
            if (auto result = matched ? compare_match() : pass_unmatched()) return result;
        }
    }

private:
    static bool same_event(const CallEvent& x, const CallEvent& y) {
        return x.sort == y.sort && x.name == y.name;
    }

    static bool same_call(const CallEvent& x, const CallEvent& y) {
        return same_event(x, y) &&
               (x.call == nullptr || !first_unequal(x.call->at("arguments"), y.call->at("arguments")));
    }

    /// Brings the match of `wanted` to the front, if it is in the same statement.
    template <class Test>
    static bool bring_forward(CallSide& side, const CallEvent& wanted, Test test) {
        const CallEvent& front = side.look();
        for (std::size_t i = 0; i < std::min(side.events.size(), most_reordered_events); ++i) {
            if (side.events[i].sort != front.sort || side.events[i].line != front.line) break;
            if (!test(side.events[i], wanted)) continue;
            const auto at = side.events.begin() + static_cast<std::ptrdiff_t>(i);
            std::rotate(side.events.begin(), at, at + 1);
            return true;
        }
        return false;
    }

    bool align() {
        const CallEvent& wanted = a_.look();
        return bring_forward(b_, wanted, same_call) || bring_forward(b_, wanted, same_event);
    }

    static bool skip_silent(CallSide& side, const CallSide& other) {
        const CallEvent& event = side.look();
        if (event.sort != CallEvent::Sort::set) return false;
        const auto known = other.values.find(event.name);
        if (known != other.values.end() && known->second != event.value) return false;
        side.pass(false);
        return true;
    }

    /// The position in the trail of a statement that `other` has and did not run.
    static std::optional<std::size_t> lone_line(const CallSide& side, const CallSide& other) {
        for (std::size_t i = 1; i < side.trail.size(); ++i) {
            const auto line = counterpart(side.function, side.trail[i], other.function);
            if (!line || !side.function.is_statement(side.trail[i]) || !other.function.is_statement(*line))
                continue;
            const auto passed = std::span(side.trail).first(i);
            // The other side may yet come to it, from a line that this one has passed or lacks.
            const auto ours = counterpart(other.function, other.trail.back(), side.function);
            const bool behind =
                !same_event(side.events[0], other.events[0]) &&
                other.events[0].sort != CallEvent::Sort::end &&
                (!ours || !side.function.code.contains(*ours) || std::ranges::count(passed, *ours) > 0);
            if (behind) return std::nullopt;
            // A line of the present statement may still be to come.
            const bool next = other.events.size() > 1 && same_event(side.events[0], other.events[0]) &&
                              std::ranges::count(other.events[1].trail, *line) > 0;
            if (!next && std::ranges::count(other.trail, *line) == 0) return i;
        }
        return std::nullopt;
    }

    /// Where a side went after `line`.
    static std::string next_step(const CallSide& side, std::uint32_t line) {
        const auto last = std::find(side.trail.rbegin(), side.trail.rend(), line);
        for (auto at = last.base(); last != side.trail.rend() && at != side.trail.end(); ++at) {
            if (side.function.is_statement(*at)) return "goes on to line " + std::to_string(*at);
        }
        return side.events[0].sort == CallEvent::Sort::end ? "returns" : "";
    }

    std::optional<WriteOrigin> find_branch() const {
        const std::optional<std::size_t> in_a = lone_line(a_, b_);
        const std::optional<std::size_t> in_b = lone_line(b_, a_);
        if (!in_a && !in_b) return std::nullopt;
        const bool by_b = in_b && (!in_a || *in_b <= *in_a);
        const CallSide& side = by_b ? b_ : a_;
        const CallSide& other = by_b ? a_ : b_;
        std::size_t at = (by_b ? *in_b : in_a.value()) - 1;
        const std::string went = "goes on to line " + std::to_string(side.trail[at + 1]);
        while (at > 0 && !side.function.is_statement(side.trail[at])) --at;
        const std::uint32_t line = side.trail[at];
        const std::uint32_t other_line = line_in(other, side, line);
        const std::string other_went = next_step(other, other_line);
        return placed(
            {.kind = OriginKind::branch, .a = by_b ? other_went : went, .b = by_b ? went : other_went},
            by_b ? other_line : line, by_b ? line : other_line);
    }

    /// For a line that was itself edited, the line before it says where it is.
    static std::uint32_t line_in(const CallSide& other, const CallSide& side, std::uint32_t line) {
        for (std::uint32_t back = 0; back + side.function.first() <= line; ++back) {
            if (const auto found = counterpart(side.function, line - back, other.function))
                return *found + back;
        }
        return line - side.function.first() + other.function.first();
    }

    /// A variable that was never set, if the line has one, is the better explanation.
    WriteOrigin placed(WriteOrigin origin, std::uint32_t line_in_a, std::uint32_t line_in_b) const {
        origin.frame = {b_.function.file, line_in_b, b_.function.name, b_.function.first(),
                        b_.function.compiler};
        origin.line_in_a = line_in_a;
        for (const auto& [name, value] : b_.values) {
            const auto other = a_.values.find(name);
            if (name == origin.variable || other == a_.values.end() || other->second == value ||
                (a_.given.contains(name) && b_.given.contains(name)) ||
                !reads(b_.function.text_of(line_in_b), name))
                continue;
            return {OriginKind::unset, origin.frame, line_in_a, name, {}, other->second, value};
        }
        return origin;
    }

    CallComparison found(WriteOrigin origin) const {
        const bool in_memory =
            origin.kind != OriginKind::unset && b_.function.reads_memory(origin.frame.line) &&
            b_.function.text_of(origin.frame.line) == a_.function.text_of(origin.line_in_a);
        return {in_memory ? Verdict::found_in_memory : Verdict::found, std::move(origin)};
    }

    std::optional<CallComparison> compare_match() {
        const CallEvent& x = a_.look();
        const CallEvent& y = b_.look();
        if (x.sort == CallEvent::Sort::write) {
            WriteOrigin origin = placed({.variable = write_.path,
                                         .a = write_.a.value_or("one value"),
                                         .b = write_.b.value_or("another")},
                                        x.line, y.line);
            return CallComparison{origin.kind == OriginKind::unset ? Verdict::found : Verdict::only_the_write,
                                  std::move(origin)};
        }
        if (x.value != y.value)
            return found(placed({.variable = x.name, .a = x.value, .b = y.value}, x.line, y.line));
        if (x.call != nullptr) {
            if (std::optional<WriteOrigin> argument =
                    first_unequal(x.call->at("arguments"), y.call->at("arguments"))) {
                argument->kind = OriginKind::argument;
                argument->callee = x.name;
                return found(placed(*argument, x.line, y.line));
            }
            if (auto inner = CallComparer({*x.call, a_.functions}, {*y.call, b_.functions}, write_).run())
                return inner;
        }
        a_.pass(true);
        b_.pass(true);
        return std::nullopt;
    }

    std::optional<CallComparison> compare_results() {
        if (!a_.call.contains("result") || !b_.call.contains("result"))
            return CallComparison{Verdict::cut_short};
        std::optional<WriteOrigin> origin = first_unequal(a_.call["result"], b_.call["result"]);
        if (!origin) return std::nullopt;
        origin->kind = OriginKind::result;
        if (origin->variable.starts_with('.')) origin->variable.erase(0, 1);
        return found(placed(*origin, a_.look().line, b_.look().line));
    }

    /// Whether the write happens within this event.
    static bool reaches_write(const CallEvent& event) {
        if (event.call == nullptr) return event.sort == CallEvent::Sort::write;
        for (const DebuggerJson* call = event.call; !call->at("events").empty();) {
            const DebuggerJson& last = call->at("events").back();
            if (!last.contains("call")) return last.contains("write");
            call = &last["call"];
        }
        return false;
    }

    /// For events that do not match, where no statement shows a branch.
    std::optional<CallComparison> pass_unmatched() {
        const auto is_cut = [](CallSide& side) {
            return side.look().sort == CallEvent::Sort::end && !side.call.contains("result");
        };
        if (is_cut(a_) || is_cut(b_)) return CallComparison{Verdict::cut_short};
        // A call that only one side makes is harmless until something differs.
        for (CallSide* side : {&b_, &a_}) {
            CallSide& other = side == &b_ ? a_ : b_;
            const CallEvent& event = side->look();
            const auto later = other.events.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                          other.events.size(), most_reordered_events));
            const bool comes_later = std::any_of(other.events.begin(), later,
                                                 [&](const CallEvent& it) { return same_event(it, event); });
            if (event.sort != CallEvent::Sort::call || reaches_write(event) ||
                (comes_later && !event.call->contains("result")) ||
                (comes_later && other.look().sort == event.sort && side == &b_))
                continue;
            side->pass(false);
            return std::nullopt;
        }
        const auto rank = [](const CallEvent& event) {
            return event.sort == CallEvent::Sort::set ? 0 : reaches_write(event) ? 1 : 2;
        };
        const bool by_b = rank(b_.look()) <= rank(a_.look());
        // The other side may have made this same call for another reason, which only the caller shows.
        const bool is_write = (by_b ? b_ : a_).look().sort == CallEvent::Sort::write;
        return CallComparison{is_write ? Verdict::only_the_write : Verdict::found, one_sided(by_b)};
    }

    /// An edited line is no new one: the other build has a line in its place that this one lacks.
    bool makes_write_on_new_line(CallSide& side, const CallSide& other) const {
        const CallEvent& event = side.look();
        return (write_.stack_a.empty() || write_.stack_b.empty()) && reaches_write(event) &&
               event.call != nullptr && !side.function.text.empty() && !other.function.text.empty() &&
               !counterpart(side.function, event.line, other.function) &&
               counterpart(other.function, line_in(other, side, event.line), side.function);
    }

    /// The next event of one side, which the other lacks.
    WriteOrigin one_sided(bool by_b) const {
        const CallSide& side = by_b ? b_ : a_;
        const CallSide& other = by_b ? a_ : b_;
        const CallEvent& event = side.events.front();
        WriteOrigin origin{.kind = OriginKind::branch};
        if (event.sort == CallEvent::Sort::set) {
            origin = {.variable = event.name};
            (by_b ? origin.a : origin.b) = other.values.at(event.name);
        }
        (by_b ? origin.b : origin.a) = event.sort == CallEvent::Sort::set ? event.value
                                       : event.call != nullptr            ? "calls " + event.name
                                                                          : "writes " + write_.path;
        const std::uint32_t other_line = line_in(other, side, event.line);
        return placed(origin, by_b ? other_line : event.line, by_b ? event.line : other_line);
    }

    CallSide a_;
    CallSide b_;
    const FieldWrite& write_;
};

}  // namespace

CallComparison compare_calls(const Debugger::Json& a, const Debugger::Json& b, const FieldWrite& write) {
    const DebuggerJson& of_a = a.at("call");
    const DebuggerJson& of_b = b.at("call");
    if (first_unequal(of_a.at("arguments"), of_b.at("arguments"))) return {};
    return CallComparer({of_a, a.at("functions")}, {of_b, b.at("functions")}, write)
        .run()
        .value_or(CallComparison());
}

}  // namespace lockstep::detail

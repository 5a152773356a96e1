#include "cases/wording.hpp"

#include <lockstep/replay/state/exact_text.hpp>

#include "state/unicode.hpp"

namespace lockstep {
namespace cases {
namespace {

std::string in_quotes(const std::string& text) { return '"' + detail::escape_text(text) + '"'; }

std::string condition_text(const Condition& condition) {
    std::string text;
    const auto add = [&](const char* words, const std::optional<Literal>& literal) {
        if (!literal) return;
        text.append(text.empty() ? "" : " and ").append(words);
        text += literal->quoted ? in_quotes(literal->text) : literal->text;
    };
    add("", condition.is);
    add("not ", condition.is_not);
    add("at least ", condition.min);
    add("at most ", condition.max);
    return text;
}

std::string claim_text(const Expectation& expectation) {
    const std::string entities = selector_text(expectation.entities);
    const std::string owner = expectation.entities.empty() ? "" : " of " + entities;
    const std::string count = condition_text(expectation.count);
    if (!expectation.event.empty()) {
        return "event " + in_quotes(expectation.event) + owner + " happens" +
               (count.empty() ? ""
                              : ' ' + count + (count.ends_with(" 1") || count == "1" ? " time" : " times"));
    }
    if (!expectation.state.empty()) {
        const bool negated = expectation.value.is && expectation.value.is->text == "false";
        return entities + (negated ? " is not in state " : " is in state ") + in_quotes(expectation.state);
    }
    if (expectation.field.empty()) return "the count of " + entities + " is " + count;
    const std::string field = detail::printable_path(expectation.field) + owner;
    return count.empty() ? field + " is " + condition_text(expectation.value)
                         : "the length of " + field + " is " + count;
}

std::string span_text(const Expectation& expectation) {
    const std::string last = expectation.to ? "tick " + std::to_string(*expectation.to) : "the end";
    const std::string first =
        expectation.from.value_or(0) > 0 ? " from tick " + std::to_string(expectation.from.value_or(0)) : "";
    if (expectation.when == When::at) return " at " + last;
    if (expectation.when == When::by) return first + " by " + last;
    return (expectation.when == When::always ? " on every tick" : " on no tick") + first +
           (expectation.to ? " to " + last : "");
}

}  // namespace

std::string selector_text(const Selector& selector) {
    std::string text;
    const auto add = [&](const std::string& part) { text.append(text.empty() ? "" : ", ").append(part); };
    if (!selector.tag.empty()) add("tag " + in_quotes(selector.tag));
    if (!selector.resource.empty()) add("resource " + in_quotes(selector.resource));
    if (selector.player) add("player " + std::to_string(*selector.player));
    if (selector.id) add('#' + std::to_string(*selector.id));
    if (text.empty()) text = "entities";
    if (!selector.with.empty()) text += " with " + detail::escape_text(selector.with);
    const char* joint = " where ";
    for (const auto& [path, condition] : selector.where) {
        text += joint + detail::printable_path(path) + " is " + condition_text(condition);
        joint = " and ";
    }
    return text;
}

}  // namespace cases

std::string to_text(const Expectation& expectation) {
    return cases::claim_text(expectation) + cases::span_text(expectation);
}

}  // namespace lockstep

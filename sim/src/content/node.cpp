#include <algorithm>
#include <iterator>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content/node.hpp>
#include <lockstep/sim/content/toml.hpp>
#include <lockstep/sim/math/decimal.hpp>

namespace lockstep::loading {
namespace {

const char* form_text(Node::Form form) {
    switch (form) {
        case Node::Form::table:
            return "a table";
        case Node::Form::array:
            return "an array";
        case Node::Form::string:
            return "a string in quotes";
        case Node::Form::number:
            return "a number";
        case Node::Form::boolean:
            break;
    }
    return "true or false";
}

std::string found_text(const Node& node) {
    if (node.is(Node::Form::table)) return "a table";
    if (node.is(Node::Form::array)) return "an array of " + std::to_string(node.items.size());
    return node.is(Node::Form::string) ? "the string " + quote(node.text) : node.text.substr(0, 60);
}

/// The number whose decimal point follows `point` of the digits.
std::string place_point(std::string digits, std::int64_t point) {
    constexpr std::int64_t most_zeros = 24;
    const auto count = static_cast<std::int64_t>(digits.size());
    if (point < -most_zeros || point > count + most_zeros)
        return digits + 'e' + std::to_string(point - count);
    if (point <= 0) return "0." + std::string(static_cast<std::size_t>(-point), '0') + digits;
    if (point >= count) return digits.append(static_cast<std::size_t>(point - count), '0');
    return digits.insert(static_cast<std::size_t>(point), 1, '.');
}

}  // namespace

std::string Place::text() const { return ErrorPlace{std::string(source), line, column}.text(); }

void Place::fail(const std::string& cause) const { throw Error({std::string(source), line, column}, cause); }

const Node* Node::find(std::string_view wanted) const {
    const auto found =
        std::partition_point(items.begin(), items.end(), [&](const Node& item) { return item.key < wanted; });
    return is(Form::table) && found != items.end() && found->key == wanted ? &*found : nullptr;
}

Node* Node::find(std::string_view wanted) { return const_cast<Node*>(std::as_const(*this).find(wanted)); }

Node& Node::find_or_add(const std::string& wanted, Place where) {
    const auto found =
        std::partition_point(items.begin(), items.end(), [&](const Node& item) { return item.key < wanted; });
    if (found != items.end() && found->key == wanted) return *found;
    return *items.insert(found, {.key = wanted, .key_place = where, .place = where});
}

std::vector<std::string> Node::keys() const {
    std::vector<std::string> all;
    all.reserve(items.size());
    for (const Node& item : items) all.push_back(item.key);
    return all;
}

void Node::refuse(std::string_view what, const std::string& wanted) const {
    place.fail(std::string(what) + " cannot be " + found_text(*this) + "; write " + wanted);
}

const Node& Node::expect(Form wanted, std::string_view what) const {
    if (!is(wanted)) refuse(what, form_text(wanted));
    return *this;
}

void Node::refuse_key(std::string_view owner, const std::vector<std::string>& choices) const {
    key_place.fail(std::string(owner) + " has no key " + quote(key) + "; " + suggest(key, choices));
}

std::string_view name_of(const Node& node) {
    return node.key.empty() ? "this item" : std::string_view(node.key);
}

const std::string& read_text(const Node& node) { return node.expect(Node::Form::string, name_of(node)).text; }

const std::string& read_word(const Node& node) {
    if (read_text(node).empty()) node.refuse(name_of(node), "one that is not empty");
    return node.text;
}

bool read_flag(const Node& node) { return node.expect(Node::Form::boolean, name_of(node)).text == "true"; }

void expect_keys(const Node& table, std::string_view owner, const std::vector<std::string>& keys) {
    for (const Node& item : table.expect(Node::Form::table, owner).items) {
        if (std::find(keys.begin(), keys.end(), item.key) == keys.end()) item.refuse_key(owner, keys);
    }
}

std::string quote(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 80);
    while (length > 0 && length < text.size() && detail::continues_character(text[length])) --length;
    return '\'' + std::string(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::string shortest_decimal(std::string_view written) {
    const std::string sign = detail::take_sign(written) ? "-" : "";
    std::string digits;
    std::remove_copy(written.begin(), written.end(), std::back_inserter(digits), '_');
    if (digits == "inf" || digits == "nan") return sign + digits;

    std::int64_t point = 0;
    if (const std::size_t mark = digits.find_first_of("eE"); mark != std::string::npos) {
        point = detail::read_exponent(digits.substr(mark + 1), detail::DecimalSyntax::text).value_or(0);
        digits.erase(mark);
    }
    const std::size_t whole = std::min(digits.find('.'), digits.size());
    digits.erase(whole, 1);
    const std::size_t first = digits.find_first_not_of('0');
    if (first == std::string::npos) return sign.empty() ? "0" : std::string(negative_zero);
    point += static_cast<std::int64_t>(whole) - static_cast<std::int64_t>(first);
    return sign + place_point(digits.substr(first, digits.find_last_not_of('0') + 1 - first), point);
}

}  // namespace lockstep::loading

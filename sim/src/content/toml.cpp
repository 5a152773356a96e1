// The only source that sees toml++. It holds floats, but their values are never used: numbers are taken from
// the text.
#include <string>
#include <vector>

#include <lockstep/sim/content/toml.hpp>

#include "content/toml_text.hpp"

// Some bad documents break the parser's assertions just before it reports them, so these may neither abort
// nor, as they would under NDEBUG, become assumptions for the optimiser.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#include <toml++/toml.h>

namespace lockstep::loading {
namespace {

class TomlConverter {
public:
    TomlConverter(Place start, std::string_view text) : start_(start), text_(text) {
        letters_.reserve(text.size());
        for (std::uint32_t at = 0; at < text.size(); ++at) {
            if ((text[at] & 0xC0) != 0x80) letters_.push_back(at);
            if (text[at] == '\n') lines_.push_back(letters_.size());
        }
    }

    Place place_of(const toml::source_region& region) const {
        return start_.line == 0 ? start_ : Place{start_.source, region.begin.line, region.begin.column};
    }

    Node convert(const toml::node& value, std::size_t depth) const {
        Node node;
        node.key_place = node.place = place_of(value.source());
        if (depth > most_depth)
            node.place.fail("values nest at most " + std::to_string(most_depth) + " deep");
        if (const toml::table* table = value.as_table()) {
            node.items.reserve(table->size());
            for (const auto& [key, item] : *table) {
                node.items.push_back(convert(item, depth + 1));
                node.items.back().key = key.str();
                node.items.back().key_place = place_of(key.source());
            }
        } else if (const toml::array* array = value.as_array()) {
            node.form = Node::Form::array;
            node.items.reserve(array->size());
            for (const toml::node& item : *array) node.items.push_back(convert(item, depth + 1));
        } else {
            convert_scalar(value, node);
        }
        return node;
    }

private:
    void convert_scalar(const toml::node& value, Node& node) const {
        node.form = Node::Form::number;
        if (const auto* integer = value.as_integer()) {
            node.text = std::to_string(integer->get());
        } else if (value.is_floating_point()) {
            node.text = shortest_decimal(number_at(value.source().begin));
        } else if (const auto* string = value.as_string()) {
            node.form = Node::Form::string;
            node.text = string->get();
        } else if (const auto* boolean = value.as_boolean()) {
            node.form = Node::Form::boolean;
            node.text = boolean->get() ? "true" : "false";
        } else {
            node.place.fail("content has no dates or times; write a number, or a string in quotes");
        }
    }

    std::string_view number_at(toml::source_position position) const {
        const std::string_view rest =
            text_.substr(letters_.at(lines_.at(position.line - 1) + position.column - 1));
        return rest.substr(0, rest.find_first_not_of("0123456789+-._eEinfa"));
    }

    Place start_;
    std::string_view text_;
    /// The offset of each code point, and the first code point of each line.
    std::vector<std::uint32_t> letters_;
    std::vector<std::size_t> lines_{0};
};

}  // namespace

Node read_toml(Place start, std::string_view text) {
    while (without_bom(text).size() != text.size()) text = without_bom(text);
    check_toml_text(start, text);
    const TomlConverter converter(start, text);
    try {
        return converter.convert(toml::parse(text), 0);
    } catch (const toml::parse_error& error) {
        std::string_view cause = error.description();
        constexpr std::string_view preamble = "Error while parsing ";
        if (cause.starts_with(preamble)) cause.remove_prefix(preamble.size());
        converter.place_of(error.source()).fail("not valid TOML: " + std::string(cause));
    }
}

}  // namespace lockstep::loading

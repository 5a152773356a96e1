// Between text and terms.

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/sim/base/limits.hpp>

#include "state/unicode.hpp"

namespace lockstep::detail {
namespace {

constexpr std::string_view gaps = " \t\r\n,";
constexpr std::string_view word_ends = " \t\r\n,{}[]=\"";
/// So that a player's most commands fit in one row of a CSV. A longer one is written in hex.
constexpr std::size_t most_text_bytes = 15000;

class TermParser {
public:
    explicit TermParser(std::string_view text) : rest_(text) {}

    std::vector<Term> commands() {
        std::vector<Term> list;
        while (skip_gaps()) {
            if (list.size() == limits::commands)
                throw Error(fmt::format("there are more than the limit of {} commands", limits::commands));
            Term head = word();
            if (skip_gaps() && rest_[0] == '{') {
                list.push_back(value(0));
                list.back().key = head.text;
            } else {
                list.push_back(std::move(head));
            }
        }
        return list;
    }

private:
    /// False at the end.
    bool skip_gaps() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(gaps), rest_.size()));
        return !rest_.empty();
    }

    bool take(char mark) {
        if (!skip_gaps() || rest_[0] != mark) return false;
        rest_.remove_prefix(1);
        return true;
    }

    [[noreturn]] void expected(std::string_view what) const {
        throw Error(
            fmt::format("expected {} {}", what,
                        rest_.empty() ? "at the end" : "before '" + escape_text(rest_.substr(0, 20)) + "'"));
    }

    Term word() {
        if (take('"')) return quoted();
        const std::size_t size = std::min(rest_.find_first_of(word_ends), rest_.size());
        if (size == 0) expected("a name or a value");
        Term term{.text = std::string(rest_.substr(0, size))};
        rest_.remove_prefix(size);
        return term;
    }

    Term quoted() {
        Term term{.form = Term::Form::quoted};
        for (; !rest_.starts_with('"'); rest_.remove_prefix(1)) {
            if (rest_.empty()) expected("a closing quote");
            term.text += rest_[0] == '\\' ? escaped() : rest_[0];
        }
        rest_.remove_prefix(1);
        return term;
    }

    /// Stops on the last character of the escape.
    char escaped() {
        if (rest_.starts_with("\\\\") || rest_.starts_with("\\\"")) {
            rest_.remove_prefix(1);
            return rest_[0];
        }
        std::uint8_t byte = 0;
        if (rest_.size() < 4 || rest_[1] != 'x' ||
            std::from_chars(&rest_[2], &rest_[2] + 2, byte, 16).ptr != &rest_[2] + 2)
            expected(R"(\\, \" or \x and two hex digits)");
        rest_.remove_prefix(3);
        return static_cast<char>(byte);
    }

    Term value(std::uint32_t depth) {
        if (depth > limits::nesting) expected("less nesting");
        if (take('[')) {
            Term list{.form = Term::Form::list};
            while (!take(']')) {
                if (rest_.empty() || rest_[0] == '}') expected("']'");
                list.parts.push_back(value(depth + 1));
            }
            return list;
        }
        if (!take('{')) return word();
        Term record{.form = Term::Form::record};
        while (!take('}')) {
            if (rest_.empty()) expected("'}'");
            std::string key = word().text;
            if (!take('=')) expected("'=' after '" + escape_text(key) + "'");
            record.parts.push_back(value(depth + 1));
            record.parts.back().key = std::move(key);
        }
        return record;
    }

    std::string_view rest_;
};

void append_word(std::string& out, std::string_view word, bool quote) {
    const bool plain =
        !word.empty() && word.find_first_of(word_ends) == std::string_view::npos && escape_text(word) == word;
    if (plain && !quote) {
        out += word;
        return;
    }
    out += '"';
    while (!word.empty()) {
        const std::string_view before = word;
        take_code_point(word);
        const std::string_view letter = before.substr(0, before.size() - word.size());
        if (const std::string safe = escape_text(letter);
            safe == letter || letter == "\"" || letter == "\\") {
            out += safe;
        } else {
            for (const char byte : letter) out += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
        }
    }
    out += '"';
}

void append_term(std::string& out, const Term& term) {
    const bool record = term.form == Term::Form::record;
    if (!record && term.form != Term::Form::list)
        return append_word(out, term.text, term.form == Term::Form::quoted);
    out += record ? '{' : '[';
    for (const Term& part : term.parts) {
        if (&part != term.parts.data()) out += ' ';
        if (record) {
            append_word(out, part.key, false);
            out += '=';
        }
        append_term(out, part);
    }
    out += record ? '}' : ']';
}

}  // namespace

std::vector<Term> parse_commands(std::string_view text) { return TermParser(text).commands(); }

std::string command_text(ByteView bytes, const CommandTypes& types) {
    if (const std::optional<Term> term = decode_command(bytes, types)) {
        std::string text = term->key;
        append_term(text, *term);
        if (text.size() <= most_text_bytes) return text;
    }
    return fmt::format("0x{:02x}", fmt::join(bytes, ""));
}

std::string commands_text(const TickInput& input, std::uint32_t player, const CommandTypes& types) {
    std::string text;
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const Command command = input.command(i);
        if (command.player == player)
            text.append(text.empty() ? "" : " ").append(command_text(command.bytes, types));
    }
    return text;
}

std::string signature_text(const CommandType& type) {
    std::string fields;
    for (const Member& member : type.schema.types.back().members)
        append_word(fields += fields.empty() ? "" : " ", member.name, false);
    return type.name + '{' + fields + '}';
}

}  // namespace lockstep::detail

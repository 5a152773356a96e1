#include "guard.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "fault.hpp"
#include "tokens.hpp"

namespace lockstep::script {
namespace {

bool among(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool is_integer_literal(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (hexadecimal) text.remove_prefix(2);
    std::uint64_t value = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), value, hexadecimal ? 16 : 10);
    return error == std::errc() && end == text.data() + text.size() && (hexadecimal || value <= INT64_MAX);
}

void check_token(const Token& token, const ScriptLimits& limits) {
    const auto refuse = [&](const std::string& cause) { throw Fault(token.line, cause); };
    const std::string text(token.text);
    if (token.sort == Token::Sort::number && !is_integer_literal(text))
        refuse("scripts have no floats, and " + text + " is not a 64-bit integer; write fixed(\"" + text +
               "\")");
    if (token.sort == Token::Sort::text && text.size() - 1 > std::uint64_t{limits.string_bytes} + 1)
        refuse("a string may be at most " + std::to_string(limits.string_bytes) + " bytes long");
    if (token.sort == Token::Sort::word && (text == "_ENV" || text.starts_with("__")))
        refuse("the name '" + text + "' is reserved; choose one that does not start with '_'");
    if (text == "^") refuse("'^' makes a float, and scripts have no floats; multiply instead");
}

bool ends_operand(const Token& token) {
    if (token.sort == Token::Sort::symbol) return among(token.text, {")", "]", "}", "..."});
    return !among(token.text, {"and", "or", "not", "if", "elseif", "while", "until", "return", "in"});
}

class Rewriter {
public:
    explicit Rewriter(const std::vector<Token>& tokens) : tokens_(tokens) {}

    /// What stands for the token. Call it for each in order.
    std::string rewrite(std::size_t at) {
        const std::string_view text = tokens_[at].text;
        if (among(text, {"(", "[", "{"})) open_ += text;
        if (among(text, {")", "]", "}"})) close(tokens_[at]);
        if (among(text, {"function", ")"})) in_parameters_ = text == "function";
        if (text == "=" && text_at(at - 2) == "for") {
            loops_.push_back(open_.size());
            return "= __whole^(";
        }
        if (loops_.empty() || loops_.back() < open_.size()) return rewrite_operator(at);
        if (text == "function" || open_.size() < loops_.back())
            throw Fault(tokens_[at].line, "the bounds of a 'for' must be integers");
        if (text == ",") return "), __whole^(";
        if (text != "do") return rewrite_operator(at);
        loops_.pop_back();
        return ") do";
    }

private:
    /// A stray bracket could otherwise pair up with one that is added here.
    void close(const Token& token) {
        const char opener = "([{"[std::string_view(")]}").find(token.text)];
        if (!open_.ends_with(opener))
            throw Fault(token.line,
                        "unexpected '" + std::string(token.text) + "'; check the brackets before it");
        open_.pop_back();
    }

    /// Whether the brackets that open at `at` hold only an integer or a string, which is a key as it stands.
    bool holds_literal(std::size_t at) const {
        if (text_at(at) != "[" || text_at(at + 2) != "]") return false;
        return tokens_[at + 1].sort == Token::Sort::number || tokens_[at + 1].sort == Token::Sort::text;
    }

    /// Empty past either end.
    std::string_view text_at(std::size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

    bool opens_attribute(std::size_t at) const {
        return text_at(at) == "<" && among(text_at(at + 1), {"const", "close"}) && text_at(at + 2) == ">";
    }

    std::string rewrite_operator(std::size_t at) const {
        std::string text(tokens_[at].text);
        if (text == "[" && !holds_literal(at)) return "[__key((";
        if (text == "]" && !holds_literal(at - 2)) return "))]";
        if (among(text, {"==", "~="})) return "| __same " + text + " __same |";
        if (text == "#") return " __length^";
        if (text == "..." && !in_parameters_) return " __counted(...)";
        if (text == "~" && (at == 0 || !ends_operand(tokens_[at - 1]))) return "~ __whole^";
        // Debian's Lua 5.4.4 uses freed memory if the stack moves during a `__concat` metamethod.
        if (text == "..") return " << __join <<";
        if (among(text, {"/", "&", "|", "~", "<<", ">>"})) return text + " __pair " + text;
        if (among(text, {"<", "<=", ">", ">="}) && !opens_attribute(at) && !opens_attribute(at - 2))
            return "| __order " + text;
        return text;
    }

    const std::vector<Token>& tokens_;
    /// The brackets that are open, the innermost last.
    std::string open_;
    bool in_parameters_ = false;
    /// The depth in brackets of each numeric `for` whose bounds are being read.
    std::vector<std::size_t> loops_;
};

}  // namespace

std::string guard_source(std::string_view source, const ScriptLimits& limits) {
    const std::vector<Token> tokens = tokens_of(source);
    Rewriter rewriter(tokens);
    std::string guarded;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        check_token(tokens[at], limits);
        const auto start = static_cast<std::size_t>(tokens[at].text.data() - source.data());
        guarded += source.substr(copied, start - copied);
        guarded += rewriter.rewrite(at);
        copied = start + tokens[at].text.size();
    }
    return guarded;
}

}  // namespace lockstep::script

#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::cli {

/// A mistake on the command line, which is reported with a pointer to the help.
class UsageError : public Error {
public:
    using Error::Error;
};

/// How often an option or an operand may be given.
enum class Occurs { optional, once, any_number, at_least_once };

/// An option such as `--seed N`.
struct Option {
    std::string name;
    /// What help calls the value; empty for a switch.
    std::string value;
    std::string help;
    Occurs occurs = Occurs::optional;
    /// The short form, if any.
    char letter = 0;
};

/// A positional argument, such as `FILE`.
struct Operand {
    std::string name;
    Occurs occurs = Occurs::once;
};

/// What may follow a command's name.
struct Syntax {
    std::vector<Operand> operands;
    std::vector<Option> options;

    /// `options`, then those that every command takes.
    std::vector<Option> all_options() const;
    /// Those, as help lists them.
    std::string options_text() const;
};

/// Whether leaving it out is a mistake.
inline bool is_required(Occurs occurs) { return occurs == Occurs::once || occurs == Occurs::at_least_once; }

/// Whether it may be given several times.
inline bool is_repeatable(Occurs occurs) {
    return occurs == Occurs::any_number || occurs == Occurs::at_least_once;
}

/// Reads plain decimal digits. Anything else, or a value out of range, is a `UsageError` that names `what`.
std::uint64_t parse_number(std::string_view what, const std::string& text, std::uint64_t least,
                           std::uint64_t most);

/// The values on a command line, by the name of their option or operand.
class Arguments {
public:
    explicit Arguments(std::map<std::string, std::vector<std::string>> values) : values_(std::move(values)) {}

    bool has(const std::string& name) const { return values_.contains(name); }
    /// The value, or an empty text if it was not given.
    std::string text(const std::string& name) const;
    /// Every value, in the order given.
    std::vector<std::string> list(const std::string& name) const;
    /// Every value of an option of the form `KEY=VALUE`, split at the first `=`. `form` is for the message.
    std::vector<std::pair<std::string, std::string>> pairs(const std::string& name,
                                                           const std::string& form) const;

    /// The option's value, if it was given, as `parse_number` reads it.
    template <class Unsigned>
    std::optional<Unsigned> number(const std::string& name, Unsigned least = 0,
                                   Unsigned most = std::numeric_limits<Unsigned>::max()) const {
        if (!has(name)) return std::nullopt;
        return static_cast<Unsigned>(parse_number("--" + name, text(name), least, most));
    }

    /// The option's value, if it was given, as decimal seconds below a million. It is rounded up.
    std::optional<std::chrono::microseconds> seconds(const std::string& name) const;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

/// Throws `UsageError` unless `words` fit `syntax`. With `--help` among them, nothing is required.
Arguments parse_arguments(const Syntax& syntax, const std::vector<std::string>& words);

}  // namespace lockstep::cli

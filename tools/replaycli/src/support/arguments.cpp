#include "support/arguments.hpp"

#include <sstream>

#include <boost/program_options.hpp>

#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/base/suggest.hpp>

namespace lockstep::cli {

namespace {

namespace po = boost::program_options;
using Texts = std::vector<std::string>;

/// Boost refuses a second occurrence unless the value is a list.
po::value_semantic* semantic_of(const std::string& value_name, Occurs occurs) {
    if (value_name.empty()) return po::value<Texts>()->zero_tokens();
    const auto named = [&](auto* value) -> po::value_semantic* {
        return is_required(occurs) ? value->value_name(value_name)->required()
                                   : value->value_name(value_name);
    };
    return is_repeatable(occurs) ? named(po::value<Texts>()) : named(po::value<std::string>());
}

po::options_description describe_options(const Syntax& syntax) {
    po::options_description description("Options");
    for (const Option& option : syntax.all_options()) {
        const std::string names = option.letter == 0 ? option.name : option.name + ',' + option.letter;
        const std::string help = option.help + (is_repeatable(option.occurs) ? " May be repeated." : "");
        description.add_options()(names.c_str(), semantic_of(option.value, option.occurs), help.c_str());
    }
    return description;
}

po::variables_map parse_words(const Syntax& syntax, const Texts& words) {
    po::options_description description = describe_options(syntax);
    po::positional_options_description positions;
    for (const Operand& operand : syntax.operands) {
        const bool many = is_repeatable(operand.occurs);
        description.add_options()(operand.name.c_str(),
                                  semantic_of(operand.name, many ? Occurs::any_number : Occurs::optional));
        positions.add(operand.name.c_str(), many ? -1 : 1);
    }
    // An abbreviation that works today would break a script when a similar option is added.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    const po::parsed_options parsed =
        po::command_line_parser(words).options(description).positional(positions).style(style).run();
    for (const po::option& given : parsed.options) {
        // An unset variable of the shell leaves an empty word, or none, and then the next option is taken for
        // it.
        const bool took_option = given.original_tokens.size() > 1 && given.value[0].starts_with("--");
        if (given.position_key < 0 && !given.value.empty() && (given.value[0].empty() || took_option))
            throw UsageError("--" + given.string_key + " needs a value");
    }
    po::variables_map values;
    po::store(parsed, values);
    if (!values.contains("help")) po::notify(values);
    return values;
}

}  // namespace

Arguments parse_arguments(const Syntax& syntax, const Texts& words) try {
    std::map<std::string, Texts> values;
    for (const auto& [name, value] : parse_words(syntax, words)) {
        const auto* one = boost::any_cast<std::string>(&value.value());
        values[name] = one != nullptr ? Texts{*one} : value.as<Texts>();
    }
    for (const Operand& operand : syntax.operands) {
        if (is_required(operand.occurs) && !values.contains(operand.name) && !values.contains("help"))
            throw UsageError("missing " + operand.name);
    }
    return Arguments(std::move(values));
} catch (const po::unknown_option& error) {
    Texts names;
    for (const Option& option : syntax.all_options()) names.push_back("--" + option.name);
    const std::string typed = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw UsageError("unknown option '" + typed + "'; " + suggest(typed, names));
} catch (const po::error& error) {
    throw UsageError(error.what());
}

std::string Syntax::options_text() const { return (std::ostringstream() << describe_options(*this)).str(); }

std::vector<Option> Syntax::all_options() const {
    std::vector<Option> all = options;
    all.push_back({"quiet", "", "No progress or notes; warnings and errors remain.", Occurs::optional, 'q'});
    all.push_back({"help", "", "Show this help.", Occurs::optional, 'h'});
    return all;
}

std::uint64_t parse_number(std::string_view what, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
    const auto value = loading::number_in<std::uint64_t>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw UsageError(std::string(what) + " needs a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", not '" + text + "'");
}

std::string Arguments::text(const std::string& name) const { return has(name) ? values_.at(name).at(0) : ""; }

std::vector<std::string> Arguments::list(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::vector<std::pair<std::string, std::string>> Arguments::pairs(const std::string& name,
                                                                  const std::string& form) const {
    std::vector<std::pair<std::string, std::string>> result;
    for (const std::string& value : list(name)) {
        const std::size_t equals = value.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw UsageError("--" + name + " needs " + form + ", not '" + value + "'");
        }
        result.emplace_back(value.substr(0, equals), value.substr(equals + 1));
    }
    return result;
}

std::optional<std::chrono::microseconds> Arguments::seconds(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const std::string given = text(name);
    const double value = loading::number_in<double>(given).value_or(-1);
    if (!(value >= 0 && value < 1e6))
        throw UsageError("--" + name + " needs seconds below a million, such as 30 or 0.5, not '" + given +
                         "'");
    return std::chrono::ceil<std::chrono::microseconds>(std::chrono::duration<double>(value));
}

}  // namespace lockstep::cli

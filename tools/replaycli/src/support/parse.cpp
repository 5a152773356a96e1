#include <algorithm>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <lockstep/sim/base/suggest.hpp>

#include "support/arguments.hpp"

namespace lockstep::cli {
namespace {

namespace po = boost::program_options;

std::vector<po::option> split_words(const std::vector<Option>& options,
                                    const std::vector<std::string>& words) {
    po::options_description description;
    for (const Option& option : options) {
        const std::string names = option.letter == 0 ? option.name : option.name + ',' + option.letter;
        description.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
    }
    // An abbreviation that works today would break a script when a similar option is added.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(words)
            .options(description)
            .style(style)
            .allow_unregistered()
            .run()
            .options;
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
}

const Option& find_option(const std::vector<Option>& options, const po::option& given) {
    const std::string word = given.string_key.starts_with('-') ? given.string_key : "--" + given.string_key;
    const std::string typed = given.original_tokens.empty() ? word : given.original_tokens.front();
    std::vector<std::string> names;
    for (const Option& option : options) {
        if (option.name == given.string_key) return option;
        names.push_back("--" + option.name);
    }
    const std::string name = typed.substr(0, typed.find('='));
    throw UsageError("unknown option '" + name + "'; " + suggest(name, names));
}

void add_option(Arguments& arguments, const Option& option, const po::option& given) {
    const std::string value = given.value.empty() ? "" : given.value.front();
    if (!option.value.empty()) {
        // Boost would take the next option as the value. `--name=--x` still gives such a value on purpose.
        const bool took_option = given.original_tokens.size() > 1 && value.starts_with("--");
        if (value.empty() || took_option)
            throw UsageError("--" + option.name + " needs a value: " + option.value);
        if (arguments.has(option.name) && !is_repeatable(option.occurs)) {
            throw UsageError("--" + option.name + " is given more than once");
        }
    }
    arguments.add(option.name, value);
}

void add_operand(Arguments& arguments, const std::vector<Operand>& operands, const std::string& word) {
    const auto open = std::find_if(operands.begin(), operands.end(), [&](const Operand& operand) {
        return !arguments.has(operand.name) || is_repeatable(operand.occurs);
    });
    if (open == operands.end()) throw UsageError("unexpected argument '" + word + "'");
    arguments.add(open->name, word);
}

void check_required(const Arguments& arguments, const Syntax& syntax) {
    for (const Operand& operand : syntax.operands) {
        if (is_required(operand.occurs) && !arguments.has(operand.name))
            throw UsageError("missing " + operand.name);
    }
    for (const Option& option : syntax.options) {
        if (is_required(option.occurs) && !arguments.has(option.name)) {
            throw UsageError("missing --" + option.name + " " + option.value);
        }
    }
}

}  // namespace

Arguments parse_arguments(const Syntax& syntax, const std::vector<std::string>& words) {
    const std::vector<Option> options = syntax.all_options();
    Arguments arguments;
    for (const po::option& given : split_words(options, words)) {
        if (given.position_key >= 0) {
            add_operand(arguments, syntax.operands, given.value.front());
        } else {
            add_option(arguments, find_option(options, given), given);
        }
    }
    if (!arguments.has("help")) check_required(arguments, syntax);
    return arguments;
}

}  // namespace lockstep::cli

#include "support/console.hpp"

#include <algorithm>
#include <ostream>

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/ostream_sink.h>

#include <lockstep/replay/wording.hpp>

namespace lockstep::cli {
namespace {

std::string message_label(const Environment& environment, const std::string& word, const char* ansi_color) {
    return environment.colors ? std::string("\033[1;") + ansi_color + 'm' + word + ":\033[0m " : word + ": ";
}

}  // namespace

Console::Console(const Environment& environment)
    : environment_(environment),
      logger_(std::make_shared<spdlog::logger>(
          printable(environment.program),
          std::make_shared<spdlog::sinks::ostream_sink_mt>(environment.err, true))) {
    logger_->set_formatter(
        std::make_unique<spdlog::pattern_formatter>("%n: %v", spdlog::pattern_time_type::local, "\n"));
}

void Console::print(std::string_view line) {
    show_status("");
    out() << printable(line) << '\n';
}

void Console::print_row(std::string_view label, const std::string& value) {
    constexpr std::size_t value_column = 14;
    std::string lead = "  " + std::string(label);
    lead.resize(std::max(lead.size() + 1, value_column), ' ');
    if (!value.empty()) print(lead + value);
}

void Console::print_json(const Json& object) {
    show_status("");
    out() << object.text() << '\n';
}

void Console::flush() {
    if (!out().flush()) throw OutputError("the stream has failed");
}

void Console::error(std::string_view message) {
    show_status("");
    logger_->log(spdlog::level::err,
                 spdlog::string_view_t(message_label(environment_, "error", "31") + printable(message)));
}

void Console::warn(std::string_view message) {
    show_status("");
    logger_->log(spdlog::level::warn,
                 spdlog::string_view_t(message_label(environment_, "warning", "33") + printable(message)));
}

void Console::note(std::string_view message) {
    show_status("");
    if (!quiet_) logger_->log(spdlog::level::info, spdlog::string_view_t(printable(message)));
}

void Console::show_status(const std::string& line) {
    if (quiet_ || (line.empty() && status_width_ == 0)) return;
    const std::string text = printable(line);
    // Spaces rub out the last line on any terminal, with no escape sequence.
    const std::size_t left_over = status_width_ > text.size() ? status_width_ - text.size() : 0;
    environment_.err << '\r' + text + std::string(left_over, ' ') + (text.empty() ? "\r" : "") << std::flush;
    status_width_ = text.size();
}

}  // namespace lockstep::cli

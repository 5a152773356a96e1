#include "profile/trace_file.hpp"

#include <iterator>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lockstep::detail {
namespace {

std::string trace_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace

TraceFile::TraceFile(const std::filesystem::path& path, const std::string& game)
    : file_(path),
      unwritten_(R"({"displayTimeUnit":"ns","traceEvents":[)"
                 "\n"
                 R"({"name":"process_name","ph":"M","pid":1,"tid":1,"args":{"name":)" +
                 trace_string(game) + "}}") {}

/// Leaves the event's object open. The format's times are microseconds.
void TraceFile::begin_slice(const std::string& name, std::string_view category, Nanoseconds length) {
    unwritten_ += ",\n{";
    fmt::format_to(std::back_inserter(unwritten_),
                   R"("name":{},"cat":"{}","ph":"X","pid":1,"tid":1,"ts":{}.{:03},"dur":{}.{:03})",
                   trace_string(name), category, now_ / 1000, now_ % 1000, length / 1000, length % 1000);
}

void TraceFile::add(Tick tick, const std::vector<TimedSystem>& systems) {
    constexpr std::size_t batch_bytes = 1U << 16;
    Nanoseconds length = 0;
    for (const TimedSystem& system : systems) length += system.time;
    begin_slice("tick", "tick", length);
    unwritten_ += R"(,"args":{"tick":)" + std::to_string(tick) + "}}";
    for (const TimedSystem& system : systems) {
        begin_slice(system.name, "system", system.time);
        unwritten_ += '}';
        now_ += system.time;
    }
    if (unwritten_.size() < batch_bytes) return;
    file_.write(unwritten_);
    unwritten_.clear();
}

void TraceFile::commit() {
    file_.write(unwritten_ + "\n]}\n");
    file_.commit();
}

}  // namespace lockstep::detail

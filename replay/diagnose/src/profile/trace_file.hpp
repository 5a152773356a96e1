#pragma once

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/serve/timing.hpp>

namespace lockstep::detail {

/// Streams ticks as Chrome trace events: a slice for each tick, end to end, with its systems nested in it.
class TraceFile {
public:
    TraceFile(const std::filesystem::path& path, const std::string& game);

    void add(Tick tick, const std::vector<TimedSystem>& systems);
    void commit();

private:
    void begin_slice(const std::string& name, std::string_view category, Nanoseconds length);

    AtomicFile file_;
    std::string unwritten_;
    Nanoseconds now_ = 0;
};

}  // namespace lockstep::detail

#pragma once

#include <deque>

#include <lockstep/net/host.hpp>

namespace lockstep::net::detail {

/// Writes each desync's bundle, once the host's own recording has reached it.
class Bundler {
public:
    /// `options` must outlive it.
    explicit Bundler(const HostOptions& options) : options_(&options) {}

    void add(Evidence evidence, const Client& own);
    void write_due(Match& own);
    bool idle() const { return pending_.empty(); }

private:
    struct Pending {
        Evidence evidence;
        std::optional<TickInput> last_input;
    };

    std::filesystem::path path_for(const Evidence& evidence) const;
    void write(const Pending& pending, const Match& own);

    const HostOptions* options_;
    std::deque<Pending> pending_;
    std::uint32_t written_ = 0;
};

}  // namespace lockstep::net::detail

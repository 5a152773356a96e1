#pragma once

#include <deque>
#include <memory>

#include <lockstep/replay/player.hpp>
#include <lockstep/serve/timing.hpp>

#include "game_call.hpp"
#include "link.hpp"

namespace lockstep::detail {

/// A match in another process.
class RemoteSimulation final : public PipelinedSimulation {
public:
    RemoteSimulation(std::shared_ptr<Link> link, const Setup& setup, const Disturbance& disturbance);

    Tick tick() const override { return tick_; }
    Abilities abilities() const override { return abilities_; }
    void step(const TickInput& input) override;
    Hash hash() const override;
    void think() override;
    Schema schema() const override;
    std::uint64_t schema_revision() const override;
    Snapshot constants() const override;
    void save(Bytes& out) const override;
    void restore(ByteView state) override;
    void migrate(const Value& state) override;
    void trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) override;
    void scene(Scene& out) const override;
    void picture(std::uint32_t player, Image& out) const override;
    void bot(std::uint32_t player, Random& random, TickInput& input) const override;
    void probe(Random& random) const override;
    Violations violations() const override;
    std::vector<RuleEvent> events() const override;

    bool can_time_steps() const override;
    void time_step(const TickInput& input, TimedStep& out) override;
    std::uint64_t parallel_loops() const override;
    void start_neighbour(const Setup& setup) override;

    void queue_step(const TickInput& input, bool hashed) override;
    bool can_queue_violations() override;
    void queue_violations() override;
    void flush() override { link_->flush(); }
    void take_step() override;
    std::uint32_t queued_steps() const override { return static_cast<std::uint32_t>(queued_.size()); }
    std::size_t unsent_bytes() const override { return link_->unsent_bytes(); }

    /// Throws `Error` if the server does not know the request.
    void lend_threads(const Threading& threading);

private:
    friend class InspectedMatch;
    friend class Clone;

    /// Empty for a request that runs a step.
    static std::string_view where_is(protocol::Message request);

    // These are in remote_requests.hpp.
    template <class Action>
    auto linked(Action action) const;
    template <class... Parts>
    void ask(protocol::Message kind, const Parts&... parts) const;
    template <class... Parts>
    void decode(const protocol::Frame& reply, Parts&... parts) const;
    template <class... Parts>
    void await(Parts&... parts) const;
    template <class Check>
    void expect_sense(Check check) const;
    /// For a request that a server need not know: returns whether this one does.
    template <class Answer>
    bool ask_if_known(protocol::Message kind, Answer& answer) const;
    /// Reads past the violations that were asked for ahead, if nobody has wanted them.
    void skip_violations() const;
    void recover_from_step();

    std::shared_ptr<Link> link_;
    Tick tick_ = 0;
    Abilities abilities_;
    bool has_paths_ = false;
    /// Until the server says that it does not know the request.
    mutable bool has_extras_ = true;
    /// Until the server has given none.
    mutable bool has_revisions_ = true;
    std::optional<bool> queues_violations_;
    /// For each queued step, whether a request for violations follows it.
    std::deque<bool> queued_;
    /// Whether the next reply is to such a request.
    mutable bool violations_due_ = false;
    /// What a failure says of the request whose reply is awaited.
    mutable std::string_view where_;
    /// The first, which every later use repeats.
    mutable std::optional<ChildFailure> failure_;
    /// Any request forgets it, since a faulty game's queries can change its state.
    mutable std::optional<Hash> hash_;
    mutable protocol::WireInput wire_;
};

}  // namespace lockstep::detail

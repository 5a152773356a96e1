#include "host/bundler.hpp"

#include <fmt/format.h>

#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>

#include "match/packed_state.hpp"

namespace lockstep::net::detail {
namespace {

BundleTestimony unpacked(const Testimony& testimony, Tick tick) {
    try {
        return {testimony.hashes, unpack_state(testimony.state, tick)};
    } catch (const Error&) {
        // A peer that is wrong may send anything, or nothing. Its hashes still tell the tick.
        return {testimony.hashes};
    }
}

}  // namespace

void Bundler::add(Evidence evidence, const Client& own) {
    const TickInput* input = evidence.tick == 0 ? nullptr : own.decided_input(evidence.tick - 1);
    pending_.push_back({std::move(evidence), input != nullptr ? std::optional(*input) : std::nullopt});
}

void Bundler::write_due(Match& own) {
    for (; !pending_.empty(); pending_.pop_front()) {
        if (own.ending()) {
            own.close();
        } else if (own.statistics().confirmed_tick <= pending_.front().evidence.tick) {
            return;
        }
        write(pending_.front(), own);
    }
}

std::filesystem::path Bundler::path_for(const Evidence& evidence) const {
    if (options_->bundle_path) return options_->bundle_path(evidence);
    std::filesystem::path path = options_->own.record_to;
    if (path.empty()) throw Error("there is no recording to put it beside");
    const auto slot = evidence.wrong.member.slot;
    path.replace_extension() +=
        fmt::format(".desync-{}-{}", evidence.tick, slot ? std::to_string(*slot) : "spectator");
    return vacant_path(path, ".bundle");
}

void Bundler::write(const Pending& pending, const Match& own) {
    const Evidence& evidence = pending.evidence;
    std::filesystem::path path;
    std::string failure;
    try {
        if (written_ == options_->max_bundles)
            throw Error(fmt::format("a match writes at most {} bundles", written_));
        const auto peer = [](const Testimony& side) {
            return BundlePeer{side.member.name, side.member.slot};
        };
        const std::filesystem::path chosen = path_for(evidence);
        write_bundle(chosen,
                     {{evidence.tick, evidence.undecided, peer(evidence.right), peer(evidence.wrong)},
                      unpacked(evidence.right, evidence.tick),
                      unpacked(evidence.wrong, evidence.tick),
                      options_->server.header,
                      own.statistics().confirmed_tick ? options_->own.record_to : std::filesystem::path(),
                      pending.last_input});
        path = chosen;
        ++written_;
    } catch (const Error& error) {
        failure = error.what();
    }
    if (options_->on_evidence) options_->on_evidence(evidence, path, failure);
}

}  // namespace lockstep::net::detail

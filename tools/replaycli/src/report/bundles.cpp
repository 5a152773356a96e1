#include "report/bundles.hpp"

#include <algorithm>

#include <lockstep/net/types.hpp>

#include "support/text.hpp"

namespace lockstep::cli {
namespace {

bool has_state_of(const Replay& side, Tick tick) {
    return std::ranges::binary_search(side.keyframe_ticks(), tick);
}

Json desync_side_json(const BundlePeer& peer, const Replay& side, Tick tick) {
    Json object = Json::object();
    object.set("name", peer.name).set("slot", peer.slot);
    object.set("hash", hash_text(side.hash(tick).value_or(0))).set("state", has_state_of(side, tick));
    return object;
}

std::string desync_side_text(const BundlePeer& peer, const Replay& side, Tick tick) {
    return peer_text(peer) + ", hash " + hash_text(side.hash(tick).value_or(0)) +
           (has_state_of(side, tick) ? ", with its state" : ", without its state");
}

}  // namespace

std::optional<Bundle> bundle_argument(const Arguments& arguments) {
    if (!is_bundle(arguments.text("FILE"))) return std::nullopt;
    if (arguments.has("OTHER")) throw UsageError("a desync bundle holds both sides, so give no other file");
    return open_bundle(arguments.text("FILE"));
}

std::string peer_text(const BundlePeer& peer) { return to_text(net::Member{peer.name, peer.slot}); }

Json desync_json(const Bundle& bundle) {
    const BundleSummary& summary = bundle.summary;
    Json object = Json::object();
    object.set("tick", summary.tick).set("undecided", summary.undecided);
    object.set("right", desync_side_json(summary.right, bundle.right, summary.tick));
    object.set("wrong", desync_side_json(summary.wrong, bundle.wrong, summary.tick));
    return object;
}

void print_desync(Console& console, const Bundle& bundle) {
    const BundleSummary& summary = bundle.summary;
    console.print_row("desync", tick_text(summary.tick, bundle.right.header().tick_rate) +
                                    (summary.undecided ? ", undecided" : ""));
    console.print_row(summary.undecided ? "side A" : "right",
                      desync_side_text(summary.right, bundle.right, summary.tick));
    console.print_row(summary.undecided ? "side B" : "wrong",
                      desync_side_text(summary.wrong, bundle.wrong, summary.tick));
}

}  // namespace lockstep::cli

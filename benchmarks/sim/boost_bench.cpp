#include <streambuf>

#include "sim/movers.hpp"

#ifdef LOCKSTEP_HAS_BOOST_ARCHIVE
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/array_wrapper.hpp>
#endif

namespace lockstep::bench {
namespace {

enum class BoostForm : bool { per_field, bitwise };

#ifdef LOCKSTEP_HAS_BOOST_ARCHIVE

/// The same fields for Boost's binary archive, which is spared class records, tracking, its header and
/// allocation. Loading only fills an array: there are no ids to check or index.
class BoostMovers : private std::streambuf {
public:
    BoostMovers(std::int64_t count, BoostForm form)
        : form_(form), fields_(count * fields_per_entity, 1), bytes_(fields_.size() * sizeof(std::int32_t)) {}

    void save() {
        setp(bytes_.data(), bytes_.data() + bytes_.size());
        walk<boost::archive::binary_oarchive>();
    }

    void restore() {
        setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
        walk<boost::archive::binary_iarchive>();
    }

private:
    static constexpr std::size_t fields_per_entity =
        (sizeof(Entity) + sizeof(Position) + sizeof(Velocity) + sizeof(Payload)) / sizeof(std::int32_t);

    template <class Archive>
    void walk() {
        std::streambuf& memory = *this;
        Archive archive(memory, boost::archive::no_header | boost::archive::no_codecvt);
        if (form_ == BoostForm::bitwise) {
            archive& boost::serialization::make_array(fields_.data(), fields_.size());
        } else {
            for (std::int32_t& field : fields_) archive & field;
        }
    }

    BoostForm form_;
    std::vector<std::int32_t> fields_;
    std::vector<char> bytes_;
};

void save_vs_boost(benchmark::State& state, BoostForm form) {
    const auto world = movers(state.range(0));
    BoostMovers peer(state.range(0), form);
    Bytes out;
    compare(state, [&] { world->save(out); }, [&] { peer.save(); });
}

void restore_vs_boost(benchmark::State& state, BoostForm form) {
    const auto world = movers(state.range(0));
    const Bytes bytes = saved(*world);
    BoostMovers peer(state.range(0), form);
    peer.save();
    compare(state, [&] { world->restore(bytes); }, [&] { peer.restore(); });
}

#else

void save_vs_boost(benchmark::State& state, BoostForm /*form*/) {
    skip(state, "Boost's archives are absent");
}
void restore_vs_boost(benchmark::State& state, BoostForm /*form*/) {
    skip(state, "Boost's archives are absent");
}

#endif

BENCHMARK_CAPTURE(save_vs_boost, per_field, BoostForm::per_field)->Apply(world_sizes);
BENCHMARK_CAPTURE(save_vs_boost, bitwise, BoostForm::bitwise)->Apply(world_sizes);
BENCHMARK_CAPTURE(restore_vs_boost, per_field, BoostForm::per_field)->Apply(world_sizes);
BENCHMARK_CAPTURE(restore_vs_boost, bitwise, BoostForm::bitwise)->Apply(world_sizes);

}  // namespace
}  // namespace lockstep::bench

#include <sstream>

#include <boost/archive/xml_iarchive.hpp>
#include <boost/archive/xml_oarchive.hpp>
#include <boost/serialization/array.hpp>
#include <boost/serialization/base_object.hpp>
#include <boost/serialization/binary_object.hpp>
#include <boost/serialization/deque.hpp>
#include <boost/serialization/list.hpp>
#include <boost/serialization/map.hpp>
#include <boost/serialization/set.hpp>
#include <boost/serialization/split_member.hpp>
#include <boost/serialization/stack.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <gmock/gmock.h>

#include <lockstep/sim/fields.hpp>

#include "sample_types.hpp"

// Types as a program that has never heard of Lockstep writes them.
namespace legacy {

struct Point {
    float x = 0;
    float y = 0;
};

struct Base {
    int id = 0;
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & id;
    }
};

class Ship : public Base {
public:
    explicit Ship(int number) : cargo{1, 2, 3} { id = number; }
    Point position;
    std::stack<int> orders;
    char cargo[3] = {};
    unsigned seen_version = 0;

private:
    friend class boost::serialization::access;
    Ship() = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive& boost::serialization::base_object<Base>(*this);
        archive & position & orders& boost::serialization::make_binary_object(cargo, sizeof cargo);
        seen_version = version;
    }
};

/// Its field list depends on its value.
struct Convoy {
    std::vector<int> speeds;

    template <class Archive>
    void save(Archive& archive, unsigned /*version*/) const {
        const int count = static_cast<int>(speeds.size());
        archive << BOOST_SERIALIZATION_NVP(count);
        for (const int speed : speeds) archive << BOOST_SERIALIZATION_NVP(speed);
    }
    template <class Archive>
    void load(Archive& archive, unsigned /*version*/) {
        int count = 0;
        archive >> BOOST_SERIALIZATION_NVP(count);
        speeds.resize(count);
        for (int& speed : speeds) archive >> BOOST_SERIALIZATION_NVP(speed);
    }
    BOOST_SERIALIZATION_SPLIT_MEMBER()
};

}  // namespace legacy

namespace boost::serialization {
template <class Archive>
void serialize(Archive& archive, legacy::Point& point, unsigned /*version*/) {
    archive& make_nvp("x", point.x) & make_nvp("y", point.y);
}
}  // namespace boost::serialization

BOOST_CLASS_VERSION(legacy::Ship, 3)

namespace lockstep {
namespace {

TEST(BoostArchives, ReadAndWriteOurFieldLists) {
    std::stringstream xml;
    const test::Depot depot = test::full_depot();
    boost::archive::xml_oarchive(xml) << BOOST_SERIALIZATION_NVP(depot);
    EXPECT_THAT(xml.str(), testing::HasSubstr("<money>-5</money>"));
    test::Depot copy;
    boost::archive::xml_iarchive(xml) >> boost::serialization::make_nvp("depot", copy);
    EXPECT_EQ(copy, depot);
}

TEST(BoostTypes, WorkUnchangedAndGetPositionalNames) {
    std::vector<legacy::Ship> ships{legacy::Ship(8)};
    ships[0].position.y = 2.5F;
    ships[0].orders.push(4);
    const Bytes bytes = to_bytes(ships);
    const legacy::Ship copy = from_bytes<std::vector<legacy::Ship>>(bytes).at(0);
    EXPECT_EQ(copy.id, 8);
    EXPECT_EQ(copy.position.y, 2.5F);
    EXPECT_EQ(copy.orders.top(), 4);
    EXPECT_EQ(copy.cargo[2], 3);
    EXPECT_EQ(copy.seen_version, 3U);

    const Schema schema = schema_of(ships);
    EXPECT_EQ(Value(schema, bytes).find("[0]._0._0")->integer(), 8);
    EXPECT_EQ(Value(schema, bytes).find("[0]._1.y")->bits(), 0x40200000U);
}

TEST(BoostTypes, MayHaveFieldListsThatDependOnTheirValue) {
    const std::vector<legacy::Convoy> convoys{{{5}}, {{6, 7, 8}}};
    const Schema schema = schema_of(convoys);
    const Bytes bytes = to_bytes(convoys);
    EXPECT_EQ(Value(schema, bytes).find("[1].speed#3")->integer(), 8);
    std::vector<legacy::Convoy> copy;
    migrate_fields(Value(schema, bytes), copy);
    EXPECT_EQ(copy.at(1).speeds, convoys[1].speeds);
}

}  // namespace
}  // namespace lockstep

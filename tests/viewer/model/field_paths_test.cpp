// Every path that a tool prints leads back to its value, in every tool. These tests are here because the
// viewer is the one library that links all of those tools.

#include <array>
#include <map>
#include <optional>
#include <random>
#include <variant>

#include <gmock/gmock.h>
#include <outpost/game.hpp>

#include <lockstep/replay/state/diff.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/viewer/state_tree.hpp>

namespace lockstep::viewer {
namespace {

enum class Suit : std::uint8_t { none, hearts, spades };
LOCKSTEP_ENUM(Suit, none, hearts, spades)

struct Pocket {
    std::optional<std::int32_t> coin;
    std::variant<std::int32_t, std::string> note;
    std::optional<std::vector<std::int16_t>> beads;
    LOCKSTEP_FIELDS(coin, note, beads)
};

/// A map for each sort of key.
struct Cabinet {
    std::map<std::string, Pocket> by_text;
    std::map<Name, std::int32_t> by_name;
    std::map<Suit, std::int32_t> by_enumerator;
    std::map<Entity, std::int32_t> by_entity;
    std::map<Fixed, std::int32_t> by_fixed;
    std::map<float, std::int32_t> by_float;
    std::map<std::int8_t, std::map<bool, std::int32_t>> nested;
    std::map<std::pair<std::string, std::string>, std::int32_t> by_pair;
    std::map<std::vector<std::int32_t>, std::int32_t> by_list;
    std::vector<Pocket> pockets;
    std::int32_t oddly_named = 0;
    LOCKSTEP_FIELDS(by_text, by_name, by_enumerator, by_entity, by_fixed, by_float, nested, by_pair, by_list,
                    pockets, oddly_named)
};

/// Makes states whose keys and names are mostly punctuation.
class CabinetMaker {
public:
    explicit CabinetMaker(std::uint32_t seed) : random_(seed), odd_name_(word()) {}

    Snapshot next() {
        Cabinet cabinet{.oddly_named = below(9)};
        NameTable names;
        for (int entry = below(6); entry > 0; --entry) {
            cabinet.by_text[word()] = pocket();
            const std::string name = word();
            cabinet.by_name[below(4) == 0 || name.empty() ? Name(name) : names.add(name)] = below(9);
            cabinet.by_enumerator[static_cast<Suit>(below(4))] = below(9);
            cabinet.by_entity[{static_cast<std::uint32_t>(below(2)), 1U + below(2)}] = below(9);
            cabinet.by_fixed[Fixed::from_raw(below(5) - 2)] = below(9);
            cabinet.by_float[static_cast<float>(below(5)) / 3] = below(9);
            cabinet.nested[static_cast<std::int8_t>(below(3) - 1)][below(2) == 0] = below(9);
            cabinet.by_pair[{word(), word()}] = below(9);
            // These differ only beyond the length at which a value's text is cut short.
            cabinet.by_list[std::vector<std::int32_t>(40 + below(3), 1)] = below(9);
            cabinet.pockets.push_back(pocket());
        }
        Snapshot snapshot{0, schema_of(cabinet, names), to_bytes(cabinet)};
        snapshot.schema.types.back().members.back().name = odd_name_;
        return snapshot;
    }

private:
    std::int32_t below(std::uint32_t bound) { return static_cast<std::int32_t>(random_() % bound); }

    std::string word() {
        static constexpr std::array pieces{"a",    "7",    ".",        "[",           "]",  "\"",
                                           "\\",   "*",    "n",        ", ",          "\n", "\x1b",
                                           "\xff", "none", "\xc3\xa9", "\xe2\x80\xa8"};
        std::string text;
        for (int piece = below(4); piece > 0; --piece) text += pieces[random_() % pieces.size()];
        return text;
    }

    Pocket pocket() {
        Pocket made;
        if (below(2) == 0) made.coin = below(9);
        if (below(2) == 0) made.note = word();
        if (below(2) == 0) made.beads.emplace(below(3), static_cast<std::int16_t>(below(9)));
        return made;
    }

    std::mt19937 random_;
    std::string odd_name_;
};

std::string path_from_top(std::optional<Entity> entity, const std::string& path) {
    return entity ? item_path("entities", entity->index) + '.' + path : path;
}

/// Returns the number of rows.
std::size_t expect_rows_lead_back(const Snapshot& snapshot, std::optional<Entity> entity) {
    const Scene scene;
    StateTree tree;
    for (bool opened = true; std::exchange(opened, false);) {
        tree.read({snapshot, scene, entity});
        for (const TreeRow& row : tree.rows()) {
            if (row.fold != TreeRow::Fold::closed || (row.link && row.link.index > 2)) continue;
            tree.toggle(row);
            opened = true;
        }
    }
    std::size_t leaves = 0;
    for (const TreeRow& row : tree.rows()) {
        if (row.fold != TreeRow::Fold::leaf) continue;
        SCOPED_TRACE(row.top_path);
        ++leaves;
        EXPECT_EQ(row.top_path, path_from_top(row.field.entity, row.field.path));
        for (const std::optional<Value>& found :
             {snapshot.fields().find(row.top_path), value_at(snapshot.fields(), row.field, scene)})
            EXPECT_EQ(found ? to_text(*found) : "nothing", row.text);
        EXPECT_NE(FieldPath(row.top_path).type_in(snapshot.schema, snapshot.schema.root()), nullptr);
    }
    return leaves;
}

void expect_side_leads_back(const Snapshot& side, const std::string& path, const std::string& text) {
    SCOPED_TRACE(path);
    const std::optional<Value> found = side.fields().find(path);
    if (text == "(absent)") {
        EXPECT_FALSE(found);
    } else if (text.ends_with(" item") || text.ends_with(" items")) {
        EXPECT_EQ(FieldPath(path + "[*]").follow(side.fields()).size(), std::stoul(text));
    } else {
        EXPECT_EQ(found ? to_text(*found) : "nothing", text);
    }
}

/// Returns the number of differences.
std::size_t expect_differences_lead_back(const Snapshot& a, const Snapshot& b) {
    const StateDiff found = diff(a.fields(), b.fields(), {.limit = 300, .order = false});
    for (const Difference& each : found.differences) {
        if (each.path.empty()) continue;
        expect_side_leads_back(a, path_from_top(each.entity, each.path), each.a);
        expect_side_leads_back(b, path_from_top(each.entity, each.path), each.b);
    }
    return found.differences.size();
}

TEST(FieldPaths, WhatTheInspectorAndTheDiffPrintLeadsBackWhateverTheKeys) {
    std::size_t rows = 0;
    std::size_t differences = 0;
    for (std::uint32_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        CabinetMaker maker(seed);
        const Snapshot a = maker.next();
        rows += expect_rows_lead_back(a, std::nullopt);
        differences += expect_differences_lead_back(a, maker.next());
    }
    EXPECT_GT(rows, 2000U);
    EXPECT_GT(differences, 2000U);
}

Snapshot outpost_after(Tick ticks) {
    const Game game = outpost::game();
    const auto simulation = game.start({.players = 1});
    Bots bots(1, 1, game.info.controls);
    while (simulation->tick() < ticks) simulation->step(bots.next(*simulation));
    return simulation->snapshot();
}

TEST(FieldPaths, ThoseOfAWorldLeadBackToo) {
    const Snapshot early = outpost_after(2);
    const std::vector<EntityFields> entities = StateRoles(early.schema).entities_in(early.fields());
    EXPECT_GT(expect_rows_lead_back(early, std::nullopt), 0U);
    EXPECT_GT(expect_rows_lead_back(early, entities.at(0).id), 0U);
    EXPECT_GT(expect_rows_lead_back(early, entities.back().id), 0U);
    EXPECT_GT(expect_differences_lead_back(early, outpost_after(20)), 0U);
}

TEST(FieldPaths, ThoseOfASchemaNameItsMembersAndTheirValues) {
    Cabinet cabinet;
    cabinet.by_text["a"].beads = std::vector<std::int16_t>{4, 5};
    const Snapshot snapshot{0, schema_of(cabinet), to_bytes(cabinet)};
    Schema changed = snapshot.schema;
    for (Type& type : changed.types) {
        if (type.kind == Kind::i16) type.kind = Kind::i64;
    }
    const std::string printed = "by_text[].value.beads[][]";
    EXPECT_THAT(schema_changes(snapshot.schema, changed), testing::Contains(printed + " was i16 and is i64"));

    const std::vector<MemberId> members = FieldPath(printed).members_in(snapshot.schema);
    EXPECT_EQ(members.size(), 1U);
    EXPECT_EQ(FieldPath(R"(by_text["a"].beads[1])").members_in(snapshot.schema), members);
    const std::vector<PathMatch> matches = FieldPath(printed).follow(snapshot.fields());
    ASSERT_EQ(matches.size(), 2U);
    EXPECT_EQ(matches[1].path, R"(by_text["a"].beads[1])");
    EXPECT_EQ(matches[1].value->integer(), 5);
}

TEST(FieldPaths, AnElementWithNoEntityBeforeItIsThatOfEachEntityThatHasIt) {
    const Snapshot snapshot = outpost_after(1);
    std::vector<std::string> expected;
    for (const EntityFields& entity : snapshot.fields().find("entities")->entities()) {
        if (find_field(entity.elements, "Tag") != nullptr)
            expected.push_back(path_from_top(entity.id, "Tag.name"));
    }
    ASSERT_FALSE(expected.empty());
    std::vector<std::string> found;
    for (const PathMatch& match : FieldPath("entities.Tag.name").follow(snapshot.fields()))
        found.push_back(match.path);
    EXPECT_EQ(found, expected);
}

TEST(FieldPaths, BadSyntaxIsRefused) {
    for (const char* text :
         {".a", "a.", "a..b", "a[", "a[[1]", "a[1]b", "a[\"]", "\"a", "\"a\"b", "a\\", "a\\q", "a\\x1"})
        EXPECT_FALSE(FieldPath::parse(text)) << text;
}

}  // namespace
}  // namespace lockstep::viewer

#pragma once

/// A small game for the tests of the editor's commands.

#include <array>
#include <functional>
#include <memory>
#include <stdexcept>

#include <gtest/gtest.h>

#include <lockstep/editor/fields.hpp>
#include <lockstep/editor/level.hpp>
#include <lockstep/editor/library.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/visuals.hpp>

namespace lockstep::editor::keep {

enum class Mood : std::uint8_t { calm, angry };
LOCKSTEP_ENUM(Mood, calm, angry)

struct Guard {
    std::int8_t lives = -3;
    Mood mood = Mood::calm;
    Vec2 post{1, 2};
    TagRef watches;
    Entity foe;
    std::array<Vec2, 3> route{};
    LOCKSTEP_FIELDS(lives, mood, post, watches, foe, route)
};

struct GuardSpec {
    Fixed speed = 1.5_fx;
    ResourceRef drops;
    LOCKSTEP_FIELDS(speed, drops)
};

struct Alarm {
    Vec2 where;
    TagRef about;
    LOCKSTEP_FIELDS(where, about)
};

struct Difficulty {
    std::uint32_t waves = 1;
    bool dark = false;
    LOCKSTEP_FIELDS(waves, dark)
};

inline Rules rules() {
    Rules made;
    add_content(made);
    add_visuals(made);
    add_physics(made);
    made.element<Guard>("Guard");
    made.spec<GuardSpec>("Guard");
    made.event<Alarm>("Alarm");
    made.settings<Difficulty>("settings");
    made.bounds("Guard.speed", 0, 10);
    return made;
}

inline constexpr const char* text = R"(# The keep.
[settings]
waves = 2

[resource.guard]
Pose = {}
Guard = { lives = 5, post = [3, 4], route = [[1, 1], [2, 2]] }  # on duty

[resource.captain]
base = "guard"
Guard.speed = 2

[resource.crate]
Pose = { position = [0, 0, 1], rotation = 90 }

[level.yard]
settings.dark = true
walls = [{ from = [0, 0], to = [4, 0] }]
spawn_points = [{ name = "red", at = [1, 1] }]
place = [
    { resource = "guard", name = "ann", at = [2, 0], Guard.watches = "box" },
    { resource = "crate", name = "box", at = [-2, 0, 3] },
    { resource = "crate" },
]
wires = [
    { from = "box", on = "Alarm", to = "ann", destroy = true },
    { from = "ann", on = "Alarm", send = "Alarm", with = { where = [5, 6], about = "box" } },
]

[level.night]
base = "yard"
)";

/// The field at `path` among `fields` or their members.
inline FieldValue field_at(const std::vector<FieldValue>& fields, const std::string& path) {
    for (const FieldValue& field : fields) {
        const std::string own = to_text(field.path);
        if (own == path) return field;
        if (path.starts_with(own + '.') || path.starts_with(own + '[')) return field_at(field.members, path);
    }
    throw std::out_of_range(path);
}

class Commands : public testing::Test {
public:
    std::unique_ptr<World> start(const std::string& name = "yard") const {
        return std::make_unique<World>(rules(), lockstep::Setup{.level = name, .content = document.files()});
    }

    template <class Element>
    Element started(const std::string& tag, const std::string& name = "yard") const {
        const auto world = start(name);
        const Element* element = world->get<Element>(find_tagged(*world, Name(tag)));
        if (element == nullptr) throw std::out_of_range(tag);
        return *element;
    }

    FieldValue field(const Path& owner, const std::string& path) const {
        return field_at(fields.values(owner), path);
    }

    std::string written(const Path& path) const {
        const Datum* datum = document.find(path);
        return datum != nullptr ? to_text(*datum) : "nothing";
    }

    /// Runs a command, which must be one step of undo and leave content that loads.
    void step(const std::function<void()>& command) {
        const ContentFiles before = document.files();
        command();
        const ContentFiles after = document.files();
        EXPECT_NE(after, before);
        EXPECT_NO_THROW(start()) << after.begin()->second;
        ASSERT_TRUE(document.undo());
        EXPECT_EQ(document.files(), before);
        ASSERT_TRUE(document.redo());
        EXPECT_EQ(document.files(), after);
    }

    /// The message of a command that must be refused and change nothing.
    std::string refusal(const std::function<void()>& command) {
        const ContentFiles before = document.files();
        try {
            command();
        } catch (const Error& error) {
            EXPECT_EQ(document.files(), before);
            return error.what();
        }
        return "not refused";
    }

    Document document{ContentFiles{{"keep.toml", text}}};
    Vocabulary vocabulary{rules()};
    FieldEditor fields{document, vocabulary};
    LevelEditor yard{document, "yard", &vocabulary};
    const Path captain = resource_path("captain");
    const ItemId ann{ItemKind::entity, 0};
    const ItemId box{ItemKind::entity, 1};
    const ItemId crate{ItemKind::entity, 2};
    const ItemId wall{ItemKind::wall, 0};
    const ItemId red{ItemKind::spawn_point, 0};
};

}  // namespace lockstep::editor::keep

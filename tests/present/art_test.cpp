#ifdef LOCKSTEP_WITH_ART

#include <gmock/gmock.h>

#include <lockstep/present/stage.hpp>
#include <lockstep/sim/fields.hpp>

#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::present {
namespace {

/// A triangle whose third corner is skinned to `tip`, which `Rise` lifts by 2 m in a second.
constexpr const char* flag_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"mesh": 0, "skin": 0}, {"name": "root", "children": [2]}, {"name": "tip"}],
"skins": [{"joints": [1, 2]}], "materials": [{"name": "cloth"}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "material": 0}]}],
"animations": [{"name": "Rise", "samplers": [{"input": 3, "output": 4}],
                "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
"buffers": [{"uri": "../data/flag.bin", "byteLength": 128}], "bufferViews": [{"buffer": 0, "byteLength": 128}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
              {"bufferView": 0, "byteOffset": 116, "componentType": 5121, "count": 3, "type": "VEC4"},
              {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
              {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 2, "type": "SCALAR"},
              {"bufferView": 0, "byteOffset": 92, "componentType": 5126, "count": 2, "type": "VEC3"}]})";

struct Art : testing::Test {
    Art() {
        const Bytes data =
            to_bytes(std::pair(std::array<float, 29>{0, 0, 0, 1, 0, 0, 0, 0, 3, 1, 0, 0, 0, 1, 0,
                                                     0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0},
                               std::array<std::uint8_t, 12>{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}));
        files["data/flag.bin"].assign(data.begin(), data.end());
    }

    /// A second after the entity has entered the state `raised`.
    const Picture& draw(const Pose* tip = nullptr) {
        stage.emplace(std::make_shared<Looks>(read_looks(files)));
        for (Tick tick = 0; tick <= 16; ++tick) {
            Scene scene;
            scene.reset(tick);
            scene.add_entity({0, 1}, "flag", {});
            if (tick > 0) scene.add_state("raised");
            if (tip != nullptr) scene.add_bone("tip", *tip);
            stage->play(scene);
        }
        stage->set_blend(1);
        stage->draw({}, picture);
        return picture;
    }

    std::string refusal() const {
        return test::error_of([&] { read_looks(files); });
    }

    ContentFiles files{{"a.toml",
                        "[look.flag]\nmodel = 'models/flag.gltf'\ncolors.cloth = '#ff0000'\n"
                        "clips.raised = { animation = 'Rise', seconds = 2 }"},
                       {"models/flag.gltf", flag_gltf}};
    std::optional<Stage> stage;
    Picture picture;
};

TEST_F(Art, AModelIsTurnedUprightSkinnedAnimatedAndRepainted) {
    ASSERT_EQ(draw().points.size(), 3U);
    EXPECT_EQ(picture.points[1].position, glm::vec3(0, 1, 0));
    EXPECT_EQ(picture.points[2].position, glm::vec3(3, 0, 1));
    EXPECT_EQ(picture.surfaces.at(0).color, Color(1, 0, 0, 1));
    const Pose tip{{0, 0, 5}};
    EXPECT_EQ(draw(&tip).points.at(2).position, glm::vec3(3, 0, 5));
}

TEST_F(Art, ABadModelGetsItsPlaceAndCause) {
    const std::vector<std::array<std::string, 3>> faults{
        {R"("count": 3)", R"("count": 300)", "past the end"},
        {R"("count": 3)", R"("count": 3000000000)", "the limit is"},
        {R"("children": [2])", R"("children": [1])", "its own ancestor"},
        {R"("joints": [1, 2])", R"("joints": [1])", "a joint that it lacks"},
        {R"("POSITION": 0)", R"("POSITION": 9)", "an accessor that it lacks"},
        {"../data/flag.bin", "/etc/passwd", "not found"},
        {R"("scenes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")",
         "needs the extension"},
        {R"("scenes")", R"("extras": )" + std::string(100000, '['), "nested"},
        {"]}],", "", "not a sound glTF file"}};
    for (const auto& [sound, broken, cause] : faults) {
        std::string& text = files["models/flag.gltf"] = flag_gltf;
        text.replace(text.find(sound), sound.size(), broken);
        EXPECT_THAT(refusal(), testing::AllOf(testing::StartsWith("a.toml:2:9: models/flag.gltf: "),
                                              testing::HasSubstr(cause)));
    }
}

TEST_F(Art, AMisspeltMaterialIsAnError) {
    files["a.toml"] = "look.flag = { model = 'models/flag.gltf', colors.clothe = '#ff0000' }";
    EXPECT_THAT(refusal(), testing::HasSubstr("no material 'clothe'; did you mean 'cloth'?"));
}

TEST_F(Art, ASpriteShowsItsFrameAndABadImageIsRefused) {
    files["a.toml"] = "look.flag.parts = [{ shape = 'sprite', texture = 'a.png', frames = 4, seconds = 2 }]";
    std::string& png = files["a.png"] = test::read_file(LOCKSTEP_SAMPLES_DIR "/frontier/looks/pine.png");
    ASSERT_EQ(draw().billboards.size(), 1U);
    EXPECT_EQ(picture.billboards[0].texture->width, 96U);
    EXPECT_FLOAT_EQ(picture.billboards[0].right - picture.billboards[0].left, 0.25F);
    png.resize(png.size() / 2);
    EXPECT_THAT(refusal(), testing::HasSubstr("a.png: it is damaged or cut short"));
    // The third byte of its width.
    png[18] = 0x20;
    EXPECT_THAT(refusal(), testing::HasSubstr("8288 by 160 pixels, and the limit is"));
}

}  // namespace
}  // namespace lockstep::present

#endif

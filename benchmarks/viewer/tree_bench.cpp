#ifdef LOCKSTEP_HAS_GUI

#include <outpost/game.hpp>

#include <lockstep/gui/tree.hpp>
#include <lockstep/gui/widgets.hpp>

#include "support/compare.hpp"

namespace lockstep {
namespace {

/// A battle's state, with its entities opened down to the elements of the first.
struct OpenTree {
    explicit OpenTree(std::uint32_t soldiers)
        : state(outpost::game()
                    .start({.level = "battle", .overrides = {{"units", std::to_string(soldiers)}}})
                    ->snapshot()) {
        tree.read({state, scene});
        auto row = static_cast<std::size_t>(
            std::ranges::find(tree.rows(), "entities", &viewer::TreeRow::label) - tree.rows().begin());
        for (bool inside = false; !inside; ++row) {
            inside = static_cast<bool>(tree.rows().at(row).link);
            tree.toggle(tree.rows()[row]);
            tree.read({state, scene});
        }
    }

    /// All of Dear ImGui's work, short of the graphics driver's.
    void frame(bool new_tick) {
        if (new_tick) tree.read({state, scene});
        ImGui::NewFrame();
        gui::begin_panel("sidebar", {0, 0}, {380, 720});
        gui::draw_tree(tree.rows(), nullptr, 0);
        ImGui::End();
        ImGui::Render();
    }

    Snapshot state;
    Scene scene;
    viewer::StateTree tree;
};

/// A frame of the tree on 100,000 entities against one on 1,000. On a new tick, the rows are made again too.
void tree_frame(benchmark::State& state, bool new_tick) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    io.Fonts->Build();
    OpenTree large(100'000);
    OpenTree small(1'000);
    bench::compare(state, [&] { large.frame(new_tick); }, [&] { small.frame(new_tick); });
    bench::at_most(state, "ratio", 2);
    ImGui::DestroyContext();
}

BENCHMARK_CAPTURE(tree_frame, same_tick, false)->Iterations(200);
BENCHMARK_CAPTURE(tree_frame, new_tick, true)->Iterations(200);

}  // namespace
}  // namespace lockstep

#endif

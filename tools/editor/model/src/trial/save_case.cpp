#include <lockstep/editor/trial.hpp>
#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/cases/from_replay.hpp>
#include <lockstep/replay/regression/update.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::editor {

std::filesystem::path save_as_case(const Game& game, const std::filesystem::path& recording,
                                   const ContentFiles& content, const std::filesystem::path& content_folder,
                                   const std::filesystem::path& folder, const std::string& name) {
    namespace fs = std::filesystem;
    if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)
        throw Error("a case needs a name with no slash, and no dot at its start");
    fs::path path = folder / (name + ".case.toml");
    const fs::path replay = folder / (name + ".replay");
    try {
        const fs::path way_in = fs::weakly_canonical(absolute(folder))
                                    .lexically_relative(fs::weakly_canonical(absolute(content_folder)));
        if (!way_in.empty() && *way_in.begin() != "..")
            throw Error("a case inside " + content_folder.string() +
                        " would be taken for content; choose another folder");
        for (const fs::path& file : {path, replay}) {
            if (exists(file)) throw Error(file.string() + " exists; choose another name");
        }
        if (!folder.empty()) create_directories(folder);
        AtomicFile out(path);
        rerecord(Replay(recording), game, replay, {.content = content});
        Game edited = game;
        edited.info.content = content;
        Case test = case_from_replay(replay, edited, path);
        test.content_folder = fs::proximate(content_folder, absolute(path).parent_path());
        out.write(case_text(test));
        out.commit();
    } catch (const fs::filesystem_error& error) {
        throw Error("cannot write " + path.string() + ": " + error.code().message());
    }
    return path;
}

}  // namespace lockstep::editor

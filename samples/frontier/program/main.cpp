// How to ship a game: with no arguments a menu, and with any the whole tool, for this game alone.

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <random>
#include <sstream>

#include <frontier/game.hpp>

#include <lockstep/cli/run.hpp>
#include <lockstep/play/menu.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/bots.hpp>

namespace {

using namespace lockstep;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// A match between bots, to play behind the menu.
class Backdrop {
public:
    explicit Backdrop(const Game& game) : match_(game.start({.seed = 1, .players = 2})), bots_(1, 2, {}) {
        constexpr Tick head_start = 1200;
        while (match_->tick() < head_start) match_->step(bots_.next(*match_));
    }

    const Scene& next() {
        match_->step(bots_.next(*match_));
        match_->scene(scene_);
        return scene_;
    }

private:
    std::unique_ptr<Simulation> match_;
    Bots bots_;
    Scene scene_;
};

/// Those of this folder, the newest first.
Words replays() {
    std::vector<std::filesystem::directory_entry> files;
    for (const auto& entry : std::filesystem::directory_iterator(".")) {
        if (entry.path().extension() == ".replay" && entry.is_regular_file()) files.push_back(entry);
    }
    std::ranges::sort(files, std::greater(), [](const auto& file) { return file.last_write_time(); });
    Words names;
    for (const auto& file : files) names.push_back(file.path().filename().string());
    return names;
}

class Front {
public:
    /// Each match is a command of the tool, whose last words the menu then shows.
    void run() {
        while (const std::optional<Words> words = choose()) {
            std::ostringstream said;
            const int status = cli::run(*words, {game_}, {.out = said, .err = said, .program = "frontier"});
            std::cout << said.str() << std::flush;
            std::istringstream lines(said.str());
            screen_.message.clear();
            for (std::string line; std::getline(lines, line);) {
                if (status != 0 || line.find(": recorded") != std::string::npos) screen_.message = line;
            }
        }
    }

private:
    /// Nothing to quit.
    std::optional<Words> choose() {
        play::Menu menu(screen_);
        const std::string output = vacant_path("frontier", ".replay").string();
        const std::string seed = std::to_string(std::random_device()());
        std::vector<play::MenuItem> first{{"Play"}, {"Host"}, {"Join"}, {"Watch"}, {"Quit"}};
        for (;;) {
            const std::size_t chosen = menu.choose(first).value_or(4);
            if (chosen == 4) return std::nullopt;
            if (chosen == 0 && menu.choose(play_) == 0)
                return Words{"play", "frontier", "--bots", play_[1].value(), "--seed", seed, "-o", output};
            if (chosen == 1 && menu.choose(host_) == 0) {
                return Words{"host",
                             "frontier",
                             "--players=" + host_[1].value(),
                             "--port=" + host_[2].value(),
                             "--bind",
                             host_[3].choice == 0 ? "127.0.0.1" : "0.0.0.0",
                             "--seed",
                             seed,
                             "-o",
                             output} +
                       password(host_[4]);
            }
            if (chosen == 2 && menu.choose(join_) == 0)
                return Words{"join", "-o", output} + password(join_[2]) + Words{"--", join_[1].value()};
            std::vector<play::MenuItem> watch{{"Watch"}, {"Replay", replays()}, {"Back"}};
            if (watch[1].choices.empty()) watch = {{"No replay here yet"}};
            if (chosen == 3 && menu.choose(watch) == 0 && watch.size() > 1)
                return Words{"view", "./" + watch[1].value()};
        }
    }

    static Words password(const play::MenuItem& item) {
        return item.value().empty() ? Words() : Words{"--password=" + item.value()};
    }

    Game game_ = frontier::game();
    Backdrop backdrop_{game_};
    play::MenuScreen screen_{.title = "FRONTIER",
                             .looks = std::make_shared<present::Looks>(present::read_looks(game_.info.looks)),
                             .backdrop = [this]() -> const Scene& { return backdrop_.next(); },
                             .camera = {.target = {-36, -31, 0}, .span = 26, .tilt_degrees = 42}};
    std::vector<play::MenuItem> play_{{"Start"}, {"Bots", {"1", "2", "3"}}, {"Back"}};
    std::vector<play::MenuItem> host_{{"Open the match"},
                                      {"Players", {"2", "3", "4"}},
                                      {.label = "Port", .text = "7777"},
                                      {"Open to", {"this machine", "the network"}},
                                      {.label = "Password", .text = "", .secret = true},
                                      {"Back"}};
    std::vector<play::MenuItem> join_{{"Join"},
                                      {.label = "Address", .text = "127.0.0.1:7777"},
                                      {.label = "Password", .text = "", .secret = true},
                                      {"Back"}};
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc > 1) return cli::run(argc, argv, {frontier::game()});
    Front().run();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "frontier: " << error.what()
              << "; 'frontier --help' lists what it can do without a window\n";
    return 2;
}

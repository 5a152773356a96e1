#include "render/ffmpeg.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <lockstep/sim/base/error.hpp>

#include "frame/wait.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> ffmpeg_words(const std::filesystem::path& file, const VideoFormat& format) {
    // Most players need 4:2:0 colour, which needs an even size.
    const std::string filter = file.extension() == ".gif"
                                   ? "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer"
                                   : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    const std::string size = std::to_string(format.width) + 'x' + std::to_string(format.height);
    const std::string rate = std::to_string(format.frames_per_second);
    return {"ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s",
            size,     "-r", rate,    "-i", "pipe:0",   "-vf",      filter, "file:" + file.string()};
}

}  // namespace

Ffmpeg::Ffmpeg(const Console& console, const std::filesystem::path& file, const VideoFormat& format)
    : console_(console), log_(file.string() + ".log") {
    std::vector<std::string> words = ffmpeg_words(file, format);
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

    // Unlike a pipe, a socket can be written with no SIGPIPE when the reader has died.
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(std::string("cannot connect to ffmpeg: ") + std::strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log_.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int failure = ::posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    ::close(ends[0]);
    if (failure != 0) {
        ::close(ends[1]);
        throw Error(std::string("a video needs ffmpeg, which cannot be started: ") + std::strerror(failure) +
                    "; install it, or write one tick to a .png file");
    }
    input_ = ends[1];
}

Ffmpeg::~Ffmpeg() {
    if (input_ < 0) return;
    ::kill(process_, SIGKILL);
    ::close(input_);
    while (::waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Ffmpeg::add_frame(std::span<const std::uint8_t> pixels) {
    while (!pixels.empty()) {
        const ssize_t sent = ::send(input_, pixels.data(), pixels.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            pixels = pixels.subspan(static_cast<std::size_t>(sent));
        } else if (errno != EINTR) {
            close_and_wait();
            fail();
        }
    }
}

void Ffmpeg::finish() {
    if (!close_and_wait()) fail();
}

bool Ffmpeg::close_and_wait() {
    ::close(std::exchange(input_, -1));
    return wait_for_success(console_, process_, SIGKILL);
}

void Ffmpeg::fail() const {
    std::ifstream log(log_);
    std::string cause;
    std::getline(log, cause);
    throw Error("ffmpeg failed, so nothing was written: " + (cause.empty() ? "it gave no reason" : cause));
}

}  // namespace lockstep::cli

#include <cerrno>
#include <fstream>

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/cases/case.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content/toml.hpp>

#include "cases/read_expectation.hpp"
#include "cases/toml_values.hpp"

namespace lockstep {
namespace cases {
namespace {

std::filesystem::path read_path(const Node& node) {
    const std::string& text = read_word(node);
    if (text.find('\0') != std::string::npos) node.refuse(node.key, "a path");
    return std::u8string(text.begin(), text.end());
}

/// TOML reads a dotted key that is not in quotes as nested tables.
template <class Read>
void read_by_dotted_key(const Node& table, const std::string& prefix, std::map<std::string, std::string>& out,
                        Read read) {
    for (const Node& item : table.items) {
        if (item.key == "expect" && prefix.empty())
            item.key_place.fail("expect = [...] must come before the first [table]");
        if (item.is(Node::Form::table) && !item.items.empty()) {
            read_by_dotted_key(item, prefix + item.key + '.', out, read);
        } else if (!out.emplace(prefix + item.key, read(item)).second) {
            item.key_place.fail(quote(prefix + item.key) + " is given twice");
        }
    }
}

/// TOML drops a line end that follows the opening quotes.
std::uint32_t first_line_of(const Node& string, std::string_view text) {
    for (std::uint32_t line = 1; line < string.place.line; ++line) text.remove_prefix(text.find('\n') + 1);
    text = text.substr(0, text.find_first_of("\r\n"));
    return string.place.line + (text.ends_with("'''") || text.ends_with(R"(""")") ? 1 : 0);
}

void read_start(const Node& root, Case& test) {
    if (const Node* node = root.find("level")) test.level = read_word(*node);
    if (const Node* node = root.find("seed")) test.seed = read_whole<std::uint64_t>(*node);
    if (const Node* node = root.find("players")) test.players = read_whole<std::uint32_t>(*node);
    if (const Node* node = root.find("content_folder")) test.content_folder = read_path(*node);
    if (const Node* node = root.find("set")) {
        read_by_dotted_key(node->expect(Node::Form::table, "set"), "", test.overrides, [](const Node& item) {
            return item.is(Node::Form::string) ? item.text : toml_value(item);
        });
    }
    if (const Node* node = root.find("content")) {
        read_by_dotted_key(
            node->expect(Node::Form::table, "content"), "", test.content,
            [](const Node& item) { return item.expect(Node::Form::string, "a content file").text; });
    }
}

void read_input_source(const Node& root, std::string_view text, Case& test) {
    const Node* source = nullptr;
    for (const char* key : {"inputs", "csv", "bots", "replay"}) {
        const Node* node = root.find(key);
        if (node == nullptr) continue;
        if (source != nullptr)
            node->key_place.fail("a case has one source of input, and this has both " + source->key +
                                 " and " + key);
        source = node;
    }
    if (const Node* node = root.find("inputs")) test.inputs = read_path(*node);
    if (const Node* node = root.find("replay")) test.replay = read_path(*node);
    if (const Node* node = root.find("csv")) {
        test.csv = read_word(*node);
        test.csv_line = first_line_of(*node, detail::to_utf8(text, root.place.source));
    }
    if (const Node* node = root.find("bots")) {
        if (!node->is(Node::Form::boolean)) {
            test.bots = read_whole<std::uint64_t>(*node);
        } else if (read_flag(*node)) {
            test.bots = test.seed;
        }
    }
    if (const Node* node = root.find("ticks")) test.ticks = read_whole<Tick>(*node, 1);
}

void read_replay_keys(const Node& root, Case& test) {
    for (const char* key : {"level", "seed", "players"}) {
        const Node* node = root.find(key);
        if (node != nullptr && !test.replay.empty())
            node->key_place.fail(node->key + " comes from the replay; leave it out");
    }
    for (const auto& [key, flag] :
         {std::pair("hashes", &test.hashes), std::pair("allow_unfinished", &test.allow_unfinished)}) {
        const Node* node = root.find(key);
        if (node == nullptr) continue;
        if (test.replay.empty()) node->key_place.fail(node->key + " goes only with replay");
        *flag = read_flag(*node);
    }
}

void read_case_table(const Node& root, std::string_view text, Case& test) {
    const Node* format = root.find("format");
    if (format != nullptr && read_whole<std::uint32_t>(*format, 1) > case_format_version) {
        format->place.fail("this case has format " + format->text + ", and this build reads up to " +
                           std::to_string(case_format_version) + "; use a newer one");
    }
    expect_keys(
        root, "a case",
        {"game", "description", "level", "seed", "players", "inputs", "csv", "bots", "replay", "ticks",
         "hashes", "allow_unfinished", "set", "content_folder", "content", "expect", "format"});
    const Node* game = root.find("game");
    if (game == nullptr) root.place.fail("a case needs game = \"NAME\", before the first [table]");
    test.game = read_word(*game);
    if (const Node* node = root.find("description")) test.description = read_text(*node);
    read_start(root, test);
    read_input_source(root, text, test);
    read_replay_keys(root, test);
    if (const Node* list = root.find("expect")) {
        if (!list->is(Node::Form::array)) list->refuse("expect", "[[expect]], with two brackets");
        test.expectations.reserve(list->items.size());
        for (const Node& item : list->items) test.expectations.push_back(read_expectation(item));
    }
}

void check_case_size(const std::filesystem::path& path, std::uintmax_t bytes) {
    if (bytes <= limits::case_bytes) return;
    throw Error({platform::path_text(path)}, "a case has at most " +
                                                 std::to_string(limits::case_bytes >> 20) +
                                                 " MiB; keep its input in a CSV file or a replay");
}

}  // namespace
}  // namespace cases

Case parse_case(std::string_view text, const std::filesystem::path& path) {
    cases::check_case_size(path, text.size());
    const std::string name = platform::path_text(path);
    Case test{.path = path};
    cases::read_case_table(loading::read_toml({name, 1, 1}, text), text, test);
    return test;
}

Case read_case(const std::filesystem::path& path) {
    // A pipe has no size, and is read only as far as the limit.
    std::error_code no_size;
    if (const std::uintmax_t bytes = std::filesystem::file_size(path, no_size); !no_size)
        cases::check_case_size(path, bytes);
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::string block(std::size_t{1} << 16, '\0');
    while (file && text.size() <= limits::case_bytes) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        text.append(block, 0, static_cast<std::size_t>(file.gcount()));
    }
    if (!file && !file.eof()) platform::fail_on_file("read", path, {errno, std::generic_category()});
    return parse_case(text, path);
}

bool looks_like_case(const std::filesystem::path& path) { return has_suffix(path, ".case.toml"); }

}  // namespace lockstep

#include "document/patch.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::editor {
namespace {

std::string spliced(std::string_view text, Splices splices) {
    const std::size_t first_break = text.find('\n');
    const bool crlf = first_break != nowhere && first_break > 0 && text[first_break - 1] == '\r';
    std::ranges::stable_sort(splices, {},
                             [](const Splice& splice) { return std::pair(splice.begin, splice.section); });
    std::string result;
    std::size_t at = 0;
    for (const Splice& splice : splices) {
        if (splice.begin > at) result += text.substr(at, splice.begin - at);
        for (const char letter : splice.text) {
            if (letter == '\n' && crlf) result += '\r';
            result += letter;
        }
        at = std::max(at, splice.end);
    }
    return result.append(text.substr(at));
}

[[noreturn]] void refuse_to_write(const std::string& cause) {
    throw Error("the content cannot be written as it stands (" + cause + "); undo the last change");
}

/// Applies the splices, and scans what they changed. The file becomes UTF-8, and keeps a mark if it had one.
void splice_file(Sources& sources, const std::string& file, Splices splices) {
    if (splices.empty()) return;
    std::string& text = sources.texts.at(file);
    text = spliced(text, std::move(splices));
    std::string& bytes = sources.files.at(file);
    bytes = detail::byte_order_mark(bytes).empty() ? text : std::string(detail::utf8_mark) + text;
    try {
        sources.layouts.at(file) = scan_toml(file, bytes);
    } catch (const Error& error) {
        refuse_to_write(error.what());
    }
}

}  // namespace

ContentFiles patched_files(const Sources& opened, const Datum& tree) {
    Sources sources = opened;
    for (const auto& [file, layout] : opened.layouts)
        splice_file(sources, file, pruning_splices(opened.texts.at(file), layout, tree));
    if (sources.layouts.empty()) {
        if (tree.items.empty()) return std::move(sources.files);
        std::string file = "content.toml";
        for (int number = 2; sources.files.contains(file); ++number)
            file = "content" + std::to_string(number) + ".toml";
        sources.files[file] = "";
        sources.texts[file] = "";
        sources.layouts[file] = {};
    }
    for (auto& [file, splices] : growing_splices(sources, tree))
        splice_file(sources, file, std::move(splices));
    if (!same_meaning(tree, merged_tree(sources))) refuse_to_write("it would read back differently");
    return std::move(sources.files);
}

}  // namespace lockstep::editor

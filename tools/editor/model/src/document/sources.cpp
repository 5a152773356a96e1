#include "document/sources.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content/toml.hpp>

namespace lockstep::editor {
namespace {

/// What `later` gives that `earlier` has given, or null. Tables join.
const Written* given_twice(const Written& earlier, const Written& later) {
    if (earlier.form != Datum::Form::table || later.form != Datum::Form::table) return &later;
    for (const Written& item : later.items) {
        const Written* same = earlier.find(item.key);
        if (const Written* twice = same != nullptr ? given_twice(*same, item) : nullptr) return twice;
    }
    return nullptr;
}

void merge_written(const Written& written, Datum& into) {
    into.form = written.form;
    into.key = written.key;
    into.text = written.text;
    for (const Written& item : written.items) {
        const auto found = written.form == Datum::Form::table
                               ? std::ranges::find(into.items, item.key, &Datum::key)
                               : into.items.end();
        merge_written(item, found != into.items.end() ? *found : into.items.emplace_back());
    }
}

/// Looks for the narrowest thing that holds an offset.
struct OffsetSearch {
    std::size_t offset = 0;
    Path best;
    std::size_t best_width = nowhere;

    void visit(const Written& written, const Datum& datum, const Path& path) {
        const bool section = written.style == Written::Style::section;
        const std::size_t end = section ? written.body_end : written.end;
        if ((section || written.style == Written::Style::value) && !path.empty() && written.entry <= offset &&
            offset < end && end - written.entry <= best_width) {
            best = path;
            best_width = end - written.entry;
        }
        std::size_t index = 0;
        for (const Written& item : written.items) {
            if (datum.form == Datum::Form::array) {
                while (datum.items.at(index).erased) ++index;
                visit(item, datum.items[index], path / index);
                ++index;
            } else if (const Datum* inner = datum.find(item.key)) {
                visit(item, *inner, path / item.key);
            }
        }
    }
};

}  // namespace

Sources read_sources(ContentFiles files) {
    Sources sources{.files = std::move(files)};
    for (const auto& [file, bytes] : sources.files) {
        if (!loading::is_toml(file)) continue;
        try {
            Written layout = scan_toml(file, bytes);
            std::string text = detail::to_utf8(bytes, file);
            for (const auto& [other, earlier] : sources.layouts) {
                if (const Written* twice = given_twice(earlier, layout))
                    loading::place_in({file, 1, 1}, text, twice->entry)
                        .fail(loading::quote(twice->key) + " is already given in " + other);
            }
            sources.texts.emplace(file, std::move(text));
            sources.layouts.emplace(file, std::move(layout));
        } catch (const Error& error) {
            sources.unreadable.push_back({error.cause(), file, error.place().line, error.place().column});
        }
    }
    return sources;
}

Datum merged_tree(const Sources& sources) {
    Datum tree;
    for (const auto& [file, layout] : sources.layouts) merge_written(layout, tree);
    return tree;
}

bool same_scalar(Datum::Form form, const std::string& one, const std::string& other) {
    return one == other || (form == Datum::Form::number && !one.empty() && !other.empty() &&
                            loading::shortest_decimal(one) == loading::shortest_decimal(other));
}

std::vector<const Datum*> live_items(const Datum& container) {
    std::vector<const Datum*> items;
    for (const Datum& item : container.items) {
        if (!item.erased) items.push_back(&item);
    }
    return items;
}

bool same_meaning(const Datum& one, const Datum& other) {
    if (one.form != other.form || !same_scalar(one.form, one.text, other.text)) return false;
    if (one.form == Datum::Form::table) {
        return one.items.size() == other.items.size() &&
               std::ranges::all_of(one.items, [&](const Datum& item) {
                   const Datum* match = other.find(item.key);
                   return match != nullptr && same_meaning(item, *match);
               });
    }
    return std::ranges::equal(live_items(one), live_items(other), [](const Datum* left, const Datum* right) {
        return same_meaning(*left, *right);
    });
}

Path locate_in_text(const Datum& tree, const std::string& bytes, std::uint32_t line, std::uint32_t column) {
    if (line == 0) return {};
    const std::string text = detail::to_utf8(bytes, "");
    std::size_t at = 0;
    for (; line > 1; --line) {
        at = text.find('\n', at);
        if (at++ == nowhere) return {};
    }
    for (const std::size_t end = line_end(text, at); column > 1 && at < end; --column) {
        ++at;
        while (at < end && detail::continues_character(text[at])) ++at;
    }
    OffsetSearch search{after_blanks(text, at)};
    search.visit(scan_toml("", bytes), tree, {});
    return search.best;
}

}  // namespace lockstep::editor

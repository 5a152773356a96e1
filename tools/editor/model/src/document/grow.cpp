#include <algorithm>
#include <utility>

#include "document/patch.hpp"
#include "document/spelling.hpp"

namespace lockstep::editor {
namespace {

/// A table or an array as one file has it.
struct GrowthSite {
    const std::string* file = nullptr;
    std::string_view text;
    const Written* written = nullptr;
    /// The section or the braces that hold its keys, and the dotted keys from there to it.
    const Written* host = nullptr;
    std::string prefix;
    /// Whether it lies within brackets or braces.
    bool enclosed = false;

    GrowthSite enter(const Written& item) const {
        const bool dotted = item.style == Written::Style::dotted;
        return {file,
                text,
                &item,
                dotted ? host : &item,
                dotted ? prefix + spell_keys({item.key}) + '.' : "",
                enclosed || written->style == Written::Style::value};
    }

    std::string indent_at(std::size_t at) const {
        const std::size_t start = line_start(text, at);
        return std::string(text.substr(start, after_blanks(text, start) - start));
    }
};

/// Where the last section in it ends; 0 if it has none.
std::size_t end_of_sections(const Written& written) {
    if (written.style == Written::Style::value) return 0;
    std::size_t end = written.body_end == nowhere ? 0 : written.body_end;
    for (const Written& item : written.items) end = std::max(end, end_of_sections(item));
    return end;
}

/// Each line of `text` after a line break and `indent`.
std::string on_new_lines(const std::string& text, const std::string& indent) {
    std::string lines = '\n' + indent;
    for (const char letter : text) {
        lines += letter;
        if (letter == '\n') lines += indent;
    }
    return lines;
}

class Grower {
public:
    std::map<std::string, Splices> run(const Sources& sources, const Datum& tree) {
        Sites sites;
        sites.reserve(sources.layouts.size());
        for (const auto& [file, layout] : sources.layouts)
            sites.push_back({&file, sources.texts.at(file), &layout, &layout});
        grow(sites, tree, {});
        return std::move(splices_);
    }

private:
    using Style = Written::Style;
    using Sites = std::vector<GrowthSite>;

    void insert(const GrowthSite& site, std::size_t at, std::string text, bool section = false) {
        splices_[*site.file].push_back({at, at, std::move(text), section});
    }

    /// What is deeper comes first, since at one offset it must be written first.
    void grow(const Sites& sites, const Datum& wanted, const Keys& keys) {
        if (wanted.form == Datum::Form::array) return grow_array(sites.front(), wanted, keys);
        std::map<const GrowthSite*, Datum> missing;
        for (const Datum& item : wanted.items) {
            Sites inner;
            for (const GrowthSite& site : sites) {
                if (const Written* written = site.written->find(item.key))
                    inner.push_back(site.enter(*written));
            }
            if (inner.empty()) {
                missing[&home_of(item, wanted, sites)].items.push_back(item);
            } else if (!item.items.empty()) {
                grow(inner, item, longer(keys, item.key));
            }
        }
        for (const auto& [site, table] : missing) add_keys(*site, table, keys);
    }

    static Keys longer(Keys keys, const std::string& key) {
        keys.push_back(key);
        return keys;
    }

    /// The file of its nearest written base, or else the last that has `table`, best under its own name.
    static const GrowthSite& home_of(const Datum& item, const Datum& table, const Sites& sites) {
        const Datum* derived = &item;
        for (std::size_t step = 0; derived != nullptr && step < table.items.size(); ++step) {
            const Datum* base = derived->find("base");
            if (base == nullptr) break;
            for (const GrowthSite& site : sites) {
                if (site.written->find(base->text) != nullptr) return site;
            }
            derived = table.find(base->text);
        }
        const auto named = std::find_if(sites.rbegin(), sites.rend(), [](const GrowthSite& site) {
            return site.written->style != Style::implied;
        });
        return named != sites.rend() ? *named : sites.back();
    }

    static bool prefers_sections(const Written& table, const Keys& keys) {
        if (table.style == Style::dotted) return false;
        const auto last = std::find_if(table.items.rbegin(), table.items.rend(),
                                       [](const Written& item) { return item.form == Datum::Form::table; });
        if (keys.empty() || table.style == Style::implied) return true;
        if (last == table.items.rend()) return holds_definitions(keys);
        return last->style == Style::section || last->style == Style::implied;
    }

    void add_keys(const GrowthSite& site, const Datum& added, const Keys& keys) {
        if (site.host->style == Style::value) return add_in_braces(site, added);
        const bool sections = prefers_sections(*site.written, keys);
        Datum lines;
        for (const Datum& item : added.items) {
            if (sections && item.form == Datum::Form::table) {
                add_section(site, spell_section(longer(keys, item.key), item), keys.empty());
            } else {
                lines.items.push_back(item);
            }
        }
        if (site.written->style != Style::implied) {
            for (const Datum& item : lines.items) add_line(site, site.prefix + spell_line(item));
        } else if (!lines.items.empty()) {
            add_section(site, spell_section(keys, lines), false);
        }
    }

    void add_line(const GrowthSite& site, const std::string& line) {
        const Written& table = *site.written;
        if (table.style == Style::dotted) {
            insert(site, line_end(site.text, table.end), on_new_lines(line, site.indent_at(table.entry)));
        } else if (table.body_end == nowhere) {
            insert(site, 0, line + '\n');
        } else {
            const std::size_t neighbour = table.last_entry == nowhere ? table.begin : table.last_entry;
            insert(site, table.body_end, on_new_lines(line, site.indent_at(neighbour)));
        }
    }

    void add_section(const GrowthSite& site, const std::string& section, bool at_end_of_file) {
        if (!at_end_of_file) return insert(site, end_of_sections(*site.written), "\n\n" + section, true);
        const bool first = site.text.empty() && splices_[*site.file].empty();
        const bool open_line = !site.text.empty() && !site.text.ends_with('\n');
        insert(site, site.text.size(), open_line ? "\n\n" + section : (first ? "" : "\n") + section + '\n',
               true);
    }

    void add_in_braces(const GrowthSite& site, const Datum& added) {
        const Written& table = *site.written;
        if (table.items.empty())
            return splices_[*site.file].push_back({table.begin, table.end, to_text(added)});
        const std::size_t at = table.style == Style::dotted ? table.end : entries_of(table).back()->end;
        for (const Datum& item : added.items) insert(site, at, ", " + site.prefix + spell_entry(item));
    }

    void grow_array(const GrowthSite& site, const Datum& wanted, const Keys& keys) {
        const Written& array = *site.written;
        const std::vector<const Datum*> items = live_items(wanted);
        Datum added = Datum::array();
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (index < array.items.size()) {
                grow({site.enter(array.items[index])}, *items[index], keys);
            } else {
                added.items.push_back(*items[index]);
            }
        }
        if (added.items.empty()) return;
        if (array.style == Style::sections) {
            for (const Datum& item : added.items) add_section(site, spell_section(keys, item, true), false);
        } else if (array.items.empty()) {
            fill_brackets(site, added);
        } else {
            add_in_brackets(site, added);
        }
    }

    void fill_brackets(const GrowthSite& site, const Datum& added) {
        const Written& array = *site.written;
        if (line_end(site.text, array.begin) >= array.end)
            return splices_[*site.file].push_back(
                {array.begin, array.end, site.enclosed ? to_text(added) : spell_rows(added)});
        const std::string indent = site.indent_at(array.begin) + "    ";
        for (const Datum& item : added.items)
            insert(site, line_start(site.text, array.end - 1), indent + to_text(item) + ",\n");
    }

    void add_in_brackets(const GrowthSite& site, const Datum& added) {
        const Written& last = site.written->items.back();
        const bool trailing_comma = last.comma != nowhere;
        const std::size_t end = trailing_comma ? last.comma + 1 : last.end;
        if (!starts_line(site.text, last.begin) || !ends_line(site.text, end)) {
            for (const Datum& item : added.items) insert(site, last.end, ", " + to_text(item));
            return;
        }
        if (!trailing_comma) insert(site, last.end, ",");
        for (const Datum& item : added.items) {
            const bool comma = trailing_comma || &item != &added.items.back();
            insert(site, line_end(site.text, end),
                   on_new_lines(to_text(item) + (comma ? "," : ""), site.indent_at(last.begin)));
        }
    }

    std::map<std::string, Splices> splices_;
};

}  // namespace

std::map<std::string, Splices> growing_splices(const Sources& pruned, const Datum& tree) {
    return Grower().run(pruned, tree);
}

}  // namespace lockstep::editor

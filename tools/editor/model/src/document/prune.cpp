#include <algorithm>
#include <set>
#include <utility>

#include "document/patch.hpp"
#include "document/spelling.hpp"

namespace lockstep::editor {
namespace {

/// A comment goes only with the line that it ends, or with the value that it lies in.
class Pruner {
public:
    explicit Pruner(std::string_view text) : text_(text) {}

    Splices run(const Written& layout, const Datum& tree) {
        Gone gone;
        prune_items(layout, tree, gone);
        for (const Written* line : gone) cut_lines(line->entry, line->end);
        return std::move(splices_);
    }

private:
    using Style = Written::Style;
    /// The entries to remove from the nearest brackets or braces, or else from their lines.
    using Gone = std::set<const Written*>;

    void cut(std::size_t begin, std::size_t end) { splices_.push_back({begin, end}); }

    void cut_lines(std::size_t begin, std::size_t end) {
        const std::size_t line_break = text_.find('\n', end);
        cut(line_start(text_, begin), line_break == nowhere ? text_.size() : line_break + 1);
    }

    void drop(const Written& written, Gone& gone) {
        if (written.style == Style::value) {
            gone.insert(&written);
            return;
        }
        if (written.style == Style::section) {
            cut_lines(written.begin, written.end);
            const std::size_t start = line_start(text_, written.begin);
            const std::size_t above = start > 0 ? line_start(text_, start - 1) : start;
            if (after_blanks(text_, above) == line_end(text_, above)) cut(above, start);
        }
        for (const Written& item : written.items) drop(item, gone);
    }

    void prune_items(const Written& written, const Datum& wanted, Gone& gone) {
        for (std::size_t index = 0; index < written.items.size(); ++index) {
            const Written& item = written.items[index];
            const Datum* match = wanted.find(item.key);
            if (wanted.form == Datum::Form::array && index < wanted.items.size())
                match = &wanted.items[index];
            const bool stays = match != nullptr && !match->erased;
            if (stays && item.style == Style::value) {
                prune_value(item, *match);
            } else if (stays &&
                       (item.style == Style::sections ? holds_tables(*match) : match->form == item.form)) {
                prune_items(item, *match, gone);
            } else {
                drop(item, gone);
            }
        }
    }

    void prune_value(const Written& written, const Datum& wanted) {
        if (written.form != wanted.form || !same_scalar(wanted.form, written.text, wanted.text)) {
            splices_.push_back({written.begin, written.end, respelled(written, wanted)});
            return;
        }
        Gone gone;
        prune_items(written, wanted, gone);
        if (!gone.empty()) cut_entries(written, gone);
    }

    /// A string keeps its single quotes if it can.
    std::string respelled(const Written& written, const Datum& wanted) const {
        const std::string text = to_text(wanted);
        const bool literal = wanted.form == Datum::Form::string && text_[written.begin] == '\'';
        return literal && text.find_first_of("'\\") == nowhere ? '\'' + wanted.text + '\'' : text;
    }

    void cut_entries(const Written& container, const Gone& gone) {
        const std::vector<const Written*> entries = entries_of(container);
        std::size_t kept = entries.size();
        while (kept > 0 && gone.contains(entries[kept - 1])) --kept;
        if (kept == 0 && line_end(text_, container.begin) >= container.end)
            return cut(container.begin + 1, container.end - 1);
        if (kept > 0 && kept < entries.size() && entries.back()->comma == nowhere)
            cut(entries[kept - 1]->comma, entries[kept - 1]->comma + 1);
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (gone.contains(entries[index])) cut_entry(*entries[index], index >= kept);
        }
    }

    void cut_entry(const Written& item, bool among_last) {
        std::size_t end = item.end;
        if (item.comma == after_blanks(text_, end)) {
            end = item.comma + 1;
        } else if (item.comma != nowhere) {
            cut(item.comma, item.comma + 1);
        }
        if (starts_line(text_, item.entry) && ends_line(text_, end)) {
            cut_lines(item.entry, end);
        } else if (among_last || ends_line(text_, end)) {
            cut(before_blanks(text_, item.entry), end);
        } else {
            cut(item.entry, after_blanks(text_, end));
        }
    }

    std::string_view text_;
    Splices splices_;
};

}  // namespace

Splices pruning_splices(std::string_view text, const Written& layout, const Datum& tree) {
    return Pruner(text).run(layout, tree);
}

}  // namespace lockstep::editor

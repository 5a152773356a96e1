#include <algorithm>
#include <array>
#include <iostream>
#include <random>

#include <gtest/gtest.h>

#include <lockstep/editor/document.hpp>
#include <lockstep/replay/content_folder.hpp>

#include "support/property.hpp"

namespace lockstep::editor {
namespace {

ContentFiles awkward_toml() {
    return {{"a.toml", R"(# top
"a.b" . 'c' = 0x1F # beside
text = """
one "" \""" [x]""""
raw = '''it's'''
list = [ # opening
  1_0, 2.50, # two
  # between
  [ ], {},
  { x.y = 1, z = "é]", x.w = [1,2,] }
  , 1e30
]
hollow = [
  # nothing
]
[deep.er.est]
[[row]]
  n = +1
  # inside
  [row.sub]
  m.k = true
[resource.one]
p.q = 1
r = 2
p.s = 3
[resource.one.p.t]
[[row]]
[[row.cell]]
[[ row . cell ]] # beside
v = -0.0
# before
[deep]
last = 'x')"},
            {"b.toml",
             "\xEF\xBB\xBFresource.one.u = 1\r\n# windows\r\n[level]\r\nl = "
             "{a=[\r\n{b=1}\r\n]}\r\n[deep.er]\r\n"},
            {"c.toml", "# only a comment"}};
}

class RandomEditor {
public:
    explicit RandomEditor(std::uint64_t seed) : random_(seed) {}

    /// Unless it `may_remove`, it only adds things and replaces scalars.
    void change(Document& document, bool may_remove) {
        Path path;
        const Datum* at = document.find(path);
        while (!at->items.empty() && below(5) != 0) {
            const std::size_t index = below(at->items.size());
            if (at->items[index].erased) break;
            path.push_back(at->form == Datum::Form::array ? Step(index) : Step(at->items[index].key));
            at = &at->items[index];
        }
        if (may_remove && !path.empty() && below(2) == 0)
            return below(3) == 0 ? document.set(path, value(2)) : document.erase(path);
        if (at->form == Datum::Form::array) {
            // Anything but a table turns `[[rows]]` into an inline array, which removes their lines.
            const bool rows =
                !may_remove && !at->items.empty() && at->items.back().form == Datum::Form::table;
            document.append(path, rows ? Datum().set(word(), value(1)) : value(2));
        } else if (at->form != Datum::Form::table) {
            document.set(path, value(1));
        } else if (const std::string key = word(); at->find(key) == nullptr) {
            document.set(path / key, value(2));
        }
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    std::string word() {
        constexpr std::array words{"a", "base", "x", "one", "", "a.b", "it's", "\"\\", "é\r\n\x7F", "[=]"};
        return words.at(below(words.size()));
    }

    Datum value(int depth) {
        const std::size_t kind = below(depth > 0 ? 7 : 3);
        if (kind == 0) return Datum::string(word());
        if (kind == 1) return Datum::number(Fixed::from_raw(static_cast<std::int32_t>(random_())));
        if (kind == 2) return Datum::boolean(below(2) == 0);
        Datum container = kind == 3 ? Datum::array() : Datum();
        for (std::size_t count = below(3); count > 0; --count) {
            Datum item = value(depth - 1);
            if (kind == 3) {
                container.items.push_back(std::move(item));
            } else {
                container.set(word(), std::move(item));
            }
        }
        return container;
    }

    std::mt19937_64 random_;
};

Datum in_key_order(Datum datum) {
    std::erase_if(datum.items, [](const Datum& item) { return item.erased; });
    std::ranges::stable_sort(datum.items, {}, &Datum::key);
    for (Datum& item : datum.items) item = in_key_order(std::move(item));
    return datum;
}

void expect_comments_kept(const ContentFiles& before, const ContentFiles& after) {
    for (const auto& [file, text] : before) {
        std::size_t found = 0;
        for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at + 1)) {
            const std::string comment = text.substr(at, text.find_first_of("\r\n", at) - at);
            found = after.at(file).find(comment, found);
            ASSERT_NE(found++, std::string::npos) << comment << " is not in\n" << after.at(file);
        }
    }
}

void check_random_edits(const ContentFiles& opened, int rounds) {
    std::cout << "LOCKSTEP_TEST_SEED=" << test::property_seed() << '\n';
    RandomEditor editor(test::property_seed());
    Document document(opened);
    ASSERT_TRUE(document.unreadable().empty()) << document.unreadable().front().message;
    for (int round = 0; round < rounds; ++round) {
        const bool may_remove = round % 3 != 0;
        for (int step = 0; step <= round % 25; ++step)
            document.edit("Edit", [&] { editor.change(document, may_remove); });
        const ContentFiles saved = document.files();
        ASSERT_EQ(to_text(in_key_order(*Document(saved).find({}))),
                  to_text(in_key_order(*document.find({}))));
        if (!may_remove) expect_comments_kept(opened, saved);
        while (document.undo()) {
        }
        while (document.redo()) {
        }
        ASSERT_EQ(document.files(), saved);
        while (document.undo()) {
        }
        ASSERT_EQ(document.files(), opened);
        document = Document(opened);
    }
}

TEST(DocumentProperty, RandomEditsOfAwkwardTomlReadBackKeepCommentsAndUndo) {
    check_random_edits(awkward_toml(), 300);
}

TEST(DocumentProperty, RandomEditsOfOutpostReadBackKeepCommentsAndUndo) {
    check_random_edits(read_content(LOCKSTEP_SOURCE_DIR "/samples/outpost/content"), 25);
}

}  // namespace
}  // namespace lockstep::editor

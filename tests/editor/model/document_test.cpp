#include <gtest/gtest.h>

#include <lockstep/editor/document.hpp>

#include "support/errors.hpp"

namespace lockstep::editor {
namespace {

Path nth(const char* array, std::size_t index) { return Path{array} / index; }
Datum table_with(const char* key, std::int64_t value) { return Datum().set(key, Datum::integer(value)); }

std::string text_after_set(const std::string& text, const Path& path, const Datum& value) {
    Document document(ContentFiles{{"a.toml", text}});
    document.edit("Set", [&] { document.set(path, value); });
    return document.files().at("a.toml");
}

std::string text_after_erase(const std::string& text, const Path& path) {
    Document document(ContentFiles{{"a.toml", text}});
    document.edit("Erase", [&] { document.erase(path); });
    return document.files().at("a.toml");
}

TEST(Document, OnlyTheEditedValueChanges) {
    EXPECT_EQ(text_after_set("a  = 0x10 # hex\nb = [1_0, 2.50]\n", nth("b", 0), Datum::integer(3)),
              "a  = 0x10 # hex\nb = [3, 2.50]\n");
    EXPECT_EQ(text_after_set("a = 0x10\n", {"a"}, Datum::integer(16)), "a = 0x10\n");
    EXPECT_EQ(text_after_set("a = 'x'\n", {"a"}, Datum::string("y")), "a = 'y'\n");
}

TEST(Document, NewThingsLookLikeTheirNeighbours) {
    const Datum two = Datum::integer(2);
    EXPECT_EQ(text_after_set("\xEF\xBB\xBF[t]\r\n  a = 1 # one\r\n", {"t", "b"}, two),
              "\xEF\xBB\xBF[t]\r\n  a = 1 # one\r\n  b = 2\r\n");
    EXPECT_EQ(text_after_set("t.a = 1\nz = 0", {"t", "b"}, two), "t.a = 1\nt.b = 2\nz = 0");
    EXPECT_EQ(text_after_set("t = { a = 1 }", {"t", "b", "c"}, two), "t = { a = 1, b.c = 2 }");
    EXPECT_EQ(text_after_set("l = [\n\t1, # one\n]\n", nth("l", 1), two), "l = [\n\t1, # one\n\t2,\n]\n");
    EXPECT_EQ(text_after_set("l = [\n 1 # one\n]\n", nth("l", 1), two), "l = [\n 1, # one\n 2\n]\n");
    EXPECT_EQ(text_after_set("[[l]]\na = 1\n\n[z]\n", nth("l", 1), table_with("a", 2)),
              "[[l]]\na = 1\n\n[[l]]\na = 2\n\n[z]\n");
    EXPECT_EQ(text_after_set("", Path{"level", "one", "place"} / std::size_t{0}, table_with("a", 2)),
              "[level.one]\nplace = [\n    { a = 2 },\n]\n");
}

TEST(Document, ErasingTakesOnlyTheCommentOnItsOwnLine) {
    EXPECT_EQ(text_after_erase("l = [\n # all\n 1, # one\n 2,\n]\n", nth("l", 0)), "l = [\n # all\n 2,\n]\n");
    EXPECT_EQ(text_after_erase("t = { a = 1, b = 2 }", {"t", "b"}), "t = { a = 1 }");
    EXPECT_EQ(text_after_erase("t = { a = 1, b = 2 }", {"t", "a"}), "t = { b = 2 }");
    EXPECT_EQ(text_after_erase("[a]\n\n[b]\nx = 1\n\n# c\n[c]\n", {"b"}), "[a]\n\n# c\n[c]\n");
    EXPECT_EQ(text_after_erase("[t]\nBody.mass = 1\n", {"t", "Body", "mass"}), "[t]\nBody = {}\n");
}

TEST(Document, StringsAndKeysAreEscaped) {
    EXPECT_EQ(to_text(Datum().set("a.b", Datum::string("\"\\\n\x01é"))), R"({ "a.b" = "\"\\\n\u0001é" })");
}

TEST(Document, ANewResourceJoinsItsBaseOrElseTheLastOfItsKind) {
    Document document(
        {{"a.toml", "[resource.a]\n"}, {"b.toml", "[resource.b]\n"}, {"c.toml", "[level.c]\n"}});
    document.edit("Add", [&] {
        document.set({"resource", "child", "base"}, Datum::string("a"));
        document.set({"resource", "other"}, {});
    });
    EXPECT_EQ(document.files(), (ContentFiles{{"a.toml", "[resource.a]\n\n[resource.child]\nbase = \"a\"\n"},
                                              {"b.toml", "[resource.b]\n\n[resource.other]\n"},
                                              {"c.toml", "[level.c]\n"}}));
}

TEST(Document, AUtf16FileBecomesUtf8OnlyWhenItIsChanged) {
    const std::string wide("\xFE\xFF\0a\0=\0\x31\0#\0\xE9", 12);
    EXPECT_EQ(text_after_set(wide, {"a"}, Datum::integer(1)), wide);
    EXPECT_EQ(text_after_set(wide, {"a"}, Datum::integer(2)), "\uFEFFa=2#é");
}

TEST(Document, RefusesToWriteWhatWouldNotReadBack) {
    for (const Datum& bad : {Datum::string("\xFF"), Datum{Datum::Form::number, "1\nb = 2"}}) {
        const std::string error = test::error_of([&] { text_after_set("a = 0\n", {"a"}, bad); });
        EXPECT_TRUE(error.starts_with("the content cannot be written")) << error;
    }
}

TEST(Document, UnreadableFilesAreKeptAndPlaced) {
    const ContentFiles files{
        {"a.TOML", "x = 1\n"}, {"b.toml", "y = 1\nx = 2\n"}, {"c.toml", "\nz = \n"}, {"d.lua", "?"}};
    Document document(files);
    EXPECT_EQ(document.files(), files);
    EXPECT_EQ(document.find({"y"}), nullptr);
    ASSERT_EQ(document.unreadable().size(), 2U);
    EXPECT_EQ(document.unreadable()[0].message, "'x' is already given in a.TOML");
    EXPECT_EQ(document.unreadable()[1].line, 2U);

    const std::uint64_t before = document.revision();
    document.edit("Mend", [&] { document.set_text("c.toml", "z = 3\n"); });
    EXPECT_NE(document.find({"z"}), nullptr);
    EXPECT_FALSE(document.changes_since(before));
    document.undo();
    EXPECT_EQ(document.files(), files);
}

TEST(Document, IndicesOutlastErasing) {
    Document document(
        ContentFiles{{"a.toml", "l = [\n  { s = \"é\", a = 0 },\n  { s = \"é\", a = 1 },\n]\n"}});
    document.edit("Erase", [&] { document.erase(nth("l", 0)); });
    EXPECT_EQ(document.find(nth("l", 0)), nullptr);
    EXPECT_EQ(document.changes_since(0), std::vector<Path>{nth("l", 0)});
    EXPECT_EQ(document.path_at("a.toml", 2, 14), nth("l", 1) / "a");
    EXPECT_EQ(document.path_at("a.toml", 9, 1), Path{});
}

TEST(Document, AStepThatThrowsOrChangesNothingIsNotKept) {
    Document document(ContentFiles{{"a.toml", "a = 1\n"}});
    const auto set_within_number = [&] {
        document.set({"b"}, Datum::integer(2));
        document.set({"a", "c"}, {});
    };
    EXPECT_EQ(test::error_of([&] { document.edit("Set", set_within_number); }),
              "cannot set a.c: a is not a table");
    document.edit("Set", [&] { document.set({"a"}, Datum::integer(1)); });
    EXPECT_EQ(document.find({"b"}), nullptr);
    EXPECT_FALSE(document.undo());
}

TEST(Document, AGestureIsOneStepWithANewVersionForEachMove) {
    Document document(ContentFiles{{"a.toml", "a = 1\n"}});
    document.edit("Drag", [&] { document.set({"a"}, Datum::integer(2)); }, 7);
    const std::uint64_t midway = document.version();
    document.edit("Drag", [&] { document.set({"a"}, Datum::integer(3)); }, 7);
    const std::uint64_t last = document.version();
    EXPECT_NE(last, midway);
    document.undo();
    EXPECT_EQ(document.find({"a"})->text, "1");
    EXPECT_EQ(document.redo_label(), "Drag");
    document.redo();
    EXPECT_EQ(document.find({"a"})->text, "3");
    EXPECT_EQ(document.version(), last);
}

}  // namespace
}  // namespace lockstep::editor

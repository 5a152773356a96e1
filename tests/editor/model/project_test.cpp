#include <chrono>

#include <gtest/gtest.h>

#include <lockstep/editor/project.hpp>
#include <lockstep/replay/content_folder.hpp>

#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::editor {
namespace {

class ProjectFolder : public testing::Test {
public:
    ProjectFolder() {
        write("a.toml", "a = 1\n");
        write("b.toml", "b = 1\n");
    }

    Project open() const { return {folder.path(), {}}; }
    std::string read(const char* name) const { return test::read_file(folder / name); }
    void write(const char* name, std::string_view text) const { test::write_file(folder / name, text); }

    static void set(Project& project, const char* key, std::int64_t value) {
        project.document().edit("Set", [&] { project.document().set({key}, Datum::integer(value)); });
    }

    void crash_with(const char* key, std::int64_t value) const {
        Project project = open();
        set(project, key, value);
        project.keep_recovery();
    }

    using Names = std::vector<std::string>;
    test::TempDir folder;
};

TEST_F(ProjectFolder, AMissingOrEmptyFolderStartsFromTheBuiltInContent) {
    const ContentFiles built_in{{"levels/x.toml", "x = 1\n"}};
    std::filesystem::create_directory(folder / "empty");
    for (const char* name : {"missing", "empty"}) {
        Project project(folder / name, built_in);
        EXPECT_FALSE(project.unsaved());
        EXPECT_EQ(project.changed_on_disk(), Names{});
        project.save();
        EXPECT_EQ(read_content(folder / name), built_in);
    }
}

TEST_F(ProjectFolder, TakesNoStrayFileAndSavesOverNoReadOnlyOne) {
    write("deploy.env", "TOKEN=1\n");
    Project project = open();
    EXPECT_FALSE(project.document().files().contains("deploy.env"));
    set(project, "a", 2);
    std::filesystem::permissions(folder / "a.toml", std::filesystem::perms::owner_read);
    EXPECT_THROW(project.save(), Error);
    EXPECT_EQ(read("a.toml"), "a = 1\n");
    EXPECT_TRUE(project.unsaved());
}

TEST_F(ProjectFolder, SavesOnlyWhatDiffersAndUndoesAfterwards) {
    Project project = open();
    set(project, "a", 2);
    write("b.toml", "b = 9\n");
    project.save();
    EXPECT_FALSE(project.unsaved());
    EXPECT_EQ(read("a.toml") + read("b.toml"), "a = 2\nb = 9\n");
    project.document().undo();
    EXPECT_TRUE(project.unsaved());
    project.save();
    EXPECT_EQ(read("a.toml"), "a = 1\n");
}

TEST_F(ProjectFolder, AnotherProgramsChangeIsRefusedOrBackedUp) {
    Project project = open();
    set(project, "a", 2);
    set(project, "b", 2);
    write("b.toml", "b = 9\n");
    write("b.toml.bak", "older");
    EXPECT_NE(test::error_of([&] { project.save(); }).find("b.toml: another program"), std::string::npos);
    EXPECT_EQ(read("a.toml"), "a = 1\n");
    project.save(true);
    EXPECT_EQ(read_content(folder.path()), project.document().files());
    EXPECT_EQ(read("b.toml.bak") + read("b.toml-2.bak"), "olderb = 9\n");
}

TEST_F(ProjectFolder, ReloadsChangedAddedAndRemovedFilesAsOneStep) {
    for (const char* name : {"a.toml", "b.toml"})
        std::filesystem::last_write_time(
            folder / name, std::filesystem::last_write_time(folder / name) - std::chrono::hours(1));
    Project project = open();
    EXPECT_EQ(project.changed_on_disk(), Names{});
    std::filesystem::remove(folder / "b.toml");
    EXPECT_EQ(project.changed_on_disk(), Names{"b.toml"});
    write("a.toml", "a = 9\n");
    write("c.toml", "c = 9\n");
    EXPECT_EQ(project.changed_on_disk(), (Names{"a.toml", "b.toml", "c.toml"}));
    project.reload();
    EXPECT_EQ(project.document().files(), read_content(folder.path()));
    EXPECT_EQ(project.changed_on_disk(), Names{});
    EXPECT_FALSE(project.unsaved());

    project.document().undo();
    project.save();
    EXPECT_EQ(read_content(folder.path()), (ContentFiles{{"a.toml", "a = 1\n"}, {"b.toml", "b = 1\n"}}));
    EXPECT_EQ(read("c.toml.bak"), "c = 9\n");
}

TEST_F(ProjectFolder, RecoversEditsFromAFileThatIsNotContent) {
    const ContentFiles before = read_content(folder.path());
    crash_with("a", 2);
    EXPECT_EQ(read_content(folder.path()), before);
    Project project = open();
    ASSERT_TRUE(project.has_recovery());
    project.recover();
    EXPECT_FALSE(project.has_recovery());
    EXPECT_TRUE(open().has_recovery()) << "a second crash must not lose them";
    project.save();
    EXPECT_EQ(read("a.toml"), "a = 2\n");
    EXPECT_FALSE(open().has_recovery());
    project.document().undo();
    EXPECT_EQ(project.document().files(), before);
}

TEST_F(ProjectFolder, TextThatIsStillBeingTypedIsRecoveredUnlessItIsGivenUp) {
    Project project = open();
    EXPECT_FALSE(project.keep_recovery({{"a.toml", "a = 1\n"}}));
    EXPECT_TRUE(project.keep_recovery({{"a.toml", "a = 12"}}));
    EXPECT_FALSE(project.keep_recovery());
    EXPECT_FALSE(open().has_recovery());
    project.keep_recovery({{"a.toml", "a = 12"}});
    Project next = open();
    next.recover();
    EXPECT_EQ(next.document().files().at("a.toml"), "a = 12");
}

TEST_F(ProjectFolder, AnEarlierRecoveryOutlastsASaveUntilItIsDiscarded) {
    crash_with("a", 2);
    Project project = open();
    set(project, "b", 2);
    project.keep_recovery();
    project.save();
    EXPECT_TRUE(open().has_recovery());
    project.discard_recovery();
    EXPECT_FALSE(open().has_recovery());
}

TEST_F(ProjectFolder, GivingUpOwnEditsLeavesThoseThatWereNeverOffered) {
    crash_with("a", 2);
    crash_with("b", 2);
    Project project = open();
    project.recover();
    project.drop_kept_recovery();
    Project next = open();
    next.recover();
    EXPECT_EQ(next.document().files(), (ContentFiles{{"a.toml", "a = 2\n"}, {"b.toml", "b = 1\n"}}));
    EXPECT_FALSE(next.has_recovery());
}

TEST_F(ProjectFolder, ARecoveryThatASecondEditorDiscardsIsKeptAgain) {
    Project project = open();
    set(project, "a", 2);
    project.keep_recovery();
    open().discard_recovery();
    project.keep_recovery();
    EXPECT_TRUE(open().has_recovery());
}

TEST_F(ProjectFolder, RecoveredEditsDoNotReplaceANewerFileUnasked) {
    crash_with("a", 2);
    write("a.toml", "a = 9\n");
    Project project = open();
    project.recover();
    EXPECT_EQ(project.changed_on_disk(), Names{"a.toml"});
    EXPECT_THROW(project.save(), Error);
}

TEST_F(ProjectFolder, ASaveThatStopsBetweenFilesIsRecovered) {
    Project project = open();
    set(project, "a", 2);
    project.document().edit("Add", [&] { project.document().set_text("c.toml", "c = 2\n"); });
    std::filesystem::create_directory(folder / "c.toml");
    EXPECT_THROW(project.save(), Error);
    EXPECT_TRUE(project.unsaved());
    EXPECT_EQ(read("a.toml"), "a = 2\n");

    std::filesystem::remove(folder / "c.toml");
    Project next = open();
    next.recover();
    next.save();
    EXPECT_EQ(read_content(folder.path()), project.document().files());
}

TEST_F(ProjectFolder, AStrangersFileOfTheSameNameIsLeftAlone) {
    write(".lockstep-recovery", "notes");
    Project project = open();
    EXPECT_FALSE(project.has_recovery());
    set(project, "a", 2);
    project.keep_recovery();
    project.drop_kept_recovery();
    EXPECT_FALSE(open().has_recovery());
    EXPECT_EQ(read(".lockstep-recovery"), "notes");
}

TEST_F(ProjectFolder, ADamagedRecoveryIsRefusedAndKept) {
    crash_with("a", 2);
    write(".lockstep-recovery", read(".lockstep-recovery").substr(0, 40));
    Project project = open();
    EXPECT_NE(test::error_of([&] { project.recover(); }).find("damaged"), std::string::npos);
    EXPECT_TRUE(open().has_recovery());
    EXPECT_FALSE(project.unsaved());
}

}  // namespace
}  // namespace lockstep::editor

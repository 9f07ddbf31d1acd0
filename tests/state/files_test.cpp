#include <atomic>

#include "state/keeping.hpp"
#include "state/opening.hpp"
#include "state/recent_files.hpp"
#include "state/settings.hpp"
#include "state/watcher.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class OutsideChange : public testing::Test {
 protected:
  OutsideChange() { document.set_path(file); }
  void write_outside(std::string_view bytes) {
    folder.write("wave.cu", bytes);
    document.follow_file();
  }

  ScratchFolder folder;
  fs::path file = folder.write("wave.cu", "saved\n");
  Document document{"", "saved\n", editor::Language::cuda};
};

TEST_F(OutsideChange, ReloadsATextWithNoEdits) {
  write_outside("\xEF\xBB\xBFtheirs\r\n");
  EXPECT_EQ(document.editor.text(), "theirs\n");
  EXPECT_FALSE(document.is_modified());
}

TEST_F(OutsideChange, NeverOverwritesEitherText) {
  document.editor.replace_text("mine");
  folder.write("wave.cu", "other\n");
  EXPECT_THAT(error_from([&] { document.save_as(file); }), HasSubstr("Another program"));
  EXPECT_EQ(read_file(file), "other\n");
  EXPECT_EQ(document.editor.text(), "mine");

  document.keep_own_text();
  write_outside("again\n");
  EXPECT_TRUE(document.is_in_conflict());
  document.keep_own_text();
  document.save_as(file);
  EXPECT_EQ(read_file(file), "mine");
  EXPECT_FALSE(document.is_modified());
}

TEST_F(OutsideChange, AConflictEndsWithAReloadOrWhenTheFileGoesBack) {
  document.editor.replace_text("mine");
  write_outside("theirs");
  write_outside("saved\n");
  EXPECT_FALSE(document.is_in_conflict());
  EXPECT_EQ(document.editor.text(), "mine");
  write_outside("theirs");
  document.take_file_text();
  EXPECT_EQ(document.editor.text(), "theirs");
  EXPECT_FALSE(document.is_modified());
}

TEST_F(OutsideChange, AFileThatIsGoneOrNoLongerTextLeavesUnsavedText) {
  fs::remove(file);
  document.follow_file();
  EXPECT_EQ(document.file_state(), FileState::missing);
  EXPECT_TRUE(document.is_modified());
  write_outside(std::string_view("abc\0", 4));
  EXPECT_THAT(document.file_problem(), HasSubstr("not a text file"));
  EXPECT_THAT(error_from([&] { document.save_as(file); }), HasSubstr("Another program"));
  EXPECT_EQ(document.editor.text(), "saved\n");
  write_outside("mended");
  EXPECT_EQ(document.editor.text(), "mended");
}

TEST_F(OutsideChange, WakesTheWindowForAnOriginalBehindALink) {
  std::atomic<bool> is_woken = false;
  fs::create_directory(folder.path() / "far");
  const fs::path target = folder.write("far/wave.c", "// one");
  fs::create_symlink(target, folder.path() / "link.c");
  Workspace workspace({.backend = Backend::cpu}, [] {});
  workspace.tabs.add_new_sketch();
  open_file(workspace, folder.path() / "link.c");
  Watcher watcher(workspace, [&] { is_woken = true; });
  watcher.update();
  for (const char* text : {"// two", "// three"}) {
    write_file_atomically(target, text);
    ASSERT_TRUE(comes_true([&] { return is_woken.exchange(false); }));
    watcher.update();
    EXPECT_EQ((*workspace.originals.begin())->editor.text(), text);
  }
}

using Remembered = WithUserFolders;

TEST_F(Remembered, RecentFilesAreTheNewestThatExist) {
  const fs::path first = fs::canonical(folder.write("first.cu", ""));
  const fs::path latin = fs::canonical(folder.write("caf\xE9.cu", ""));
  {
    RecentFiles recent;
    for (int i = 0; i < 20; ++i) recent.add(folder.write(std::to_string(i), ""));
    EXPECT_EQ(recent.list().size(), RecentFiles::most);
    recent.clear();
    for (const fs::path& path : {first, latin, folder.write("gone.cu", ""), first})
      recent.add(path);
  }
  fs::remove(folder.path() / "gone.cu");
  EXPECT_THAT(RecentFiles().list(), ElementsAre(first, latin));
}

TEST_F(Remembered, TwoWindowsKeepEachOthersSettings) {
  Settings both{.theme = Settings::Theme::light,
                .text_scale = 1.1F,
                .window_size = {{1300, 800}},
                .colouring = "polar",
                .layout = {{"editor", 0.1 + 0.2}}};
  {
    SettingsFile one;
    SettingsFile other;
    one.values = both;
    one.update();
    other.values.is_maximised = both.is_maximised = true;
  }
  EXPECT_EQ(SettingsFile().values, both);
}

TEST_F(Remembered, ABadSettingIsNamedAndSparesTheRest) {
  fs::create_directory(folder.path() / "argand");
  folder.write("argand/settings.toml",
               "version = 1\r\ntheme = 'light'\r\ntext-scale = '90'\r\nlayout-a = 'nan'\r\n");
  SettingsFile file;
  EXPECT_EQ(file.values, Settings{.theme = Settings::Theme::light});
  EXPECT_THAT(file.take_warning(), HasSubstr("text-scale can't be \"90\""));
}

}  // namespace
}  // namespace argand

#include "base/installation.hpp"
#include "base/text.hpp"
#include "render/files/recipe.hpp"
#include "render/image.hpp"
#include "state/autosave.hpp"
#include "state/keeping.hpp"
#include "state/recent_files.hpp"
#include "state/settings.hpp"
#include "state/workspace.hpp"
#include "tools/course/lesson.hpp"
#include "tools/course/progress.hpp"
#include "tools/course/rubric.hpp"

namespace argand {
namespace {

/// A copy of the files that release 0.1.0 wrote, as the user's own.
class Released : public WithUserFolders {
 protected:
  Released() {
    std::filesystem::copy(installation().data / "tests/input/released", folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  const std::string sketch =
      "/* argand\ntitle = \"Wave, café\"\n[params]\nc = \"0.5+2i\"\nn = 3\n*/\n"
      "complex f(complex z) { return pow(z, n) + c; }\n";
};

TEST_F(Released, SettingsOpenWhole) {
  SettingsFile file;
  EXPECT_EQ(file.take_warning(), "");
  EXPECT_EQ(file.values.theme, Settings::Theme::light);
  EXPECT_EQ(file.values.text_scale, 0.9F);
  EXPECT_EQ(file.values.colouring, "contours");
  EXPECT_EQ(file.values.layout,
            (std::map<std::string, double>{
                {"show_error_map", 1}, {"show_port", 1}, {"show_reference", 1}}));
}

TEST_F(Released, AColouringThatSettingsMisspellIsNamed) {
  folder.write("argand/settings.toml", "version = 1\ncolouring = \"Polar\"\n");
  EXPECT_THAT(SettingsFile().take_warning(), testing::HasSubstr(R"(colouring can't be "Polar")"));
}

TEST_F(Released, ProgressOpensWhole) {
  const std::string answer =
      "complex f(complex z) { return sqr(z - 1) / ((sqr(z + 1) + 1) * sqrt(z + 2)); }";
  Progress progress(folder.path() / "argand/progress");
  EXPECT_EQ(progress.of("01-domain-colouring"),
            (LessonProgress{answer, "// first try", answer, 1}));
  EXPECT_THAT(progress.take_warnings(), testing::IsEmpty());
}

TEST_F(Released, RecentFilesOpenWhole) {
  // Only files that exist are listed, so the names are pointed at the test's own.
  folder.write("argand/recent.toml", replace_all(read_file(folder.path() / "argand/recent.toml"),
                                                 "/tmp/argand-example", folder.path().string()));
  const std::vector files{folder.write("wave.cu", ""), folder.write("wave.c", "")};
  EXPECT_EQ(RecentFiles().list(), files);
}

TEST_F(Released, AnAutosaveOpensWhole) {
  Workspace workspace({.backend = Backend::cpu}, [] {});
  workspace.tabs.add("example.cu", "example");
  Autosave autosave(workspace, [] {});
  autosave.restore(Autosave::Restore::every_tab);
  const Tab& tab = workspace.tabs.current();
  EXPECT_EQ(workspace.notices.recovery_news, "");
  EXPECT_EQ(tab.path(), "/tmp/argand-example/wave.cu");
  EXPECT_EQ(tab.editor.text(), sketch + "// unsaved");
  ASSERT_TRUE(tab.original.document);
  EXPECT_EQ(tab.original.document->editor.text(),
            "#include <complex.h>\ndouble complex f(double complex z) { return z * z * z; }\n"
            "// unsaved too");
}

TEST_F(Released, ALessonPackOpensWhole) {
  const Course course = load_course({folder.path() / "pack"});
  EXPECT_THAT(course.problems, testing::IsEmpty());
  ASSERT_EQ(course.lessons.size(), 1U);
  const Lesson& lesson = course.lessons.front();
  EXPECT_EQ(lesson.title, "Write your own operators");
  EXPECT_EQ(lesson.minutes, 15);
  EXPECT_EQ(lesson.tool, LessonTool::machine_code);
  EXPECT_EQ(lesson.prose, read_file(lesson.folder / "lesson.md"));
  EXPECT_EQ(lesson.explanation, read_file(lesson.folder / "explanation.md"));
  EXPECT_EQ(lesson.starter, read_file(lesson.folder / "starter.cu"));
  EXPECT_EQ(lesson.hints.size(), 3U);
  EXPECT_EQ(lesson.companions.size(), 2U);
  EXPECT_EQ(lesson.rubric->checks.size(), 3U);
  EXPECT_EQ(lesson.timings.at(0).sketches.size(), 3U);
  ASSERT_TRUE(lesson.recording);
  EXPECT_EQ(lesson.recording->device, "NVIDIA H200");
  EXPECT_EQ(lesson.recording->tables.at(0).rows.at(2).kernel_ms, 0.01822);
}

TEST_F(Released, AnExportedPictureOpensWhole) {
  const Recipe expected{
      "wave.cu",          sketch,         {{0.25, 1}, 3},  {{"c", {1, -2}}, {"n", {4, 0}}},
      Precision::float64, {.fma = false}, Colouring::polar};
  EXPECT_EQ(read_recipe(folder.path() / "wave.png"), expected);
  EXPECT_EQ(read_png(folder.path() / "wave.png").pixels.size(), 32U * 24U);
}

}  // namespace
}  // namespace argand

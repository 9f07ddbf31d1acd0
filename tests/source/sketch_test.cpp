#include <cmath>

#include "base/source_text.hpp"
#include "numbers/number_text.hpp"
#include "source/outline.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

TEST(ComplexText, ReadsWhatPeopleType) {
  for (const char* text : {"1+2i", " 1 + 2I ", "1+2j", "(1,2)", "(1.0d0, 2.0D0)", "2i+1", "1+2*i",
                           "1+i*2", "(1+2j)", "0x1p0+0x1p1i", "+1e0+.2e1i"}) {
    EXPECT_EQ(parse_complex(text), (Point{1, 2})) << text;
  }
  EXPECT_EQ(parse_complex("-i"), (Point{0, -1}));
  EXPECT_EQ(parse_complex("\u22123"), (Point{-3, 0}));
  EXPECT_EQ(parse_complex("inf-infi"), (Point{HUGE_VAL, -HUGE_VAL}));
  EXPECT_TRUE(std::signbit(parse_complex("-1-0i").im));
  EXPECT_TRUE(std::isnan(parse_complex("1+nani").im));
}

TEST(ComplexText, RefusesTheRest) {
  for (const char* text :
       {"", "1+2", "1 2i", "i+i", "1,5", "(1,2,3)", "1++2i", "2*", "1+2ix", "()", "e"}) {
    EXPECT_THAT(error_from([&] { parse_complex(text); }), HasSubstr("not a complex number"))
        << text;
  }
}

TEST(FrontMatter, TypesFollowTheValuesAndOrderIsKept) {
  const Sketch sketch = parse_sketch("a.cu", R"(
// A comment may come first.
/* argand
view = { centre = "1-2i", span = 3 }
switches = { fma = false }
[params]
z0 = "0.5+2i"
n = { value = 3, min = 1, max = 12 }
a = 0.25
*/)");
  EXPECT_EQ(sketch.view, (View{{1, -2}, 3}));
  EXPECT_EQ(sketch.switches, Switches{.fma = false});
  ASSERT_EQ(sketch.parameters.size(), 3U);
  EXPECT_EQ(sketch.parameters[0].type, ScalarKind::complex);
  EXPECT_EQ(sketch.parameters[1].type, ScalarKind::integer);
  EXPECT_EQ(sketch.parameters[1].max, 12);
  EXPECT_EQ(sketch.parameters[2].type, ScalarKind::real);
  EXPECT_EQ(parameter_values(sketch.parameters, {{"a", {7, 0}}}),
            (std::vector<Point>{{0.5, 2}, {3, 0}, {7, 0}}));
}

TEST(FrontMatter, MistakesAreNamedOnTheirOwnLines) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"view = { center = \"0\" }",
       R"(a.cu:3:10: error: unknown key "center"; did you mean "centre"?)"},
      {"view = { span = 0 }", "a.cu:3:17: error: span must be above zero"},
      {"[params]\nc = \"1+\"", "a.cu:4:5: error: c: \"1+\" is not a complex number"},
      {"[params]\nc = 1+2i", "goes in quotes"},
      {"[params]\nc = \u201C1\u201D", "a.cu:4:5: error: a typographic quote"},
      {"[params]\nn = { value = 9, max = 3 }", "not between its min and max"},
      {"[params]\nn = 99999999999", "fits an int"},
      {"[params]\nint = 1", "is taken"},
      {"[params]\n\"a b\" = 1", "a name that C++ allows"},
  };
  for (const auto& [toml, message] : cases) {
    const std::string text = "\n/* argand\n" + toml + "\n*/";
    EXPECT_THAT(error_from([&] { parse_sketch("a.cu", text); }), HasSubstr(message));
  }
  EXPECT_THAT(error_from([] { parse_sketch("a.cu", "/* argand\ntitle = \"x\""); }),
              HasSubstr("never closed"));
  EXPECT_EQ(error_from([] { parse_sketch("a.cu", "/* argand draws this \u2013 nicely */"); }),
            "no error");
}

TEST(FrontMatter, MayStartWithATableAndKeepsAnIntegersSliderInRange) {
  const Sketch sketch = parse_sketch("a.cu", "/* argand [params]\nn = 2000000000\n*/");
  EXPECT_EQ(sketch.parameters.at(0).max, 2147483647);
}

TEST(SourceText, EveryEncodingGivesTheSameText) {
  using namespace std::string_literals;
  for (const std::string& bytes : {"a\u00E9\nb"s,
                                   "\xEF\xBB\xBF"
                                   "a\u00E9\r\nb"s,
                                   "a\xE9\rb"s,
                                   "\xFF\xFE"
                                   "a\0\xE9\0\r\0\n\0b\0"s,
                                   "\0a\0\xE9\0\n\0b"s}) {
    EXPECT_EQ(decode_text(bytes), "a\u00E9\nb");
  }
}

TEST(SourceText, FilesThatAreNoSketchAreRefused) {
  const ScratchFolder folder;
  EXPECT_THAT(error_from([&] { load_sketch(folder.path() / "none.cu"); }),
              HasSubstr("No such file"));
  EXPECT_THAT(error_from([&] { load_sketch(folder.path()); }), HasSubstr("it is a folder"));
  EXPECT_THAT(error_from([&] { load_sketch(folder.write("a.cu", {"ELF\0\0\1", 6})); }),
              HasSubstr("not a text file"));
  EXPECT_THAT(error_from([] { parse_sketch("a.cu", "z \u2212 1"); }),
              HasSubstr("a.cu:1:3: error: a typographic minus sign"));
}

TEST(Diagnostics, CannotDriveTheTerminal) {
  EXPECT_EQ(to_text({{Severity::error, "a.cu", {}, "\x1B[31m"}}), "a.cu:1:1: error: ?[31m");
}

TEST(Outline, TellsDeclarationsFromUses) {
  const Outline outline = outline_of(
      "#include <a>\ntypedef double real;\nstruct s { int complex; };\ns g(s x) { return x; }\ns "
      "f(const s& z) { return g(z); }");
  EXPECT_THAT(outline.global_names, testing::IsSupersetOf({"real", "s", "g", "f"}));
  EXPECT_FALSE(outline.global_names.contains("complex"));
  EXPECT_THAT(outline.leading_includes, testing::ElementsAre("<a>"));
  ASSERT_TRUE(outline.f);
  EXPECT_EQ(outline.f->type_known_at, 60U);
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  const ScratchFolder folder;
  const auto file = folder.write("kept", "old");
  std::filesystem::create_symlink(file, folder.path() / "link");
  write_file_atomically(folder.path() / "link", "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_THAT(error_from([&] { write_file_atomically(folder.path() / "no/such", "x"); }),
              HasSubstr("cannot write"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

}  // namespace
}  // namespace argand

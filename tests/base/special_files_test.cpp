#include "base/special_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "session/kernel_planning.hpp"
#include "source/original.hpp"
#include "source/own_headers.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class SpecialFiles : public testing::Test {
 protected:
  std::filesystem::path fifo(const char* name) const {
    std::filesystem::path path = folder.path() / name;
    EXPECT_EQ(::mkfifo(path.c_str(), 0600), 0);
    return path;
  }

  Sketch sketch_with_input() const {
    return parse_sketch(folder.path() / "a.cu",
                        "/* argand\nbuffers.x = { type = 'int', shape = 1, file = 'x' }\n"
                        "launch = [{ kernel = 'k', grid = 1, block = 1 }]\n*/");
  }

  ScratchFolder folder;
};

TEST_F(SpecialFiles, AreRefusedWhereAFileNamesThem) {
  fifo("a.c");
  fifo("x");
  const auto sketch = folder.write("a.cu", "/* argand\nreference.file = 'a.c'\n*/");
  EXPECT_THAT(error_from([&] { load_sketch(sketch); }), HasSubstr("a.c: it is a pipe, not a file"));
  EXPECT_THAT(error_from([&] { make_plan(sketch_with_input(), Precision::float32, {}); }),
              HasSubstr("x: it is a pipe"));
  folder.write("a.h", "\n#include \"x\"");
  EXPECT_THAT(error_from([&] { own_headers("a.cu", "#include \"a.h\"", folder.path()); }),
              testing::AllOf(HasSubstr("a.h:2:10: error"), HasSubstr("it is a pipe")));
}

TEST_F(SpecialFiles, ADeviceOrAFolderIsAlwaysRefused) {
  EXPECT_THAT(error_from([] { read_file_or_pipe("/dev/zero", 9); }), HasSubstr("it is a device"));
  EXPECT_THAT(error_from([&] { read_file_or_pipe(folder.path(), 9); }), HasSubstr("is a folder"));
}

TEST_F(SpecialFiles, APipeOnTheCommandLineServesEverySketch) {
  const auto path = fifo("piped");
  const std::jthread writer([&] { std::ofstream(path) << "count\n65\n"; });
  JobSettings settings;
  settings.inputs["x"] = path;
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(make_plan(sketch_with_input(), Precision::float32, settings).buffers[0].array.bytes,
              std::string("A\0\0\0", 4));
  }
}

TEST_F(SpecialFiles, APipeThatIsIdleSilentOrEndlessIsGivenUp) {
  const auto path = fifo("piped");
  const auto refusal = [&] { return error_from([&] { read_file_or_pipe(path, 4, {0, 0}); }); };
  EXPECT_THAT(refusal(), HasSubstr("nothing was written"));
  const Descriptor writer(::open(path.c_str(), O_RDWR | O_CLOEXEC));
  EXPECT_THAT(refusal(), HasSubstr("has been silent"));
  ASSERT_TRUE(write_all(writer.get(), "12345"));
  EXPECT_THAT(refusal(), HasSubstr("over the limit"));
}

TEST(OwnHeaders, AreDecodedOnlyIfACompilerNeedsIt) {
  using namespace std::string_literals;
  const ScratchFolder folder;
  const std::filesystem::path inner = folder.path() / "inner";
  std::filesystem::create_directory(inner);
  folder.write("inner/a.h", "#include \"../b.h\"\r\n#include \"a.h\" // \xE9\r\n");
  const auto compiled_with = [&](const std::string& bytes) {
    folder.write("b.h", bytes);
    return folder_for_compiler(own_headers("a.cu", "#include \"a.h\"", inner), inner);
  };
  EXPECT_EQ(compiled_with("b\r\n"), inner);
  for (const std::string& bytes : {"\uFEFFb\n"s, "\xFF\xFE\x62\0\n\0"s, "b\r"s, "b\n\x1A"s}) {
    EXPECT_EQ(read_file(compiled_with(bytes) / "../b.h"), "b\n");
  }
  const std::filesystem::path edited = compiled_with("\uFEFFc") / "../b.h";
  EXPECT_EQ(read_file(edited), "c");
  EXPECT_EQ(path_for_user(edited.native()), folder.path() / "b.h");
}

TEST(OwnHeaders, FromWindowsCompileAndKeepTheirOwnNamesInMessages) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path() / "sub");
  std::string wide = "\xFF\xFE";
  for (const char c : std::string_view("#include \"../marked.h\"\r\n")) wide += {c, '\0'};
  folder.write("sub/wide.h", wide);
  const auto sketch =
      folder.write("a.cu", "#include \"sub/wide.h\"\ncomplex f(complex z) { return g(z); }");
  const auto evaluate_with = [&](const std::string& value) {
    folder.write("marked.h", "\uFEFF\r\ninline complex g(complex z) { return " + value + "; }");
    // From the sketch's folder, where a compiler might come across the files themselves.
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    ProgramResult result = run_argand({"eval", sketch, "--at=3", "--backend=cpu", "--timeout=60"});
    std::filesystem::current_path(before);
    return result;
  };
  const ProgramResult sound = evaluate_with("z * z");
  EXPECT_THAT(sound.output, HasSubstr("9.00000000e+00")) << sound.errors;
  EXPECT_THAT(evaluate_with("y").errors,
              testing::StartsWith((folder.path() / "marked.h:2:38: error").string()));
}

}  // namespace
}  // namespace argand

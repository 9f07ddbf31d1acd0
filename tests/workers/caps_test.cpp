// The caps on memory, output and time, and the end of children. Every excess here is bounded.

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/child_monitor.hpp"
#include "base/containment.hpp"
#include "base/format.hpp"
#include "base/installation.hpp"
#include "compile/device_compiler.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* identity = "complex f(complex z) { return z; }";

class Caps : public testing::Test {
 protected:
  void TearDown() override {
    for (const char* name : {"ARGAND_MEMORY_MIB", "ARGAND_COMPILE_SECONDS"}) ::unsetenv(name);
  }

  std::string compiler_error(const std::string& text) const {
    return error_from([&] {
      run_compiler({installation().host_compiler, "-fsyntax-only", scratch.write("a.cpp", text)});
    });
  }

  /// The arguments that run `body` at one point, in an original.
  Command evaluating(const std::string& body) const {
    std::string original;
    for (const char* header : {"pthread", "stdio", "string", "sys/mman", "unistd"}) {
      original += formatted("#include <{}.h>\n", header);
    }
    original += "void* doze(void* unused) { sleep(60); return 0; }\n";
    original += "float _Complex f(float _Complex z) {" + body + " return z; }";
    return {"eval",
            scratch.write("same.cu", identity),
            "--at=1",
            "--reference",
            scratch.write("a.c", original),
            "--reference-flags=-pthread",
            "--backend=cpu",
            "--timeout=60"};
  }

  ProgramResult evaluate(const std::string& body, const std::vector<std::string>& settings) const {
    return run_argand(evaluating(body), settings);
  }

  std::string include_of_a_pipe() const {
    EXPECT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
    return formatted("#include <{}>\n", pipe.string());
  }

  /// Waits up to a minute for a reader of the pipe, whom `writer` then keeps waiting.
  bool comes_to_have_reader(Descriptor& writer) const {
    for (int tries = 0; tries < 6000 && !writer; ++tries) {
      writer = Descriptor(::open(pipe.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
      ::usleep(10000);
    }
    return static_cast<bool>(writer);
  }

  ScratchFolder scratch;
  std::filesystem::path pipe = scratch.path() / "pipe";
};

TEST_F(Caps, PrintingIsCutAndSoIsMemoryThatHidesFromTheKernelsCount) {
  // Pages that are made read-only leave RLIMIT_DATA's count, but stay resident.
  const ProgramResult result = evaluate(R"(
static char text[3 << 20];
memset(text, 'x', sizeof text);
text[0] = 27;
fwrite(text, 1, sizeof text, stderr);
for (int i = 0; i < 12; ++i) {
  char* block = mmap(0, 50 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  mprotect(block, 50 << 20, PROT_READ);
}
sleep(20);)",
                                        {"ARGAND_MEMORY_MIB=512"});
  ASSERT_GT(result.errors.size(), ChildMonitor::max_printed_bytes) << result.errors;
  EXPECT_EQ(result.errors.find('\x1b'), std::string::npos);
  const std::string rest = result.errors.substr(ChildMonitor::max_printed_bytes);
  ASSERT_LT(rest.size(), 2000U);
  EXPECT_THAT(rest, AllOf(HasSubstr("the rest is dropped"), HasSubstr("its cap of 512 MiB")));
}

TEST_F(Caps, TooManyThreadsEndAWorker) {
  const ProgramResult result = evaluate(R"(
pthread_t thread;
pthread_attr_t small;
pthread_attr_init(&small);
pthread_attr_setstacksize(&small, 1 << 16);
for (int i = 0; i < 2100; ++i) pthread_create(&thread, &small, doze, 0);
sleep(50);)",
                                        {});
  EXPECT_THAT(result.errors, HasSubstr("its cap of 2048 threads"));
}

TEST_F(Caps, AFileCannotPassItsCapEvenWithoutTheSandbox) {
  const std::filesystem::path log = scratch.path() / "log";
  const ProgramResult result = evaluate(formatted(R"(
FILE* file = fopen("{}", "w");
fseek(file, {}, SEEK_SET);
for (int i = 0; i < 2; ++i) write(fileno(file), "x", 1);)",
                                                  log.string(), file_size_cap - 1),
                                        {"ARGAND_SANDBOX=off"});
  EXPECT_THAT(result.errors, testing::ContainsRegex("[Ff]ile.*(limit|cap)"));
  EXPECT_EQ(file_size(log), file_size_cap);
}

/// Instantiates 2^40 classes, none of them deep.
constexpr const char* template_bomb = R"(
template <int depth, long id> struct Tree {
  static constexpr long size = Tree<depth - 1, 2 * id>::size + Tree<depth - 1, 2 * id + 1>::size;
};
template <long id> struct Tree<0, id> { static constexpr long size = 1; };
constexpr long size = Tree<40, 1>::size;
)";

/// Expands to a string of half a gigabyte.
std::string macro_bomb() {
  std::string text = formatted("#define A0 \"{}\"\n", std::string(60000, 'x'));
  for (int i = 1; i <= 13; ++i) text += formatted("#define A{0} A{1} A{1}\n", i, i - 1);
  return text + "const char table[] = A13;\n";
}

TEST_F(Caps, TheHostCompilerRunsOutOfMemory) {
  ::setenv("ARGAND_MEMORY_MIB", "64", 1);
  EXPECT_THAT(compiler_error(macro_bomb()), AllOf(HasSubstr("out of memory"), HasSubstr("64 MiB")));
  EXPECT_THAT(compiler_error(template_bomb), HasSubstr("out of memory"));
  EXPECT_THAT(compiler_error("#include \"/dev/zero\"\n"), HasSubstr("out of memory"));
  ::setenv("ARGAND_MEMORY_MIB", "lots", 1);
  EXPECT_THAT(compiler_error(""), HasSubstr("ARGAND_MEMORY_MIB must be"));
}

TEST_F(Caps, NvrtcRunsOutOfMemoryAndThenServesTheNextEdit) {
  ::setenv("ARGAND_MEMORY_MIB", "400", 1);
  DeviceCompiler compiler;
  const int architecture = compiler.start().architectures.front();
  const auto error_in = [&](const std::string& text) {
    const Sketch sketch = parse_sketch("bomb.cu", text + identity);
    return error_from([&] {
      compiler.compile(make_map_unit(sketch, Precision::float32, Target::gpu), architecture);
    });
  };
  for (const std::string& bomb : {std::string(template_bomb), macro_bomb()}) {
    EXPECT_THAT(error_in(bomb), AllOf(HasSubstr("NVRTC ran out of memory"), HasSubstr("400 MiB")));
    EXPECT_EQ(error_in(""), "no error");
  }
  EXPECT_THAT(error_in("#include </dev/zero>\n"), HasSubstr("not a regular file"));
}

TEST_F(Caps, NvrtcRunsOutOfTime) {
  const ProgramResult result =
      run_argand({"eval", scratch.write("bomb.cu", std::string(template_bomb) + identity), "--at=1",
                  "--backend=cpu"},
                 {"ARGAND_COMPILE_SECONDS=1"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("NVRTC failed: timed out after 1 s"),
                                   HasSubstr("template that expands without end")));
}

TEST_F(Caps, ACompilerWritesOnlyInItsOwnFolder) {
  if (!sandbox_support().hides_files) GTEST_SKIP() << sandbox_support().shortfall;
  const ScratchFolder own;
  const auto preprocesses_to = [&](const std::filesystem::path& output) {
    return run_compiler(
               {installation().c_compiler, "-E", scratch.write("a.c", "int a;"), "-o", output}, {},
               own.path())
        .status.succeeded();
  };
  const std::filesystem::path kept = scratch.write("kept", "work");
  EXPECT_TRUE(preprocesses_to(own.path() / "a.i"));
  EXPECT_FALSE(preprocesses_to(kept));
  EXPECT_FALSE(preprocesses_to(scratch.path() / "fresh"));
  EXPECT_EQ(read_file(kept), "work");
}

TEST_F(Caps, ACompilerThatWaitsOnAPipeIsStopped) {
  ::setenv("ARGAND_COMPILE_SECONDS", "1", 1);
  EXPECT_THAT(compiler_error(include_of_a_pipe()), HasSubstr("the compiler timed out after 1 s"));
}

TEST_F(Caps, ACompilersOwnChildDiesWithAKilledProgram) {
  Process program({installation().programs / "argand", "prebuild",
                   scratch.write("a.c", include_of_a_pipe() + "float _Complex f(float _Complex z) "
                                                              "{ return z; }"),
                   "--to", scratch.path() / "a.so"},
                  {}, {"TMPDIR=" + scratch.path().string()});
  Descriptor writer;
  ASSERT_TRUE(comes_to_have_reader(writer));
  ::kill(program.id(), SIGKILL);
  pollfd reader_gone{writer.get(), 0, 0};
  EXPECT_EQ(::poll(&reader_gone, 1, 60000), 1);
}

/// The id of a process's parent, or 0 once it has ended.
pid_t parent_while_alive(const std::filesystem::path& process) {
  std::string line;
  std::getline(std::ifstream(process / "stat"), line);
  char state = 'Z';
  pid_t parent = 0;
  std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
  return state == 'Z' ? 0 : parent;
}

TEST_F(Caps, ARunningWorkerAndNvrtcDieWithAKilledProgram) {
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  const Descriptor printed(::open(pipe.c_str(), O_RDWR | O_CLOEXEC));
  Process program(with_arguments({installation().programs / "argand"},
                                 evaluating(R"(fputs("@", stderr); for (;;) {})")),
                  {printed.get(), printed.get(), printed.get()},
                  {"TMPDIR=" + scratch.path().string()});
  Deadline patience(120);
  for (char letter = 0; letter != '@';) {
    patience.wait_for(printed.get(), POLLIN);
    ASSERT_EQ(::read(printed.get(), &letter, 1), 1);
  }
  std::vector<std::filesystem::path> children;
  std::string nvrtc_folder;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    if (parent_while_alive(entry) != program.id()) continue;
    children.push_back(entry);
    std::ifstream words(entry.path() / "cmdline");
    if (std::string name; std::getline(words, name, '\0') && name.ends_with("argand-nvrtc")) {
      std::getline(words, nvrtc_folder, '\0');
    }
  }
  ASSERT_TRUE(std::filesystem::exists(nvrtc_folder));
  ASSERT_GE(children.size(), 2U);
  ::kill(program.id(), SIGKILL);
  for (int tries = 0; tries < 6000 && !children.empty(); ++tries) {
    std::erase_if(children, [](const auto& child) { return parent_while_alive(child) == 0; });
    ::usleep(10000);
  }
  EXPECT_THAT(children, testing::IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(nvrtc_folder));
}

}  // namespace
}  // namespace argand

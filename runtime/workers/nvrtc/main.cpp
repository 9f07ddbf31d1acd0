// argand-nvrtc FOLDER: compiles sketches for the program, keeping precompiled headers in FOLDER.

#include <nvrtc.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>

#include "base/containment.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/heap.hpp"
#include "base/landlock.hpp"
#include "base/process.hpp"
#include "base/stopwatch.hpp"
#include "workers/common/server.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

void check(nvrtcResult result, std::string_view call) {
  if (result != NVRTC_SUCCESS) throw Error(formatted("{}: {}", call, nvrtcGetErrorString(result)));
}

class NvrtcProgram {
 public:
  NvrtcProgram(const std::string& source, const std::string& name) {
    check(nvrtcCreateProgram(&program_, source.c_str(), name.c_str(), 0, nullptr, nullptr),
          "nvrtcCreateProgram");
  }
  NvrtcProgram(const NvrtcProgram&) = delete;
  NvrtcProgram& operator=(const NvrtcProgram&) = delete;
  ~NvrtcProgram() { nvrtcDestroyProgram(&program_); }

  bool compile(const std::vector<std::string>& options) {
    std::vector<const char*> pointers;
    pointers.reserve(options.size());
    for (const std::string& option : options) pointers.push_back(option.c_str());
    return nvrtcCompileProgram(program_, static_cast<int>(pointers.size()), pointers.data()) ==
           NVRTC_SUCCESS;
  }

  void add_name(const std::string& expression) {
    check(nvrtcAddNameExpression(program_, expression.c_str()), "nvrtcAddNameExpression");
  }

  std::string lowered_name(const std::string& expression) const {
    const char* name = nullptr;
    check(nvrtcGetLoweredName(program_, expression.c_str(), &name), "nvrtcGetLoweredName");
    return name;
  }

  std::string cubin() const { return fetch(nvrtcGetCUBINSize, nvrtcGetCUBIN); }
  std::string ptx() const { return without_terminator(fetch(nvrtcGetPTXSize, nvrtcGetPTX)); }
  std::string log() const {
    return without_terminator(fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog));
  }

 private:
  std::string fetch(decltype(nvrtcGetPTXSize) get_size, decltype(nvrtcGetPTX) get) const {
    std::size_t size = 0;
    check(get_size(program_, &size), "reading the size of NVRTC's output");
    std::string bytes(size, '\0');
    if (size != 0) check(get(program_, bytes.data()), "reading NVRTC's output");
    return bytes;
  }

  static std::string without_terminator(std::string text) {
    if (text.ends_with('\0')) text.pop_back();
    return text;
  }

  nvrtcProgram program_ = nullptr;
};

class Compiler {
 public:
  explicit Compiler(fs::path folder) : folder_(std::move(folder)) {
    // A header precompiled by an earlier process is of no use at this one's addresses.
    remove_headers();
  }

  void remove_headers() const {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
      if (entry.path().extension() == ".pch") fs::remove(entry, ignored);
    }
  }

  protocol::Compile::Reply compile(protocol::Compile request) {
    const Stopwatch stopwatch;
    std::string name = "argand-unit.cu";
    if (request.precompile_header) {
      // NVRTC names a precompiled header after the program, so each header needs its own name.
      std::string key = request.header;
      for (const std::string& option : request.options) key += option;
      name =
          formatted("argand-unit-{}.cu", headers_.try_emplace(key, headers_.size()).first->second);
      request.options.insert(request.options.end(),
                             {"--pch", "--pch-dir=" + folder_.string(), "--pch-messages=false"});
      // It warns that #line disables precompiling, though the header before that is precompiled.
      request.options.emplace_back("--diag-suppress=20283");
    }
    NvrtcProgram program(request.header + request.body, name);
    protocol::Compile::Reply reply;
    for (const std::string& expression : request.name_expressions) program.add_name(expression);
    if (program.compile(request.options)) {
      reply = {program.cubin(), program.ptx()};
      for (const std::string& expression : request.name_expressions) {
        reply.lowered_names.push_back(program.lowered_name(expression));
      }
    }
    reply.log = program.log();
    reply.milliseconds = stopwatch.milliseconds();
    return reply;
  }

  protocol::StartCompiler::Reply start() {
    int major = 0;
    int minor = 0;
    int count = 0;
    check(nvrtcVersion(&major, &minor), "nvrtcVersion");
    check(nvrtcGetNumSupportedArchs(&count), "nvrtcGetNumSupportedArchs");
    std::vector<int> architectures(count);
    check(nvrtcGetSupportedArchs(architectures.data()), "nvrtcGetSupportedArchs");
    const auto trial =
        compile({.body = "__global__ void warm_up() {}",
                 .options = {formatted("-arch=sm_{}", architectures.front()), "--no-cache"}});
    if (trial.cubin.empty()) throw Error("NVRTC can't compile an empty kernel: " + trial.log);
    return {formatted("{}.{}", major, minor), architectures};
  }

 private:
  fs::path folder_;
  std::map<std::string, std::size_t> headers_;
};

/// What run_compiler does for other compilers. It must come before any thread starts.
void confine_to(const fs::path& folder) {
  lower_limit(RLIMIT_DATA, memory_cap());
  lower_limit(RLIMIT_FSIZE, file_size_cap);
  ::setenv("TMPDIR", folder.c_str(), 1);
  if (!sandbox_support().hides_files) return;
  WriteRules rules;
  rules.allow_writing_in(folder);
  rules.allow_removing(folder);
  if (!rules.apply()) throw_system_error("cannot confine NVRTC");
}

}  // namespace
}  // namespace argand

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the program sees the crash
  using namespace argand;
  if (argc != 2) {
    std::fputs("argand-nvrtc is started by argand, not by hand.\n", stderr);
    return 2;
  }
  keep_freed_memory();
  const fs::path folder = fs::absolute(argv[1]);
  // NVRTC looks for `#include "..."` in the current folder first, and only then beside the sketch.
  fs::current_path(folder);
  confine_to(folder);
  Compiler compiler(folder);
  Server server([&] {
    compiler.remove_headers();
    // Not fs::remove, which gives up when Landlock refuses its first try, an unlink.
    ::rmdir(folder.c_str());
  });
  // From here on the server notices the program's death, and removes the folder first.
  ::close(lifeline_descriptor);
  server.on<protocol::StartCompiler>([&](const auto&) { return compiler.start(); });
  server.on<protocol::Compile>([&](auto request) { return compiler.compile(std::move(request)); });
  server.serve();
}

#include "tools.hpp"

#include <nvrtc.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace library_test {
namespace {

namespace fs = std::filesystem;

void add_include_paths(Command& options) {
  options.push_back("-I" + installation().library_include().string());
  options.push_back("-I" + (installation().data / "tests/library").string());
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  std::vector<fs::path> folders;
  const char* path = std::getenv("PATH");
  std::istringstream entries(path != nullptr ? path : "");
  for (std::string folder; std::getline(entries, folder, ':');) folders.emplace_back(folder);
  folders.push_back(fs::path(installation().host_compiler).parent_path());
  for (const fs::path& folder : folders) {
    std::error_code unreadable;
    if (fs::is_regular_file(folder / name, unreadable)) return folder / name;
  }
  return std::nullopt;
}

ProcessResult run(const Command& command) {
  constexpr double patience_seconds = 290;  // just short of CTest's
  return argand::run_process(command, argand::Deadline(patience_seconds));
}

fs::path program_path(const std::string& program) {
  return installation().data / "tests/library/programs" / program;
}

ProcessResult compile(const fs::path& compiler, const std::string& program, const fs::path& output,
                      Command options) {
  options.insert(options.begin(), {compiler, "-std=c++17"});
  add_include_paths(options);
  options.insert(options.end(), {program_path(program), "-o", output});
  return run(options);
}

ProcessResult compile_with_nvcc(const std::string& program, const fs::path& output,
                                Command options) {
  const std::optional<fs::path> nvcc = find_program("nvcc");
  if (!nvcc) throw std::runtime_error("nvcc is not on PATH");
  options.insert(options.end(), {"-ccbin", installation().host_compiler});
  return compile(*nvcc, program, output, options);
}

ProcessResult compile_with_nvrtc(const std::string& program, const fs::path& output,
                                 Command options) {
  options.emplace_back("-std=c++17");
  add_include_paths(options);
  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) words.push_back(option.c_str());

  const std::string source = "#include \"" + program_path(program).string() + "\"\n";
  nvrtcProgram handle = nullptr;
  if (nvrtcCreateProgram(&handle, source.c_str(), "main.cu", 0, nullptr, nullptr) !=
      NVRTC_SUCCESS) {
    throw std::runtime_error("nvrtcCreateProgram failed");
  }
  const bool compiled =
      nvrtcCompileProgram(handle, static_cast<int>(words.size()), words.data()) == NVRTC_SUCCESS;
  std::size_t size = 0;
  nvrtcGetProgramLogSize(handle, &size);
  std::string log(size, '\0');
  nvrtcGetProgramLog(handle, log.data());
  log.pop_back();  // NVRTC counts the terminating zero.
  if (compiled) {
    nvrtcGetCUBINSize(handle, &size);
    std::string cubin(size, '\0');
    nvrtcGetCUBIN(handle, cubin.data());
    argand::write_file_atomically(output, cubin);
  }
  nvrtcDestroyProgram(&handle);
  return {{.code = compiled ? 0 : 1}, log};
}

}  // namespace library_test

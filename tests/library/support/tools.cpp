#include "tools.hpp"

#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace library_test {
namespace {

namespace fs = std::filesystem;

std::string shell_word(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "' ";
}

fs::path program_path(const std::string& program) {
  return source_dir() / "tests/library/programs" / program;
}

void add_include_paths(std::vector<std::string>& options) {
  options.push_back("-I" + (source_dir() / "runtime/include").string());
  options.push_back("-I" + (source_dir() / "tests/library").string());
}

}  // namespace

fs::path source_dir() {
  const char* elsewhere = std::getenv("ARGAND_SOURCE_DIR");
  return elsewhere != nullptr ? elsewhere : ARGAND_SOURCE_DIR;
}

std::optional<fs::path> find_program(const std::string& name) {
  std::vector<fs::path> folders;
  const char* path = std::getenv("PATH");
  std::istringstream entries(path != nullptr ? path : "");
  for (std::string folder; std::getline(entries, folder, ':');) folders.emplace_back(folder);
  folders.push_back(source_dir() / ".env/bin");
  folders.push_back(source_dir() / ".env-checks/bin");
  for (const fs::path& folder : folders) {
    std::error_code unreadable;
    if (fs::exists(folder / name, unreadable)) return folder / name;
  }
  return std::nullopt;
}

outcome run(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) line += shell_word(word);
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  FILE* pipe = popen((line + "2>&1").c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start " + line);
  std::string output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) output += static_cast<char>(c);
  return {pclose(pipe) == 0, output};
}

outcome compile(const fs::path& compiler, const std::string& program, const fs::path& output,
                std::vector<std::string> options) {
  options.insert(options.begin(), {compiler, "-std=c++17"});
  add_include_paths(options);
  options.insert(options.end(), {program_path(program), "-o", output});
  return run(options);
}

outcome compile_with_nvrtc(const std::string& program, const fs::path& output,
                           std::vector<std::string> options) {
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
    std::ofstream(output, std::ios::binary) << cubin;
  }
  nvrtcDestroyProgram(&handle);
  return {compiled, log};
}

scratch_folder::scratch_folder() {
  std::string name = fs::temp_directory_path() / "argand-library-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

scratch_folder::~scratch_folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace library_test

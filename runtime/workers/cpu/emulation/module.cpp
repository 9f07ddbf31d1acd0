#include "workers/cpu/emulation/module.hpp"

#include <cxxabi.h>
#include <elf.h>

#include <algorithm>
#include <memory>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "prelude/emulator/interface.hpp"
#include "workers/common/elf_records.hpp"

namespace argand::emulator {
namespace {

constexpr std::size_t max_static_shared = std::size_t{48} * 1024;

/// `tile`, from the symbol of `transpose(float*)::tile`.
std::string short_name(const std::string& symbol) {
  std::string mangled = symbol.substr(0, symbol.find('.'));
  if (!mangled.starts_with("_Z")) return mangled;
  const std::unique_ptr<char, void (*)(void*)> full(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  const std::string name = full ? full.get() : mangled;
  return name.substr(name.rfind(':') + 1);
}

ThreadVariable::Role role_of(std::string_view name) {
  if (name == "argand_dynamic_shared") return ThreadVariable::Role::dynamic_shared;
  // The compiler's record of which constructors have run.
  if (name.starts_with("_ZGV") || name == "__tls_guard") return ThreadVariable::Role::bookkeeping;
  return ThreadVariable::Role::static_shared;
}

std::vector<ThreadVariable> read_thread_variables(const std::string& file) {
  const auto header = record_at<Elf64_Ehdr>(file, 0);
  std::vector<ThreadVariable> variables;
  for (std::size_t i = 0; i < header.e_shnum; ++i) {
    const auto section = record_at<Elf64_Shdr>(file, header.e_shoff, i);
    if (section.sh_type != SHT_SYMTAB) continue;
    const auto names = record_at<Elf64_Shdr>(file, header.e_shoff, section.sh_link);
    for (std::size_t j = 0; j < section.sh_size / sizeof(Elf64_Sym); ++j) {
      const auto symbol = record_at<Elf64_Sym>(file, section.sh_offset, j);
      if (ELF64_ST_TYPE(symbol.st_info) != STT_TLS || symbol.st_size == 0) continue;
      const std::string name = &file.at(names.sh_offset + symbol.st_name);
      variables.push_back({short_name(name), symbol.st_value, symbol.st_size, role_of(name)});
    }
  }
  return variables;
}

std::size_t loaded_size(const std::string& file) {
  const auto header = record_at<Elf64_Ehdr>(file, 0);
  std::size_t size = 0;
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = record_at<Elf64_Phdr>(file, header.e_phoff, i);
    if (segment.p_type == PT_LOAD) size = std::max(size, segment.p_vaddr + segment.p_memsz);
  }
  return size;
}

}  // namespace

Module::Module(const std::string& bytes)
    : SharedLibrary(bytes),
      base_(base_address()),
      size_(loaded_size(bytes)),
      thread_variables_(read_thread_variables(bytes)) {
  for (const ThreadVariable& variable : thread_variables_) {
    if (variable.role == ThreadVariable::Role::static_shared && variable.size > max_static_shared) {
      throw Error(formatted(R"(the __shared__ variable "{}" takes {} bytes, and CUDA allows {})",
                            variable.name, variable.size, max_static_shared));
    }
  }
}

}  // namespace argand::emulator

#include "compile/original/entry_code.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "base/format.hpp"
#include "base/text.hpp"

namespace argand {
namespace {

/// Then a line each for the language, the entry and every argument, a zero byte, and the types.
constexpr std::string_view description_marker = "argand-original 1\n";
constexpr std::size_t bytes_per_type = 3;

/// The values of GCC's __builtin_classify_type.
enum TypeClass {
  void_class = 0,
  last_integer_class = 4,
  real_class = 8,
  complex_class = 9,
  record_class = 12
};

void read_type_bytes(std::string_view bytes, OriginalValue& value) {
  const int type_class = static_cast<unsigned char>(bytes[0]);
  const std::size_t size = static_cast<unsigned char>(bytes[1]);
  ScalarType& type = value.type;
  type = {type_class == void_class ? ScalarKind::none : ScalarKind::other};
  if (type_class > void_class && type_class <= last_integer_class) {
    const bool is_string = value.is_pointer && size == 1;
    if (!is_string) type = sized_type(ScalarKind::integer, size);
  }
  if (type_class == real_class) type = sized_type(ScalarKind::real, size);
  if (type_class == complex_class || type_class == record_class)
    type = sized_type(ScalarKind::complex, size);
  if (type.format == Format::extended && bytes[2] != 0) type.format = Format::binary128;
}

/// The table of sections comes last, so a file that was cut short lacks it.
bool is_whole_elf_file(std::string_view code) {
  Elf64_Ehdr header{};
  if (!code.starts_with(ELFMAG) || code.size() < sizeof(header)) return false;
  std::memcpy(&header, code.data(), sizeof(header));
  return header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize <= code.size();
}

/// In `T f(T z, T c)`, T is complex. In `complex<T> f(complex<T> z, T x)`, it is real.
bool stands_for_real(const Routine& routine, const std::string& parameter) {
  if (std::ranges::any_of(routine.arguments, [&](const RoutineValue& argument) {
        return contains(argument.type, "<" + parameter + ">");
      })) {
    return true;
  }
  const auto z = std::ranges::find_if(routine.arguments, [](const RoutineValue& argument) {
    return argument.kind == ScalarKind::complex || argument.kind == ScalarKind::other;
  });
  return z == routine.arguments.end() || z->type != parameter;
}

}  // namespace

EntryCall entry_call_of(const Routine& routine, HostLanguage language, Precision preferred) {
  EntryCall call{.name = routine.name,
                 .scope = routine.scope,
                 .callee = routine.name,
                 .returns = routine.result.kind != ScalarKind::none};
  const std::string real(type_name(preferred));
  const std::string complex = formatted("std::complex<{}>", real);
  for (const std::string& parameter : routine.template_types) {
    call.declarations += formatted("typedef {} {};\n",
                                   stands_for_real(routine, parameter) ? real : complex, parameter);
  }
  if (language == HostLanguage::c) {
    // A C99 inline function has no code of its own until it is declared extern.
    call.declarations = formatted("extern __typeof__({0}) {0};\n", routine.name);
  } else {
    call.callee = (routine.scope.empty() ? "::" : "::" + routine.scope + "::") + routine.name;
  }
  for (RoutineValue value : routine.arguments) {
    if (value.type == "auto") value.type = call.arguments.empty() ? complex : real;
    call.arguments.push_back({value, value.is_pointer});
  }
  return call;
}

std::string entry_code(const EntryCall& call) {
  std::string text =
      formatted("{}{}\n{}\n", description_marker, call.is_fortran ? "fortran" : "c", call.name);
  // The user's warning flags leave a system header alone.
  std::string code = "#pragma GCC system_header\n#include <original/entry.h>\n";
  if (!call.scope.empty()) code += formatted("namespace {} {{\n", call.scope);
  code += "ARGAND_OPEN_SCOPE\n" + call.declarations;
  std::vector<std::string> passed;
  std::string types;
  for (const auto& [value, by_address, descriptor_rank] : call.arguments) {
    const std::size_t i = passed.size();
    code += formatted("typedef {} argand_type_{};\n", value.type, i);
    passed.push_back(by_address ? formatted("ARGAND_POINTER(argand_type_{0}, argand_at[{0}])", i)
                                : formatted("*(argand_type_{0}*)argand_at[{0}]", i));
    text += formatted("{:d}{:d}{:c}{}\n", value.is_pointer, value.is_output, '0' + descriptor_rank,
                      value.name);
    types += formatted("ARGAND_TYPE(argand_type_{}), ", i);
  }
  std::string body = formatted("{}({}{})", call.callee, join(passed, ", "), call.hidden_arguments);
  if (call.returns) {
    code += formatted("extern void** argand_at;\ntypedef __typeof__({}) argand_result;\n", body);
    body = formatted(
        "argand_result argand_w = {}; __builtin_memcpy(argand_to, &argand_w, "
        "sizeof argand_w)",
        body);
  }
  code += formatted(
      "ARGAND_EXPORT void argand_original(void** argand_at, void* argand_to) {{ {}; }}\n", body);
  code += formatted("ARGAND_DESCRIBE(\"{}\", {}, {}{})\nARGAND_CLOSE_SCOPE\n",
                    replace_all(text, "\n", "\\n"), passed.size() + 1, types,
                    call.returns ? "ARGAND_TYPE(argand_result)" : "ARGAND_NO_TYPE");
  return call.scope.empty() ? code : code + "}\n";
}

BuiltOriginal describe_shared_object(std::string code, const std::string& file) {
  const auto not_prebuilt = [&] {
    return Error(formatted(
        "{} is not a prebuilt original, or is damaged. Write one with `argand prebuild`.", file));
  };
  const std::size_t start = code.find(description_marker);
  const std::size_t end = code.find('\0', start);
  if (!is_whole_elf_file(code) || end == std::string::npos) throw not_prebuilt();
  const std::vector<std::string_view> lines =
      split_lines(std::string_view(code).substr(start, end - start));
  std::string_view types = std::string_view(code).substr(end + 1);
  if (lines.size() < 3 || types.size() < bytes_per_type * (lines.size() - 2)) throw not_prebuilt();

  BuiltOriginal built{
      .file = file, .entry = std::string(lines[2]), .ignores_case = lines[1] == "fortran"};
  for (const std::string_view line : std::span(lines).subspan(3)) {
    if (line.size() < 3) throw not_prebuilt();
    OriginalValue& value = built.call.arguments.emplace_back();
    value = {.name = std::string(line.substr(3)),
             .is_pointer = line[0] == '1',
             .is_output = line[1] == '1',
             .descriptor_rank = line[2] - '0'};
    read_type_bytes(types, value);
    types.remove_prefix(bytes_per_type);
  }
  read_type_bytes(types, built.call.result);
  const auto z = std::ranges::find_if(
      built.call.arguments, [](const OriginalValue& each) { return each.type.is_complex(); });
  if (z != built.call.arguments.end() && z->type.format == Format::float32) {
    built.precision = Precision::float32;
  }
  built.code = std::move(code);
  return built;
}

}  // namespace argand

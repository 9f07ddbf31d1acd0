#include "compile/original/fortran_entry.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>

#include "base/format.hpp"
#include "base/text.hpp"

namespace argand {
namespace {

struct DumpedSymbol {
  std::string label;  ///< From bind(C).
  /// Such as "type spec" and "attributes".
  std::map<std::string, std::string> fields;

  std::string field(const std::string& name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : found->second;
  }
  bool has(std::string_view attribute) const {
    std::string words = field("attributes");
    return words.size() > 2 && is_one_of(attribute, words.substr(1, words.size() - 2));
  }
};

struct DumpedUnit {
  std::string name;
  std::size_t indent = 0;  ///< 0 outside any other unit, and 2 more for each CONTAINS.
  std::map<std::string, DumpedSymbol> symbols;

  DumpedSymbol symbol(const std::string& symbol_name) const {
    const auto found = symbols.find(symbol_name);
    return found == symbols.end() ? DumpedSymbol{} : found->second;
  }
};

struct DumpedProcedure {
  Routine routine;
  DumpedSymbol self;
  const DumpedUnit* unit;
};

std::string quoted_after(std::string_view line, std::string_view label) {
  const std::size_t at = line.find(label);
  if (at == std::string_view::npos) return "";
  line.remove_prefix(line.find('\'', at) + 1);
  return std::string(line.substr(0, line.find('\'')));
}

std::vector<std::string> words_in(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

std::vector<DumpedUnit> read_dump(std::string_view dump) {
  constexpr std::string_view heading = "procedure name = ";
  std::vector<DumpedUnit> units;
  DumpedSymbol* symbol = nullptr;
  bool in_symbols = false;
  for (const std::string_view line : split_lines(dump)) {
    const std::string_view text = trim(line);
    const std::size_t colon = text.find(':');
    if (text.starts_with(heading)) {
      units.push_back({std::string(text.substr(heading.size())), line.find(heading)});
      symbol = nullptr;
      in_symbols = true;
    } else if (text.starts_with("code:")) {
      in_symbols = false;
    } else if (in_symbols && text.starts_with("symtree:")) {
      symbol = &units.back().symbols[quoted_after(text, "symtree:")];
      symbol->label = quoted_after(text, "binding_label:");
    } else if (in_symbols && symbol != nullptr && colon != std::string_view::npos) {
      symbol->fields.emplace(trim(text.substr(0, colon)), trim(text.substr(colon + 1)));
    }
  }
  return units;
}

/// Its `type` is the C type, or empty if there is none.
RoutineValue value_of_symbol(const std::string& name, const DumpedSymbol& symbol) {
  static const std::map<int, std::string> reals{
      {4, "float"}, {8, "double"}, {10, "long double"}, {16, "_Float128"}};
  static const std::map<int, std::string> integers{
      {1, "signed char"}, {2, "short"}, {4, "int"}, {8, "long"}};
  RoutineValue value{
      .name = name, .is_pointer = symbol.has("DIMENSION"), .is_output = symbol.has("DUMMY(OUT)")};
  const std::vector<std::string> type = words_in(symbol.field("type spec"));
  if (type.size() < 2 || symbol.has("POINTER") || symbol.has("ALLOCATABLE") ||
      (symbol.has("PROCEDURE") && symbol.field("Formal arglist").empty())) {
    return value;
  }
  const auto kind = static_cast<int>(std::strtol(type[1].c_str(), nullptr, 10));
  if (is_one_of(type[0], "(INTEGER (LOGICAL") && integers.contains(kind)) {
    value.kind = ScalarKind::integer;
    value.type = integers.at(kind);
  } else if (is_one_of(type[0], "(REAL (COMPLEX") && reals.contains(kind)) {
    value.kind = type[0] == "(REAL" ? ScalarKind::real : ScalarKind::complex;
    value.type = (value.kind == ScalarKind::real ? "" : "_Complex ") + reals.at(kind);
    value.precision = kind == 4 ? Precision::float32 : Precision::float64;
  }
  return value;
}

std::vector<DumpedProcedure> callable_procedures(const std::vector<DumpedUnit>& units) {
  std::vector<DumpedProcedure> procedures;
  const DumpedUnit* outer = nullptr;
  for (const DumpedUnit& unit : units) {
    if (unit.indent == 0) outer = &unit;
    if (outer == nullptr) continue;
    const bool in_module = unit.indent == 2 && outer->symbol(outer->name).has("MODULE");
    const DumpedSymbol self = outer->symbol(unit.name);
    if ((unit.indent != 0 && !in_module) || !self.has("PROCEDURE")) continue;
    Routine routine{.name = unit.name, .scope = in_module ? outer->name : ""};
    routine.result.kind = ScalarKind::none;
    if (self.has("FUNCTION")) {
      const std::string result = self.field("result");
      const bool is_own = result.empty() || result == unit.name;
      routine.result = value_of_symbol(unit.name, is_own ? self : unit.symbol(result));
    }
    for (const std::string& name : words_in(self.field("Formal arglist"))) {
      routine.arguments.push_back(value_of_symbol(name, unit.symbol(name)));
    }
    procedures.push_back({routine, self, &unit});
    if (!in_module) continue;
    // A generic name is a set of overloads.
    for (const auto& [name, symbol] : outer->symbols) {
      if (!is_one_of(unit.name, symbol.field("Generic interfaces"))) continue;
      routine.name = name;
      procedures.push_back({routine, self, &unit});
    }
  }
  return procedures;
}

bool is_same_routine(const Routine& a, const Routine& b) {
  return a.name == b.name && a.scope == b.scope &&
         std::ranges::equal(a.arguments, b.arguments, {}, &RoutineValue::type, &RoutineValue::type);
}

DumpedProcedure choose_procedure(const Original& original, const std::vector<DumpedUnit>& units,
                                 EntryRole role, Precision preferred) {
  std::vector<DumpedProcedure> procedures = callable_procedures(units);
  const std::vector<Routine> written = list_routines(original);
  std::vector<Routine> routines;
  for (DumpedProcedure& procedure : procedures) {
    const auto found = std::ranges::find(written, procedure.unit->name, &Routine::name);
    if (found != written.end()) procedure.routine.position = found->position;
    routines.push_back(procedure.routine);
  }
  const Routine chosen = choose_entry(original, routines, role, preferred);
  return *std::ranges::find_if(procedures, [&](const DumpedProcedure& each) {
    return is_same_routine(each.routine, chosen);
  });
}

bool only_reads_complex_arguments(const DumpedProcedure& procedure) {
  return std::ranges::all_of(procedure.routine.arguments, [&](const RoutineValue& argument) {
    const DumpedSymbol symbol = procedure.unit->symbol(argument.name);
    return argument.kind != ScalarKind::complex || symbol.has("DUMMY(IN)") || symbol.has("VALUE");
  });
}

}  // namespace

FortranEntry find_fortran_entry(const Original& original, std::string_view dump, EntryRole role,
                                Precision preferred) {
  const std::vector<DumpedUnit> units = read_dump(dump);
  const DumpedProcedure procedure = choose_procedure(original, units, role, preferred);
  const Routine& routine = procedure.routine;
  const auto refuse = [&](const std::string& what) {
    return SourceError(original.file, routine.position,
                       formatted("{} of {} is not a plain number", what, routine.name),
                       {wrap_the_routine});
  };
  const bool returns = routine.result.kind != ScalarKind::none;
  if (returns && (routine.result.type.empty() || routine.result.is_pointer)) {
    throw refuse("the result");
  }
  if (role == EntryRole::map && !returns && only_reads_complex_arguments(procedure)) {
    throw SourceError(
        original.file, routine.position, routine.name + " gives no complex result",
        {"It must store one in an argument that is not intent(in) or value.", wrap_the_routine});
  }

  FortranEntry entry{.call = {.name = routine.name,
                              .callee = "argand_routine",
                              .returns = returns,
                              .is_fortran = true},
                     .symbol = procedure.self.label,
                     .position = routine.position};
  if (entry.symbol.empty()) {
    const std::string& name = procedure.unit->name;
    entry.symbol =
        routine.scope.empty() ? name + "_" : formatted("__{}_MOD_{}", routine.scope, name);
  }
  std::vector<std::string> prototype;
  std::string hidden_types;
  for (const RoutineValue& value : routine.arguments) {
    const DumpedSymbol symbol = procedure.unit->symbol(value.name);
    const std::string shape = symbol.field("Array spec");
    const bool has_descriptor = contains(shape, "AS_ASSUMED_SHAPE");
    if (value.type.empty() || contains(shape, "AS_ASSUMED_RANK") ||
        (has_descriptor && procedure.self.has("BIND(C)"))) {
      throw refuse("argument " + value.name);
    }
    const auto rank = has_descriptor ? std::strtol(shape.c_str() + 1, nullptr, 10) : 0;
    entry.call.arguments.push_back({value, !symbol.has("VALUE"), static_cast<int>(rank)});
    prototype.push_back(symbol.has("VALUE") ? value.type : "void*");
    if (symbol.has("VALUE") && symbol.has("OPTIONAL")) {
      hidden_types += ", _Bool";
      entry.call.hidden_arguments += ", 1";
    }
  }
  entry.call.declarations = formatted("extern {} argand_routine({}{}) __asm__(\"{}\");\n",
                                      returns ? routine.result.type : "void", join(prototype, ", "),
                                      hidden_types, entry.symbol);
  return entry;
}

}  // namespace argand

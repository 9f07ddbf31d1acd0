#include "tools/draft/draft.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "source/routines.hpp"
#include "source/sketch.hpp"
#include "tools/draft/draft_code.hpp"
#include "tools/draft/draft_passes.hpp"
#include "tools/draft/draft_source.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// A TOML string that can't end the comment which holds it.
std::string toml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool ends_comment = letter == '/' && quoted.ends_with('*');
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (ends_comment || static_cast<unsigned char>(letter) < ' ') {
      quoted += formatted("\\u{:04x}", static_cast<int>(letter));
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

bool can_be_parameter(const RoutineValue& argument) {
  if (argument.is_pointer || argument.kind == ScalarKind::other) return false;
  try {
    parse_sketch("", formatted("/* argand\nparams.{} = 1\n*/", toml_quoted(argument.name)));
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// The entry, with the types that only its headers or a template's habits tell.
Routine typed_entry(const Original& original) {
  Routine entry = find_entry(original);
  if (original.is_fortran()) return entry;
  // The search above has reported any failure on the user's own lines.
  Original whole = original;
  whole.text = text_with_own_headers(original);
  whole.entry = entry.scope.empty() ? entry.name : entry.scope + "::" + entry.name;
  if (whole.text != original.text) entry = find_entry(whole);
  const bool has_complex =
      std::ranges::count(entry.arguments, ScalarKind::complex, &RoutineValue::kind) != 0;
  for (RoutineValue& argument : entry.arguments) {
    if (argument.kind != ScalarKind::other ||
        std::ranges::count(entry.template_types, argument.type) == 0) {
      continue;
    }
    const bool is_like_z = !has_complex && argument.type == entry.arguments.front().type;
    argument.kind = is_like_z ? ScalarKind::complex : ScalarKind::real;
  }
  return entry;
}

class Drafter {
 public:
  explicit Drafter(const Original& original) : original_(original), entry_(typed_entry(original)) {
    const auto& arguments = entry_.arguments;
    const bool returns = entry_.result.kind != ScalarKind::none;
    if (arguments.empty()) {
      throw SourceError(original.file, entry_.position,
                        formatted("{} takes no complex argument", entry_.name));
    }
    std::vector<const RoutineValue*> candidates;
    // A type from another file may be complex, if nothing else is.
    for (const ScalarKind kind : {ScalarKind::complex, ScalarKind::other}) {
      if (!candidates.empty()) break;
      for (const RoutineValue& argument : arguments) {
        if (argument.kind == kind) candidates.push_back(&argument);
      }
    }
    if (candidates.empty()) candidates.push_back(&arguments.front());
    // The same choice as when the original is bound to a sketch.
    if (!returns) {
      const auto output =
          std::ranges::find_if(candidates.rbegin(), candidates.rend(), &RoutineValue::is_output);
      output_ = output == candidates.rend() ? candidates.back() : *output;
      if (candidates.size() > 1) std::erase(candidates, output_);
    }
    const auto z = std::ranges::find(candidates, "z", &RoutineValue::name);
    input_ = z == candidates.end() ? candidates.front() : *z;
  }

  std::string front_matter(const fs::path& sketch_folder) const {
    const fs::path file = fs::absolute(original_.file).lexically_normal();
    const fs::path named = sketch_folder.empty() ? file : fs::proximate(file, sketch_folder);
    std::string text =
        formatted("/* argand\n[reference]\nfile = {}\n", toml_quoted(named.string()));
    if (entry_.name != "f" || !original_.entry.empty()) {
      text += formatted("entry = {}\n",
                        toml_quoted(original_.entry.empty() ? entry_.name : original_.entry));
    }
    std::vector<std::string> flags;
    for (const std::string& flag : original_.flags) {
      if (is_harmless_flag(flag)) {
        flags.push_back(toml_quoted(flag));
      } else {
        text += formatted("# {} Give {} with --reference-flags: a sketch may not hold it.\n",
                          draft_marker, toml_quoted(flag));
      }
    }
    if (!flags.empty()) text += formatted("flags = [{}]\n", join(flags, ", "));
    return text + parameters() + "*/\n";
  }

  std::string fortran_skeleton() const {
    std::string text = formatted("// {:<21}{}\n", "Fortran", "Here");
    for (const Equivalent& row : equivalents()) {
      text += formatted("// {:<21}{:<29}{}\n", row.fortran, row.sketch, row.remark);
    }
    std::vector<std::string> helpers;
    for (const Routine& routine : list_routines(original_)) {
      if (routine.name != entry_.name) helpers.push_back(routine.name);
    }
    if (!helpers.empty()) {
      text += formatted("\n// {} Above f, write the helpers that it needs of these: {}.\n",
                        draft_marker, join(helpers, ", "));
    }
    const std::string z = can_be_parameter(*input_) ? input_->name : "z";
    text += formatted("\ncomplex f(complex {}) {{\n  // {} Translate {}:\n", z, draft_marker,
                      entry_.name);
    for (const std::string_view line : split_lines(
             std::string_view(original_.text).substr(entry_.begin, entry_.end - entry_.begin))) {
      // A backslash at the end would carry the comment on to the next line.
      text += formatted("  // {}{}\n", line, trim(line).ends_with('\\') ? " ." : "");
    }
    return text + formatted("  return {};\n}}\n", z);
  }

  std::string translation() const {
    const bool is_c = original_.language() == HostLanguage::c;
    const Precision precision = input_->precision.value_or(Precision::float64);
    std::string text = adapt_to_device(code_needed_by(original_, entry_.name));
    text = avoid_sketch_names(std::move(text), is_c);
    if (!uses_cucomplex()) text = translate_types(std::move(text), precision);
    text = translate_functions(std::move(text), uses_cucomplex() ? Precision::float64 : precision,
                               is_c);
    if (is_already_f()) return text;

    DraftCode code(std::move(text));
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code.at(i) == "f" && code.at(i + 1) == "(" && !is_one_of(code.at(i - 1), ". ->")) {
        code.replace(i, i, "ported_f");
      }
    }
    return code.edited() + "\n" + wrapper();
  }

 private:
  bool uses_cucomplex() const { return contains(original_.text, "cuComplex.h"); }

  bool is_already_f() const {
    return entry_.name == "f" && entry_.scope.empty() && entry_.arguments.size() == 1 &&
           entry_.template_types.empty() && output_ == nullptr && !input_->is_pointer &&
           !input_->is_output &&
           std::ranges::count(list_routines(original_), "f", &Routine::name) == 1;
  }

  bool is_extra(const RoutineValue& argument) const {
    return &argument != input_ && &argument != output_;
  }

  std::string parameters() const {
    std::string values;
    std::string tasks;
    for (const RoutineValue& argument : entry_.arguments) {
      if (!is_extra(argument)) continue;
      if (!can_be_parameter(argument)) {
        tasks += formatted(
            "# {} {} can't be a parameter, by its name or its type. Call {} from a "
            "routine that supplies it, and make that the entry.\n",
            draft_marker, argument.name, entry_.name);
        continue;
      }
      // Not 0 or 1, which would hide a wrong product or power.
      std::string_view value = argument.kind == ScalarKind::integer ? "3" : "1.5";
      if (argument.kind == ScalarKind::complex) value = R"("1.5+0.25i")";
      values += formatted("{} = {}\n", argument.name, value);
    }
    if (values.empty()) return tasks;
    return formatted("{}[params]\n# {} These values are made up. Put in your own.\n{}", tasks,
                     draft_marker, values);
  }

  /// A sketch's f, which hands the parameters to the routine.
  std::string wrapper() const {
    const auto unused = [&](std::string name) {
      while (std::ranges::any_of(entry_.arguments,
                                 [&](const RoutineValue& argument) {
                                   return is_extra(argument) && argument.name == name;
                                 }) ||
             name == entry_.name) {
        name += '_';
      }
      return name;
    };
    const std::string z = unused("z");
    const std::string result = output_ == input_ ? z : unused("result");
    std::vector<std::string> arguments;
    for (const RoutineValue& argument : entry_.arguments) {
      if (is_extra(argument)) {
        arguments.push_back(can_be_parameter(argument) ? argument.name : "{}");
      } else {
        arguments.push_back((argument.is_pointer ? "&" : "") + (&argument == input_ ? z : result));
      }
    }
    const std::string call =
        formatted("{}{}{}({})", entry_.scope,
                  entry_.scope.empty() ? "" : "::", entry_.name == "f" ? "ported_f" : entry_.name,
                  join(arguments, ", "));
    std::string type = "complex";
    if (uses_cucomplex() && !contains(input_->type, "complex")) type = input_->type;
    if (output_ == nullptr) return formatted("{0} f({0} {1}) {{ return {2}; }}\n", type, z, call);
    return formatted("{0} f({0} {1}) {{\n{2}  {3};\n  return {4};\n}}\n", type, z,
                     output_ == input_ ? "" : formatted("  {} {}{{}};\n", type, result), call,
                     result);
  }

  const Original& original_;
  Routine entry_;
  const RoutineValue* input_ = nullptr;
  const RoutineValue* output_ = nullptr;  ///< Null if the routine returns its result.
};

std::vector<DraftTask> tasks_marked_in(std::string_view text) {
  std::vector<DraftTask> tasks;
  int number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    line = trim(line);
    if (!line.starts_with("// ") && !line.starts_with("# ")) continue;
    line.remove_prefix(line.find(' ') + 1);
    if (!line.starts_with(draft_marker)) continue;
    line = trim(line.substr(draft_marker.size()));
    if (line.ends_with(':')) line.remove_suffix(1);
    tasks.push_back({number, std::string(line)});
  }
  return tasks;
}

}  // namespace

Draft draft_port(const Original& original, const fs::path& sketch_folder) {
  if (original.language() == HostLanguage::prebuilt) {
    throw Error(formatted("{}: a draft needs the routine's source, not a library", original.file));
  }
  const Drafter drafter(original);
  Draft draft{.is_skeleton = original.is_fortran()};
  draft.text =
      tidy_blank_lines(drafter.front_matter(sketch_folder) + "\n" +
                       (draft.is_skeleton ? drafter.fortran_skeleton() : drafter.translation()));
  draft.tasks = tasks_marked_in(draft.text);
  return draft;
}

}  // namespace argand

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compile/original/entry_code.hpp"
#include "source/kernel_spec.hpp"

namespace argand {
namespace {

class OriginalBinder {
 public:
  OriginalBinder(const BuiltOriginal& built, const Sketch& sketch)
      : built_(built), sketch_(sketch), call_(built.call) {}

  OriginalCall bind() {
    if (call_.result.type.kind == ScalarKind::other) {
      fail(formatted("the result of {} is not a plain number", built_.entry), wrap_the_routine);
    }
    for (OriginalValue& argument : call_.arguments) {
      if (argument.type.kind == ScalarKind::other) {
        fail(formatted("argument {} of {} is not a plain number", argument.name, built_.entry),
             wrap_the_routine);
      }
      argument.parameter = index_in(sketch_.parameters, argument.name);
      if (sketch_.kernels) argument.buffer = index_in(sketch_.kernels->buffers, argument.name);
    }
    if (!sketch_.kernels) {
      place_variable();
    } else if (std::ranges::all_of(call_.arguments,
                                   [](const OriginalValue& each) { return each.buffer < 0; })) {
      fail(formatted("no argument of {} names a buffer", built_.entry),
           "Its arguments are matched by name with [buffers] and [params].");
    }
    for (int i = 0; i < std::ssize(call_.arguments); ++i) check(i);
    return call_;
  }

 private:
  [[noreturn]] void fail(std::string message, std::string cure) const {
    throw SourceError(built_.file, built_.position, std::move(message), {std::move(cure)});
  }

  template <class Named>
  int index_in(const std::vector<Named>& list, const std::string& name) const {
    int found = -1;
    for (int i = 0; i < std::ssize(list); ++i) {
      if ((built_.ignores_case ? lower_case(list[i].name) : list[i].name) != name) continue;
      if (found >= 0) {
        fail(formatted("{} could be {} or {}", name, list[found].name, list[i].name),
             "Fortran ignores case. Rename one of them in the sketch.");
      }
      found = i;
    }
    return found;
  }

  /// z and a subroutine's result are the complex arguments that no parameter names.
  void place_variable() {
    std::vector<OriginalValue>& arguments = call_.arguments;
    std::vector<int> free;
    for (int i = 0; i < std::ssize(arguments); ++i) {
      if (arguments[i].type.is_complex() && arguments[i].parameter < 0) free.push_back(i);
    }
    if (free.empty()) {
      fail(formatted("{} has no complex argument to be z", built_.entry),
           "It needs one that no parameter names. Another routine can be chosen with --entry.");
    }
    if (call_.result.type.kind == ScalarKind::none) {
      const auto is_output = [&](int i) { return arguments[i].is_output; };
      const auto output = std::ranges::find_if(free.rbegin(), free.rend(), is_output);
      if (output == free.rend() && !built_.ignores_case) {
        fail(formatted("{} gives no result", built_.entry),
             "It must return one, or store it through a complex pointer or reference.");
      }
      call_.result_argument = output == free.rend() ? free.back() : *output;
      if (free.size() > 1) std::erase(free, call_.result_argument);
    }
    const auto z = std::ranges::find_if(free, [&](int i) { return arguments[i].name == "z"; });
    arguments[z == free.end() ? free.front() : *z].is_variable = true;
  }

  void check(int index) const {
    const OriginalValue& argument = call_.arguments[index];
    const ScalarKind type = argument.type.kind;
    const std::string subject = formatted("argument {} of {}", argument.name, built_.entry);
    if (argument.buffer >= 0) {
      const ScalarKind held = sketch_.kernels->buffers[argument.buffer].type;
      if (held != type) {
        fail(formatted("{} is {}, but the buffer is {}", subject, kind_name(type), kind_name(held)),
             "Change its type in [buffers].");
      }
      if (!built_.ignores_case && !argument.is_pointer && !argument.is_output) {
        fail(subject + " names a buffer, but is no pointer", "Make it one, or rename it.");
      }
    } else if (built_.ignores_case && argument.is_pointer) {
      fail(subject + " is an array",
           sketch_.kernels ? "Only a buffer can fill it." : wrap_the_routine);
    } else if (argument.parameter >= 0) {
      const auto given = sketch_.parameters[argument.parameter].type;
      if (given > type) {
        fail(formatted("{} is {}, but the parameter is {}", subject, kind_name(type),
                       kind_name(given)),
             formatted("Write it in [params] as in: {}", example_line(argument)));
      }
    } else if (!argument.is_variable && index != call_.result_argument &&
               !(built_.ignores_case && argument.is_output)) {
      fail(formatted("{} has no value: {} has no parameter of that name", subject, sketch_.file),
           formatted("Add it to [params], as in: {}", example_line(argument)));
    }
  }

  static std::string example_line(const OriginalValue& argument) {
    if (argument.type.is_complex()) return argument.name + R"( = "1+0i")";
    return argument.name + (argument.type.kind == ScalarKind::integer ? " = 1" : " = 1.0");
  }

  const BuiltOriginal& built_;
  const Sketch& sketch_;
  OriginalCall call_;
};

}  // namespace

Program bind_original(const BuiltOriginal& built, const Sketch& sketch, Precision precision) {
  return {
      .code = built.code, .precision = precision, .original = OriginalBinder(built, sketch).bind()};
}

}  // namespace argand

#include "tools/course/check.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "numbers/number_text.hpp"
#include "tools/course/grader.hpp"

namespace argand {

std::string FailedValue::where() const {
  std::string text;
  if (input) {
    text = formatted("f({})", format_complex(*input, precision));
  } else {
    std::size_t rest = index;
    for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
      text.insert(0, formatted("[{}]", rest % shape[axis]));
    }
    text.insert(0, buffer);
  }
  return arguments.empty() ? text : formatted("{} with {}", text, describe_arguments(arguments));
}

std::string FailedValue::expected_text() const {
  return format_scalar(expected, sketch_type(type, precision));
}

std::string FailedValue::actual_text() const {
  return format_scalar(actual, sketch_type(type, precision));
}

const CheckResult* CheckReport::first_failure() const {
  const auto found = std::ranges::find_if(verdicts, [](const CheckResult& verdict) {
    return verdict.outcome == CheckOutcome::failed || verdict.outcome == CheckOutcome::unfinished;
  });
  return found == verdicts.end() ? nullptr : &*found;
}

CheckReport check_answer(Runtime& runtime, const Lesson& lesson, const std::string& file,
                         const std::string& text, const CheckOptions& options) {
  return Grader(runtime, lesson, options.stop).check(file, text, options);
}

}  // namespace argand

#pragma once

#include <cstddef>
#include <vector>

#include "render/report/output.hpp"
#include "tools/course/submissions.hpp"
#include "tools/course/verify.hpp"

namespace argand::cli {

Json to_json(const CheckReport& report);
Json to_json(const std::vector<VerifiedAnswer>& answers);
Json to_json(const std::vector<Grade>& grades);

/// Diagnostics go to standard error.
void print_check(const Lesson& lesson, const CheckReport& report);

/// `margins` adds why each answer fails, and how much of each tolerance it used.
void print_verification(const Lesson& lesson, const std::vector<VerifiedAnswer>& answers,
                        bool margins);

/// Both go to standard error, the progress only if that is a terminal.
void print_grading_progress(std::size_t done, std::size_t count);
void print_grade_totals(const std::vector<Grade>& grades);

}  // namespace argand::cli

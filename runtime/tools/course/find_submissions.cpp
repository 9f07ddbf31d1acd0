// Works out, from paths alone, whose answer each file is and to which lesson.

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "tools/course/submissions.hpp"

namespace argand {
namespace {

struct HandedIn {
  Submission submission;
  std::vector<std::string> names;  ///< The parts of its path, without the lesson's id.
  bool is_unreadable_folder = false;
};

/// As long as `name`, and the same however its words are joined or capitalised.
std::string loosely_spelt(std::string_view name) {
  std::string loose = lower_case(name);
  std::ranges::replace_if(loose, [](char c) { return c == '_' || c == ' '; }, '-');
  return loose;
}

/// An editor may add ".txt" to the name that it was given.
std::filesystem::path without_txt(std::filesystem::path file) {
  return lower_case(file.extension().string()) == ".txt" ? file.replace_extension() : file;
}

bool is_sketch_name(const std::filesystem::path& file) {
  return lower_case(without_txt(file).extension().string()) == ".cu";
}

std::string why_no_sketch(const std::filesystem::path& file) {
  if (is_sketch_name(file)) return {};
  return is_one_of(lower_case(file.extension().string()), ".zip .tar .gz .tgz .bz2 .xz .7z .rar")
             ? "it is an archive: unpack it, and grade again"
             : "it is not a .cu file";
}

/// Every file, and every folder that is empty or can't be read, so that no student is left out.
void collect_handed_in(const std::filesystem::path& folder, const std::filesystem::path& within,
                       std::vector<HandedIn>& found) {
  const std::size_t before = found.size();
  std::error_code failure;
  std::filesystem::directory_iterator entries(folder / within, failure);
  for (; !failure && entries != std::filesystem::directory_iterator(); entries.increment(failure)) {
    const std::string name = entries->path().filename().string();
    if (name.starts_with('.') || name == "__MACOSX") continue;
    std::error_code ignored;
    const std::filesystem::file_status status = entries->symlink_status(ignored);
    if (std::filesystem::is_directory(status)) {
      collect_handed_in(folder, within / name, found);
    } else {
      // A link could lead to the solution, and a pipe would never end.
      found.push_back({{.file = within / name,
                        .problem = std::filesystem::is_regular_file(status)
                                       ? why_no_sketch(name)
                                       : "it is a link, or otherwise not a plain file"}});
    }
  }
  if (within.empty()) {
    if (failure) throw Error(formatted("cannot read {}: {}", folder.string(), failure.message()));
  } else if (failure) {
    found.push_back({.submission = {.file = within / "",
                                    .problem = "the folder can't be read: " + failure.message()},
                     .is_unreadable_folder = true});
  } else if (found.size() == before) {
    found.push_back({{.file = within / "", .problem = "the folder is empty"}});
  }
}

/// The one that the file is named after, or else the one with the longest id in its path.
const Lesson* lesson_named_in(const std::filesystem::path& file, const Course& course) {
  if (const Lesson* named = course.find(without_txt(file).stem().string())) return named;
  const std::string path = loosely_spelt(file.string());
  const Lesson* longest = nullptr;
  for (const Lesson& lesson : course.lessons) {
    if (contains(path, loosely_spelt(lesson.id)) &&
        (longest == nullptr || lesson.id.size() > longest->id.size())) {
      longest = &lesson;
    }
  }
  return longest;
}

/// An id that is only part of a word stays: "sine" is not taken out of "Rosine".
std::string without_lesson_id(const std::string& name, const std::string& id) {
  const auto is_within_word = [&](std::size_t place) {
    const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c > 0x7F; };
    return place > 0 && place < name.size() && is_letter(name[place - 1]) && is_letter(name[place]);
  };
  const std::size_t start = loosely_spelt(name).rfind(loosely_spelt(id));
  if (start == std::string::npos || is_within_word(start) || is_within_word(start + id.size())) {
    return name;
  }
  const std::string rest = name.substr(0, start) + name.substr(start + id.size());
  constexpr std::string_view separators = "-_. ";
  const std::size_t first = rest.find_first_not_of(separators);
  if (first == std::string::npos) return {};
  return rest.substr(first, rest.find_last_not_of(separators) + 1 - first);
}

std::vector<std::string> names_in_path(const Submission& submission) {
  std::vector<std::string> names;
  const std::filesystem::path file = without_txt(submission.file).replace_extension();
  for (const std::filesystem::path& part : file) {
    names.push_back(submission.lesson != nullptr
                        ? without_lesson_id(part.string(), submission.lesson->id)
                        : part.string());
  }
  std::erase(names, "");
  return names;
}

bool answers_a_lesson_twice(const std::vector<HandedIn*>& files) {
  std::set<const Lesson*> answered;
  return std::ranges::any_of(files, [&](const HandedIn* each) {
    const Submission& submission = each->submission;
    return submission.lesson != nullptr && is_sketch_name(submission.file) &&
           !answered.insert(submission.lesson).second;
  });
}

/// `files` share their first `depth` names. If those are not one student's, as when they are a
/// section's, the next name is added.
void name_students(const std::vector<HandedIn*>& files, std::size_t depth) {
  const bool goes_deeper = depth == 0 || answers_a_lesson_twice(files);
  std::map<std::string, std::vector<HandedIn*>> by_next_name;
  for (HandedIn* each : files) {
    each->submission.student = join(std::span(each->names).first(depth), "/");
    if (goes_deeper && each->names.size() > depth) by_next_name[each->names[depth]].push_back(each);
  }
  for (const auto& [name, group] : by_next_name) name_students(group, depth + 1);
}

/// The sketches, and one other file for each student, or lesson of a student's, that has none.
std::vector<Submission> without_clutter(const std::vector<HandedIn>& files) {
  std::set<std::pair<std::string, const Lesson*>> listed;
  const auto list = [&](const Submission& submission) {
    const bool is_new = listed.emplace(submission.student, submission.lesson).second;
    listed.emplace(submission.student, nullptr);
    return is_new;
  };
  for (const HandedIn& each : files) {
    if (is_sketch_name(each.submission.file)) list(each.submission);
  }
  std::vector<Submission> submissions;
  for (const HandedIn& each : files) {
    if (list(each.submission) || is_sketch_name(each.submission.file) ||
        each.is_unreadable_folder) {
      submissions.push_back(each.submission);
    }
  }
  return submissions;
}

}  // namespace

std::vector<Submission> find_submissions(const std::filesystem::path& folder, const Course& course,
                                         const Lesson* only) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored)) {
    throw Error(formatted("{} is not a folder", folder.string()));
  }
  std::vector<HandedIn> files;
  collect_handed_in(folder, {}, files);
  const auto path_of = [](const HandedIn& each) { return each.submission.file; };
  if (std::ranges::none_of(files, is_sketch_name, path_of)) return {};
  std::ranges::sort(files, {}, path_of);

  std::vector<HandedIn*> everyone;
  for (HandedIn& each : files) {
    Submission& submission = each.submission;
    submission.lesson = only != nullptr ? only : lesson_named_in(submission.file, course);
    if (submission.lesson == nullptr && submission.problem.empty()) {
      submission.problem = "its path has no lesson's id in it";
    }
    each.names = names_in_path(submission);
    everyone.push_back(&each);
  }
  name_students(everyone, 0);
  return without_clutter(files);
}

}  // namespace argand

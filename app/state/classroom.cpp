// Moving about the course, and keeping the learner's work.

#include "state/classroom.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/storage/user_folders.hpp"

namespace argand {

namespace fs = std::filesystem;

Classroom::Classroom(Workspace& workspace, const Wake& wake)
    : workspace_(workspace),
      progress_(user_data_folder() / "progress", wake),
      checks_(
          wake,
          [&runtime = workspace.runtime()](const CheckRequest& request, const std::stop_token& stop,
                                           const auto& publish) {
            const auto tell = [&](std::size_t done, std::size_t count) {
              publish({request.attempt, done, count});
            };
            publish({.attempt = request.attempt,
                     .report = check_answer(runtime, *request.lesson, request.file, request.text,
                                            {.stop = stop, .on_progress = tell})});
          }),
      bookmark_({user_state_folder() / "course.toml", 1}) {}

void Classroom::load() {
  course_ = load_course(default_packs());
  // Under an open lesson, another window's edit would be taken as seen, and then overwritten.
  if (!lesson_) progress_.reload();
}

void Classroom::resume() {
  StoredValues bookmark = bookmark_.read();
  offers_choice_ = !bookmark.contains("place");
  last_lesson_ = bookmark["lesson"];
  if (offers_choice_ || bookmark["place"] == "playground") return;
  const bool was_in_lesson = bookmark["place"] == "lesson";
  show_contents();
  if (was_in_lesson && course_.find(last_lesson_) != nullptr) open(last_lesson_);
}

void Classroom::go_to(Place place) {
  place_ = place;
  offers_choice_ = false;
  bookmark_.change([place, lesson = last_lesson_](StoredValues& values) {
    constexpr std::array names{"playground", "contents", "lesson"};
    values["place"] = names.at(static_cast<std::size_t>(place));
    if (!lesson.empty()) values["lesson"] = lesson;
  });
}

void Classroom::put_lesson_away() {
  if (!lesson_) return;
  update();
  stop_check();
  workspace_.bring_back_sketches();
  lesson_.reset();
  report_.reset();
  check_problem_.clear();
  own_arguments_.reset();
  place_ = Place::playground;
}

void Classroom::show_playground() {
  put_lesson_away();
  go_to(Place::playground);
}

void Classroom::show_contents() {
  put_lesson_away();
  load();
  go_to(Place::contents);
}

void Classroom::open(const std::string& id) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-*): it may lie in the course that is read again
  const std::string wanted = id;
  load();
  const Lesson* found = course_.find(wanted);
  if (found == nullptr)
    throw Error(formatted(R"(There is no lesson "{}". `argand lesson list` names them.)", wanted));
  put_lesson_away();
  progress_.reload();
  lesson_ = std::make_shared<const Lesson>(*found);
  last_lesson_ = wanted;
  done_ = progress_.of(wanted);
  workspace_.set_sketches_aside();
  workspace_.add_tab(wanted + ".cu", done_.code.value_or(lesson_->starter));
  answer_id_ = workspace_.current().id();
  answer().folder = lesson_->folder;
  answer().is_answer = answer().is_kept_elsewhere = true;
  go_to(Place::lesson);

  Choices& choices = workspace_.choices;
  choices.show_detail = false;
  choices.show_reference = lesson_->shows_reference;
  choices.show_error_map = lesson_->shows_error_map;
  try {
    if (const auto& link = lesson_->original) {
      Original original = load_original(link->file);
      original.entry = link->entry;
      original.flags = link->flags;
      workspace_.attach_original(answer(), original);
      answer().original.document->is_shipped = true;
    }
    for (const fs::path& file : lesson_->companions) open_companion(file);
  } catch (const Error& error) {
    workspace_.notice = error.what();
  }
  choices.precision = lesson_->precisions.front();
  workspace_.select(answer());
  // Long front matter would fill the editor, and hide the code that there is to write.
  constexpr int longest_front_matter = 14;
  const std::string& text = answer().editor.text();
  if (const auto end = text.find("*/"); text.starts_with("/* argand") && end != std::string::npos) {
    const int line = position_of(text, end).line;
    if (line > longest_front_matter) answer().editor.go_to(line + longest_front_matter / 2, 1);
  }
}

void Classroom::open_companion(const fs::path& file) {
  for (const auto& tab : workspace_.tabs()) {
    if (tab->name() != file.filename()) continue;
    workspace_.select(*tab);
    return;
  }
  workspace_.add_example(file);
  workspace_.current().folder = file.parent_path();
}

void Classroom::show_tool() {
  switch (lesson_->tool) {
    case LessonTool::layout: workspace_.choices.show_layouts = true; break;
    case LessonTool::port: workspace_.show(Detail::port); break;
    case LessonTool::machine_code: workspace_.show(Detail::machine_code); break;
    case LessonTool::timing: workspace_.show(Detail::compare); break;
    case LessonTool::none: break;
  }
}

const Lesson* Classroom::neighbour(int step) const {
  const auto& lessons = course_.lessons;
  const auto index = std::ranges::find(lessons, lesson_->id, &Lesson::id) - lessons.begin() + step;
  return index >= 0 && index < std::ssize(lessons) ? &lessons[index] : nullptr;
}

const Lesson* Classroom::suggested_lesson() {
  const auto& lessons = course_.lessons;
  const auto last = std::ranges::find(lessons, last_lesson_, &Lesson::id) - lessons.begin();
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const Lesson& lesson = lessons[(last + i) % lessons.size()];
    if (!progress_.of(lesson.id).has_passed()) return &lesson;
  }
  return nullptr;
}

void Classroom::add_pack(const fs::path& folder) {
  std::error_code failure;
  const fs::path target = fs::canonical(folder, failure);
  if (failure) throw Error(formatted("cannot read {}: {}", folder.string(), failure.message()));
  const Course pack = load_course({target});
  if (pack.lessons.empty()) {
    throw Error(pack.problems.empty() ? "This folder has no lessons: each needs a lesson.toml."
                                      : pack.problems.front());
  }
  load();
  if (std::ranges::all_of(pack.lessons, [&](const Lesson& each) { return course_.find(each.id); }))
    throw Error("The course already has a lesson with each of these ids.");
  const fs::path packs = user_data_folder() / "packs";
  fs::create_directories(packs, failure);
  fs::path link = packs / target.filename();
  for (int number = 2; fs::exists(fs::symlink_status(link, failure)); ++number)
    link = packs / formatted("{}-{}", target.filename().string(), number);
  fs::create_directory_symlink(target, link, failure);
  if (failure) throw Error(formatted("cannot create {}: {}", link.string(), failure.message()));
  load();
  news = formatted("The pack is at the end of the list. To remove it, delete the link {}.",
                   link.string());
}

void Classroom::save_answers(const fs::path& folder) {
  load();
  int count = 0;
  for (const Lesson& lesson : course_.lessons) {
    const LessonProgress done = progress_.of(lesson.id);
    const auto& code = done.has_passed() ? done.passed_code : done.code;
    if (!code) continue;
    std::error_code ignored;  // Writing the file reports it.
    fs::create_directories(folder, ignored);
    write_file_atomically(folder / (lesson.id + ".cu"), *code);
    ++count;
  }
  if (count == 0) throw Error("There are no answers yet.");
  news = formatted("Saved {} answer{} in {}.", count, count == 1 ? "" : "s", folder.string());
}

}  // namespace argand

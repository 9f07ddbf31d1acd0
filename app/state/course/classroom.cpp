#include "state/course/classroom.hpp"

#include <array>

#include "base/format.hpp"
#include "base/storage/user_folders.hpp"

namespace argand {

Classroom::Classroom(Workspace& workspace, const Wake& wake)
    : syllabus(wake),
      exercise(workspace, syllabus.progress),
      marking(workspace, exercise, wake),
      workspace_(workspace),
      bookmark_({user_state_folder() / "course.toml", 1}) {}

void Classroom::resume() {
  StoredValues bookmark = bookmark_.read();
  offers_choice_ = !bookmark.contains("place");
  syllabus.last_lesson = bookmark["lesson"];
  if (offers_choice_ || bookmark["place"] == "playground") return;
  const bool was_in_lesson = bookmark["place"] == "lesson";
  show_contents();
  if (was_in_lesson && syllabus.course().find(syllabus.last_lesson) != nullptr)
    open(syllabus.last_lesson);
}

void Classroom::update() {
  // Typing in the playground is an answer to the offer.
  if (offers_choice_ && workspace_.tabs.current().is_modified()) show_playground();
  for (const std::string& warning : syllabus.progress.take_warnings())
    syllabus.news += (syllabus.news.empty() ? "" : "\n") + warning;
  if (!syllabus.has_open_lesson) return;
  marking.update();
  exercise.save();
}

void Classroom::save_now() {
  update();
  syllabus.progress.flush();
  update();
}

void Classroom::go_to(Place place) {
  place_ = place;
  offers_choice_ = false;
  bookmark_.change([place, lesson = syllabus.last_lesson](StoredValues& values) {
    constexpr std::array names{"playground", "contents", "lesson"};
    values["place"] = names.at(static_cast<std::size_t>(place));
    if (!lesson.empty()) values["lesson"] = lesson;
  });
}

void Classroom::put_lesson_away() {
  if (!syllabus.has_open_lesson) return;
  update();
  marking.forget();
  workspace_.bring_back_sketches();
  syllabus.has_open_lesson = false;
  place_ = Place::playground;
}

void Classroom::show_playground() {
  put_lesson_away();
  go_to(Place::playground);
}

void Classroom::show_contents() {
  put_lesson_away();
  syllabus.load();
  go_to(Place::contents);
}

void Classroom::open(const std::string& id) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-*): it may lie in the course that is read again
  const std::string wanted = id;
  syllabus.load();
  const Lesson* found = syllabus.course().find(wanted);
  if (found == nullptr)
    throw Error(formatted(R"(There is no lesson "{}". `argand lesson list` names them.)", wanted));
  put_lesson_away();
  syllabus.progress.reload();
  syllabus.last_lesson = wanted;
  syllabus.has_open_lesson = true;
  exercise.begin(*found);
  go_to(Place::lesson);
}

}  // namespace argand

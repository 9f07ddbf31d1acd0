#include "panels/export_dialog.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "numbers/resolution.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {

ExportDialog::ExportDialog(const Wake& wake)
    : task_(wake,
            [this, wake](const ExportJob& job, const std::stop_token& stop, const auto& publish) {
              const auto report = [&](double share) {
                progress_ = static_cast<float>(share);
                wake();
              };
              run_export_job(*runtime_, job, {runtime_->options().timeout_seconds, stop, report});
              publish(job.attempt);
            }) {}

void ExportDialog::open(ExportFormat format) {
  is_shown_ = true;
  if (busy()) return;
  job_.format = format;
  has_started_ = false;
}

void ExportDialog::draw_size(const Grid& shown) {
  label("Size", em(9));
  ImGui::InputInt2("##size", size_.data());
  landmark("export size", formatted("Width and height in pixels, up to {0} × {0}.", max_grid_side));
  if (!ImGui::IsItemActive()) {
    for (int& side : size_) side = std::clamp(side, 1, max_grid_side);
  }
  const auto preset = [&](const char* name, int width, int height) {
    ImGui::SameLine();
    if (button(name, formatted("{} × {}", width, height))) size_ = {width, height};
  };
  preset("As shown", shown.width, shown.height);
  preset("HD", 1920, 1080);
  preset("4K", 3840, 2160);
  preset("Largest", max_grid_side, max_grid_side);
}

bool ExportDialog::draw_outputs(const Run* run) {
  if (run == nullptr || run->outputs.empty()) {
    wrapped("The kernels have no output yet.", colour::dim);
    return false;
  }
  const auto can_save = [&](const Output& output) {
    return job_.format == ExportFormat::npy || output.value.shape.size() > 1;
  };
  const auto first = std::ranges::find_if(run->outputs, can_save);
  if (first == run->outputs.end()) {
    wrapped("Only a 2-D output makes a picture.", colour::dim);
    return false;
  }
  if (job_.output >= run->outputs.size() || !can_save(run->outputs[job_.output]))
    job_.output = first - run->outputs.begin();
  for (std::size_t i = 0; i < run->outputs.size(); ++i) {
    const Output& output = run->outputs[i];
    const std::string name =
        formatted("{}, {} × {}", output.name, output.value.width(), output.value.height());
    ImGui::BeginDisabled(!can_save(output));
    if (ImGui::RadioButton(name.c_str(), i == job_.output)) job_.output = i;
    landmark("export " + output.name);
    ImGui::EndDisabled();
    tooltip(can_save(output) ? "An output buffer is saved at its own size."
                             : "Only a 2-D output makes a picture.");
  }
  return true;
}

void ExportDialog::ask_for_path(Workspace& workspace) {
  const Tab& tab = workspace.tabs.current();
  for (int& side : size_) side = std::clamp(side, 1, max_grid_side);
  job_.source = tab.source();
  job_.arguments = tab.arguments;
  job_.grid = {workspace.choices.grid.view, size_[0], size_[1]};
  job_.colouring = workspace.choices.look.colouring;
  job_.kernel_run = tab.live.has_kernels() ? tab.live.kernel_runs().result() : nullptr;
  runtime_ = &workspace.runtime;

  const char* extension = job_.format == ExportFormat::png ? ".png" : ".npy";
  const std::filesystem::path& near = job_.path.empty() ? tab.path() : job_.path;
  std::filesystem::path offered = (near.has_parent_path() ? near.parent_path() : ".") / tab.name();
  files_.open(
      FileDialog::Purpose::save, offered.replace_extension(extension),
      [this, extension](std::filesystem::path path) {
        // The dialog has asked about replacing the name as typed, and no other.
        const bool lacks_extension = lower_case(path.extension().string()) != extension;
        if (lacks_extension) path += extension;
        std::error_code ignored;  // Writing the file reports it.
        if (lacks_extension && std::filesystem::exists(path, ignored))
          throw Error(formatted("{} exists. Give its whole name to replace it.", path.string()));
        job_.path = std::move(path);
        ++job_.attempt;
        progress_ = 0;
        has_started_ = true;
        was_cancelled_ = false;
        task_.want(job_);
        job_.kernel_run.reset();
      });
}

void ExportDialog::draw_settings(Workspace& workspace) {
  const Tab& tab = workspace.tabs.current();
  segmented({"Picture (.png)", "Values (.npy)"}, job_.format, "What to save.");
  const bool is_picture = job_.format == ExportFormat::png;
  bool is_possible = tab.live.is_current();
  if (tab.live.has_kernels()) {
    is_possible &= draw_outputs(tab.live.kernel_runs().result().get());
    // Until the run is over, its outputs are of other parameters than the file would state.
    const bool is_running = tab.live.kernel_runs().busy();
    is_possible &= !is_running && !tab.live.problem();
    if (is_running) wrapped("Waiting for the kernels to finish.", colour::dim);
  } else {
    draw_size(workspace.choices.grid);
    const Precision precision = workspace.viewer.precision();
    if (is_picture) {
      ImGui::Checkbox("Axes", &job_.margins.axes);
      tooltip("Numbered axes, in a margin round the plot.");
      ImGui::SameLine(0, em(1));
      ImGui::Checkbox("Legend", &job_.margins.legend);
      tooltip("What the colours mean, under the plot.");
    } else {
      const double bytes =
          2.0 * size_[0] * size_[1] * static_cast<double>(facts_of(precision).bytes);
      wrapped(formatted("complex{} for NumPy, with row 0 at the top: {:.1f} MB.",
                        16 * facts_of(precision).bytes, bytes / 1e6),
              colour::dim);
    }
    if (workspace.choices.look.mode != ViewMode::plane)
      wrapped("The flat view is what is saved.", colour::warning);
    if (has_run_out({workspace.choices.grid.view, size_[0], size_[1]}, precision)) {
      wrapped(formatted("At this size the view runs out of {}.", type_name(precision)),
              colour::warning);
    }
  }
  if (is_picture) {
    wrapped("The picture carries its sketch and view. Opening it in Argand brings them back.",
            colour::dim);
  }
  if (tab.live.problem()) wrapped("Mend the sketch first.", colour::warning);
  ImGui::BeginDisabled(!is_possible);
  if (primary_button("Export…", "Choose where to save it.")) ask_for_path(workspace);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button("Close")) is_shown_ = false;
}

void ExportDialog::draw_progress() {
  wrapped(formatted("Writing {}. You can go on working.", job_.path.filename().string()));
  ImGui::ProgressBar(progress_);
  landmark("export progress");
  if (button("Cancel export", "Stop, and leave no file.")) {
    was_cancelled_ = true;
    task_.pause();
  }
}

void ExportDialog::draw_outcome() const {
  const auto finished = task_.result();
  if (finished && *finished == job_.attempt) {
    wrapped(formatted("Saved {}", job_.path.string()), colour::good);
    landmark("export saved");
  } else if (const auto problem = task_.problem(); problem && !was_cancelled_) {
    wrapped(problem->message, colour::error);
    landmark("export failed");
  } else {
    wrapped("Cancelled. Nothing was written.", colour::dim);
    landmark("export cancelled");
  }
}

void ExportDialog::draw(Workspace& workspace) {
  // It stays for as long as it works, so that Cancel and the outcome are never out of sight.
  const bool is_busy = busy();
  if (begin_tool_window("Export a picture or values", is_shown_, em(30))) {
    if (is_busy) {
      draw_progress();
    } else {
      draw_settings(workspace);
      if (has_started_) draw_outcome();
    }
    ImGui::End();
  }
  is_shown_ |= is_busy;
  // Apart from the window's other file dialog, which has the same titles.
  ImGui::PushID(this);
  files_.draw();
  ImGui::PopID();
}

}  // namespace argand::ui

#include "render/files/export_job.hpp"

#include "base/files.hpp"
#include "numbers/files/npy.hpp"
#include "render/colouring.hpp"
#include "session/map_build.hpp"
#include "session/run.hpp"

namespace argand {
namespace {

void export_kernel_output(const ExportJob& job) {
  const Build& build = *job.kernel_run->build;
  const Output& output = job.kernel_run->outputs.at(job.output);
  if (job.format == ExportFormat::npy) {
    write_file_atomically(job.path, encode_npy(output.value));
    return;
  }
  save_png(job.path, colour_buffer(output.value, job.colouring),
           recipe_of(build.sketch(), build.sketch().view.value_or(View{}), job.arguments,
                     build.precision(), job.colouring));
}

}  // namespace

void run_export_job(Runtime& runtime, const ExportJob& job, const SaveControl& control) {
  if (job.kernel_run) {
    export_kernel_output(job);
    return;
  }
  // A build of its own, since the next edit abandons the window's.
  MapBuild build(runtime, job.source.sketch(), job.source.precision, control.stop);
  const std::stop_callback on_cancel(control.stop, [&] { build.abandon(); });
  if (job.format == ExportFormat::npy) {
    save_npy(job.path, job.grid, build.value(), job.arguments, control);
    return;
  }
  const Figure figure(job.grid, build.precision(), job.margins, legend_scales(job.colouring));
  save_png(
      job.path, figure, build.value(),
      recipe_of(build.sketch(), job.grid.view, job.arguments, job.source.precision, job.colouring),
      control);
}

}  // namespace argand

#include "tools/layout/host_probe.hpp"

#include <sstream>

#include "base/format.hpp"
#include "base/installation.hpp"
#include "base/text.hpp"

namespace argand {

std::vector<HostType> host_types(Precision precision) {
  const Installation& files = installation();
  return {{"C99", formatted("{} _Complex", type_name(precision)), "host_type.c", files.c_compiler,
           "Install gcc, or set ARGAND_CC."},
          {"C++", formatted("std::complex<{}>", type_name(precision)), "host_type.cc",
           files.host_compiler, "Install g++, or set ARGAND_CXX."},
          {"Fortran", formatted("complex({})", facts_of(precision).bytes), "host_type.F90",
           files.fortran_compiler, "Install gfortran, or set ARGAND_FC."}};
}

HostProbe::HostProbe(const HostType& type, Precision precision, std::stop_token stop)
    : stop_(std::move(stop)) {
  const std::string program = folder_.path() / "probe";
  try {
    output_of({type.compiler, formatted("-DPART={}", type_name(precision)),
               formatted("-DPART_BYTES={}", facts_of(precision).bytes),
               formatted("-DCOUNT={}", round_trip_count),
               installation().data / "assets/layout" / type.source, "-o", program});
  } catch (const Error& error) {
    throw Error(formatted("{}. {}", error.what(), type.cure));
  }
  const std::string array = folder_.path() / "sent";
  std::istringstream numbers(output_of({program, "write", array}));
  if (!(numbers >> layout_.size >> layout_.alignment >> layout_.real_offset >>
        layout_.imag_offset)) {
    throw Error(formatted("the {} probe printed no layout", type.family));
  }
  array_bytes_ = read_file(array);
}

int HostProbe::count_wrong(std::string_view bytes) const {
  std::istringstream number(
      output_of({folder_.path() / "probe", "check", folder_.write("returned", bytes)}));
  int wrong = 0;
  if (!(number >> wrong)) throw Error("the probe printed no count of wrong elements");
  return wrong;
}

std::string HostProbe::output_of(const Command& command) const {
  constexpr double probe_seconds = 120;
  const ProcessResult result = run_process(command, Deadline(probe_seconds, stop_));
  if (result.status.succeeded()) return result.output;
  const std::string_view said = trim(result.output);
  throw Error(formatted("{} failed{}{}", command.front(), said.empty() ? "" : ": ",
                        said.substr(0, said.find('\n'))));
}

}  // namespace argand

#include "compile/kernel_binding.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include "base/format.hpp"

namespace argand {
namespace {

/// The digit for the kind is that of prelude/kernel_signature.cuh.
KernelParameter parameter_of(int code) {
  using enum ScalarKind;
  constexpr std::array kinds{other, none, boolean, integer, integer, real, complex};
  constexpr int unsigned_digit = 4;
  const int digit = code / 10 % 10;
  const int bytes = code / 100;
  ScalarType type{kinds.at(digit), Format::int8};
  if (type.kind >= integer) type = sized_type(type.kind, bytes, digit != unsigned_digit);
  if (type.kind >= real && type.format > Format::float64) type = {other};
  return {code % 10 == 1, type, bytes};
}

std::string describe(const KernelParameter& parameter) {
  const ScalarType type = parameter.type;
  std::string name = formatted("a type of {} bytes", parameter.bytes);
  if (type.kind == ScalarKind::none) name = "void";
  if (type.kind == ScalarKind::boolean) name = "a bool";
  if (type.kind >= ScalarKind::real)
    name = formatted("a {}{}", type.is_complex() ? "complex " : "", type_name(type.format));
  if (type.is_integer()) {
    name = formatted("{} integer of {} bits",
                     facts_of(type.format).is_signed ? "an" : "an unsigned", 8 * type.bytes());
  }
  return parameter.is_pointer ? "a pointer to " + name : name;
}

std::string describe(ScalarKind type, double value) {
  if (type == ScalarKind::complex) return "a complex number";
  return formatted("the {} {}", type == ScalarKind::real ? "real" : "integer", value);
}

bool takes_buffer(const KernelParameter& parameter, ScalarKind kind, Precision precision) {
  const ScalarType type = parameter.type;
  return parameter.is_pointer &&
         (type.kind == ScalarKind::none ||
          (type.kind == kind && type.bytes() == sketch_type(kind, precision).bytes()));
}

bool takes_scalar(const KernelParameter& parameter, ScalarKind given, double value) {
  const ScalarType type = parameter.type;
  if (parameter.is_pointer) return false;
  if (type.kind == ScalarKind::boolean) return given == ScalarKind::integer;
  return type.kind >= given && (!type.is_integer() || holds_integer(type.format, value));
}

}  // namespace

KernelSignature read_kernel_signature(std::string_view mangled) {
  KernelSignature signature;
  for (std::size_t at = mangled.find("Li"); at != std::string_view::npos;
       at = mangled.find("Li", at + 2)) {
    int code = 0;
    std::from_chars(mangled.data() + at + 2, mangled.data() + mangled.size(), code);
    signature.push_back(parameter_of(code));
  }
  return signature;
}

void check_binding(const Sketch& sketch, const LaunchSpec& launch, const KernelSignature& signature,
                   Precision precision, const std::vector<Point>& parameters) {
  if (signature.size() != launch.arguments.size()) {
    throw SourceError(
        sketch.file, launch.position,
        formatted("{} takes {} argument{}, but args has {}", launch.kernel, signature.size(),
                  signature.size() == 1 ? "" : "s", launch.arguments.size()));
  }
  for (std::size_t i = 0; i < signature.size(); ++i) {
    const auto& [argument, position] = launch.arguments[i];
    const int parameter = argument.parameter;
    std::string given;
    std::vector<std::string> notes;
    if (argument.buffer >= 0) {
      const BufferSpec& buffer = sketch.kernels->buffers[argument.buffer];
      if (takes_buffer(signature[i], buffer.type, precision)) continue;
      given = formatted("buffer {} holds {}", buffer.name, kind_name(buffer.type));
      if (buffer.type != ScalarKind::integer) given += formatted(" ({})", type_name(precision));
      const Precision other = other_precision(precision);
      if (takes_buffer(signature[i], buffer.type, other)) {
        notes.push_back(formatted("Switch the precision to {}, or write `{}` in the kernel.",
                                  type_name(other), kind_name(buffer.type)));
      }
    } else {
      const double value = (parameter >= 0 ? parameters[parameter] : argument.value).re;
      if (takes_scalar(signature[i], argument.type, value)) continue;
      given = "it is given " + describe(argument.type, value);
    }
    throw SourceError(sketch.file, position,
                      formatted("argument {} of {} is {}, but {}", i + 1, launch.kernel,
                                describe(signature[i]), given),
                      std::move(notes));
  }
}

}  // namespace argand

#include "compile/kernel_binding.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include "support/format.hpp"

namespace argand {
namespace {

using Kind = KernelParameter::Kind;

bool is_integer(const KernelParameter& type) {
  return type.kind == Kind::signed_integer || type.kind == Kind::unsigned_integer;
}

bool is_pair(const KernelParameter& type) {
  return type.kind == Kind::structure && (type.bytes == 8 || type.bytes == 16);
}

std::string describe(const KernelParameter& type) {
  std::string name = formatted("a type of {} bytes", type.bytes);
  if (type.kind == Kind::untyped) name = "void";
  if (type.kind == Kind::boolean) name = "a bool";
  if (type.kind == Kind::real) name = type.bytes == 4 ? "a float" : "a double";
  if (is_pair(type)) name = type.bytes == 8 ? "a complex float" : "a complex double";
  if (is_integer(type)) {
    name = formatted("{} integer of {} bits",
                     type.kind == Kind::signed_integer ? "an" : "an unsigned", 8 * type.bytes);
  }
  return type.is_pointer ? "a pointer to " + name : name;
}

std::string describe(ParameterType type, double value) {
  if (type == ParameterType::complex) return "a complex number";
  return formatted("the {} {}", type == ParameterType::real ? "real" : "integer", value);
}

bool takes_buffer(const KernelParameter& type, ElementType element, Precision precision) {
  if (!type.is_pointer) return false;
  if (type.kind == Kind::untyped) return true;
  if (std::cmp_not_equal(type.bytes, element_bytes(element, precision))) return false;
  if (element == ElementType::integer) return is_integer(type);
  return type.kind == (element == ElementType::real ? Kind::real : Kind::structure);
}

bool takes_scalar(const KernelParameter& type, ParameterType given, double value) {
  if (type.is_pointer) return false;
  if (is_pair(type)) return true;
  if (type.kind == Kind::real) return given != ParameterType::complex;
  if (given != ParameterType::integer) return false;
  if (type.kind == Kind::boolean) return true;
  const bool is_signed = type.kind == Kind::signed_integer;
  const double limit = std::ldexp(1.0, 8 * type.bytes - (is_signed ? 1 : 0));
  return is_integer(type) && value < limit && value >= (is_signed ? -limit : 0);
}

}  // namespace

KernelSignature read_kernel_signature(std::string_view mangled) {
  KernelSignature signature;
  for (std::size_t at = mangled.find("Li"); at != std::string_view::npos;
       at = mangled.find("Li", at + 2)) {
    int code = 0;
    std::from_chars(mangled.data() + at + 2, mangled.data() + mangled.size(), code);
    signature.push_back({code % 10 == 1, static_cast<Kind>(code / 10 % 10), code / 100});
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
    const auto& [argument, parameter, position] = launch.arguments[i];
    std::string given;
    std::vector<std::string> notes;
    if (argument.buffer >= 0) {
      const BufferSpec& buffer = sketch.kernels->buffers[argument.buffer];
      if (takes_buffer(signature[i], buffer.type, precision)) continue;
      given = formatted("buffer {} holds {}", buffer.name, element_name(buffer.type));
      if (buffer.type != ElementType::integer) given += formatted(" ({})", type_name(precision));
      const Precision other =
          precision == Precision::float32 ? Precision::float64 : Precision::float32;
      if (takes_buffer(signature[i], buffer.type, other)) {
        notes.push_back(formatted("Switch the precision to {}, or write `{}` in the kernel.",
                                  type_name(other), element_name(buffer.type)));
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

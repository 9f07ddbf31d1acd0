#include "compile/gpu_only.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace argand {
namespace {

constexpr std::string_view advice =
    "The CPU back end has no stand-in for it. Run the sketch on a GPU, or put this part under "
    "#ifdef __CUDA_ARCH__.";

constexpr std::string_view gpu_words =
    "asm __asm __asm__ cooperative_groups nvcuda __half __half2 __nv_bfloat16 clock64 "
    "cudaTextureObject_t cudaSurfaceObject_t __cluster_dims__";

constexpr std::string_view cub_headers =
    "<cub/cub.cuh> <cub/block/block_reduce.cuh> <cub/block/block_scan.cuh> "
    "<cub/warp/warp_reduce.cuh>";

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
}

bool is_gpu_header(std::string_view name) {
  if (name.starts_with("<cub/")) return !is_one_of(name, cub_headers);
  return starts_with_any(
      name, {"<cooperative_groups", "<mma.h", "<cuda_fp", "<cuda_bf16", "<curand", "<cuda_pipeline",
             "<cuda/pipeline", "<cuda/barrier", "<cuda/ptx", "<cuda/atomic", "<cuda/std/atomic",
             "<cuda/semaphore"});
}

/// What starts at token `i`, or nothing if the CPU can run it.
std::string gpu_only_at(const Outline& outline, std::size_t i) {
  const std::string_view word = outline.text_at(i);
  if (is_one_of(word, gpu_words) || is_gpu_header(word)) return std::string(word);
  const std::string_view next = outline.text_at(i + 1);
  const std::string_view member = outline.text_at(i + 2);
  if (word == "<" && next == "<" && member == "<" && outline.text_at(i - 1) != "operator") {
    return "a launch with <<<...>>>";
  }
  if (word == "cub" && next == "::" && !starts_with_any(member, {"BLOCK_REDUCE_", "BLOCK_SCAN_"}) &&
      !is_one_of(member,
                 "BlockReduce WarpReduce BlockScan BlockReduceAlgorithm BlockScanAlgorithm")) {
    return formatted("cub::{}", member);
  }
  return {};
}

std::string_view first_quoted(std::string_view message) {
  const std::size_t open = message.find('\'');
  if (open == std::string_view::npos) return {};
  return message.substr(open + 1, message.find('\'', open + 1) - open - 1);
}

}  // namespace

void refuse_gpu_only(const Sketch& sketch, const Outline& outline) {
  std::vector<bool> guards;  // For each open #if: whether it asks about CUDA.
  std::string_view directive;
  for (std::size_t i = 0; i < outline.tokens.size(); ++i) {
    const Token& token = outline.tokens[i];
    if (token.kind == TokenKind::directive) {
      directive = trim(token.text.substr(1));
      if (directive.starts_with("if")) guards.push_back(false);
      if (directive == "endif" && !guards.empty()) guards.pop_back();
    }
    const bool in_condition = token.in_directive && is_one_of(directive, "if ifdef ifndef elif");
    if (in_condition && token.text.starts_with("__CUDA") && !guards.empty()) guards.back() = true;
    if (std::ranges::count(guards, true) != 0) continue;
    if (const std::string what = gpu_only_at(outline, i); !what.empty()) {
      throw SourceError(sketch.file, position_of(sketch.text, token.offset), what + " is GPU-only",
                        {std::string(advice)});
    }
  }
}

Diagnostics name_gpu_only(Diagnostics diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    const std::string& message = diagnostic.message;
    const std::string name(first_quoted(message));
    const bool is_unknown = contains(message, "not declared") ||
                            contains(message, "does not name a type") ||
                            contains(message, "must be available");
    const bool is_cuda_name = starts_with_any(
        name, {"__",           "atomic", "cuda",   "curand",  "tex1D",  "tex2D",   "tex3D",
               "surf1D",       "surf2D", "surf3D", "normcdf", "erfinv", "erfcinv", "erfcx",
               "cyl_bessel_i", "rcbrt",  "norm3d", "norm4d",  "rnorm",  "umin",    "umax",
               "llmin",        "llmax",  "ullmin", "ullmax",  "Block",  "Warp"});
    if (is_unknown && is_cuda_name) {
      diagnostic.notes = {std::string(advice), "The host compiler says: " + message};
      diagnostic.message = name + " is GPU-only, or misspelt";
    } else if (contains(message, "cub::") && contains(message, "has no member named")) {
      diagnostic.notes = {std::string(advice)};
      diagnostic.message += ": it is GPU-only, or misspelt";
    }
  }
  return diagnostics;
}

}  // namespace argand

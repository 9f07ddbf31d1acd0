#include "render/files/recipe.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "numbers/number_text.hpp"
#include "render/files/png_stream.hpp"
#include "source/colouring_names.hpp"

namespace argand {
namespace {

/// Raise it only for a change that an older reader would misread. New keys need no new version.
constexpr int recipe_version = 1;

/// Whether `key` has the second of its two allowed values.
bool is_second_choice(const nlohmann::json& object, const char* key, std::string_view first,
                      std::string_view second) {
  const auto value = object.at(key).get<std::string>();
  if (value == first || value == second) return value == second;
  throw Error(formatted(R"({} is "{}", not {} or {})", key, value, first, second));
}

View view_in_recipe(const nlohmann::json& json) {
  const View view{
      parse_complex(json.at("centre").get<std::string>()), json.at("span").get<double>(),
      is_second_choice(json, "axes", "linear", "whole-range") ? Axes::whole_range : Axes::linear};
  if (!std::isfinite(view.centre.re) || !std::isfinite(view.centre.im) || view.span <= 0)
    throw Error("the view needs a finite centre, and a span above zero");
  return view;
}

Recipe read_recipe_fields(const nlohmann::json& json) {
  const nlohmann::json& switches = json.at("switches");
  Recipe recipe{
      .name = std::filesystem::path(json.at("name").get<std::string>()).filename().string(),
      .text = decode_text(json.at("sketch").get<std::string>()),
      .view = view_in_recipe(json.at("view")),
      .precision = is_second_choice(json, "precision", "float", "double") ? Precision::float64
                                                                          : Precision::float32,
      .switches = {switches.at("fma").get<bool>(), switches.at("fast_math").get<bool>(),
                   switches.at("flush_to_zero").get<bool>()},
      // A colouring from a later release is no reason to withhold the sketch.
      .colouring =
          colouring_named(json.at("colouring").get<std::string>()).value_or(Colouring::contours)};
  if (recipe.name.empty()) recipe.name = "picture.cu";
  for (const auto& [name, value] : json.at("parameters").items())
    recipe.arguments[name] = parse_complex(value.get<std::string>());
  return recipe;
}

}  // namespace

Recipe recipe_of(const Sketch& sketch, const View& view, const Arguments& arguments,
                 Precision precision, Colouring colouring) {
  Recipe recipe{std::filesystem::path(sketch.file).filename().string(),
                sketch.text,
                view,
                {},
                precision,
                sketch.switches,
                colouring};
  if (is_png(recipe.name)) recipe.name.replace(recipe.name.size() - 3, 3, "cu");
  for (const Parameter& parameter : sketch.parameters)
    recipe.arguments[parameter.name] = parameter_values({parameter}, arguments).front();
  return recipe;
}

std::string encode_recipe(const Recipe& recipe) {
  nlohmann::json json{{"version", recipe_version},
                      {"name", recipe.name},
                      {"sketch", recipe.text},
                      {"view",
                       {{"centre", format_complex(recipe.view.centre, Precision::float64)},
                        {"span", recipe.view.span},
                        {"axes", recipe.view.axes == Axes::linear ? "linear" : "whole-range"}}},
                      {"parameters", nlohmann::json::object()},
                      {"precision", type_name(recipe.precision)},
                      {"switches",
                       {{"fma", recipe.switches.fma},
                        {"fast_math", recipe.switches.fast_math},
                        {"flush_to_zero", recipe.switches.flush_to_zero}}},
                      {"colouring", info_of(recipe.colouring).name}};
  for (const auto& [name, value] : recipe.arguments)
    json["parameters"][name] = format_complex(value, Precision::float64);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Recipe decode_recipe(const std::string& json) {
  Recipe recipe;
  try {
    const nlohmann::json fields = nlohmann::json::parse(json);
    if (fields.at("version").get<double>() > recipe_version)
      throw Error("it is from a newer release of Argand");
    recipe = read_recipe_fields(fields);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    throw Error(formatted("it is damaged:{}", what.substr(what.find(']') + 1)));
  }
  for (const Parameter& parameter : parse_sketch(recipe.name, recipe.text).parameters)
    check_argument(parameter, parameter_values({parameter}, recipe.arguments).front());
  return recipe;
}

bool is_png(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".png";
}

Recipe read_recipe(const std::filesystem::path& path) {
  const std::optional<std::string> note = read_png_note(path);
  if (!note) {
    throw Error(formatted(
        "{} carries no sketch: Argand didn't export it, or another program has since rewritten it",
        path.string()));
  }
  try {
    return decode_recipe(*note);
  } catch (const Error& error) {
    throw Error(formatted("cannot open the sketch in {}: {}", path.string(), error.what()));
  }
}

Sketch sketch_of(const Recipe& recipe, std::string file) {
  Sketch sketch = parse_sketch(std::move(file), recipe.text);
  sketch.view = recipe.view;
  sketch.switches = recipe.switches;
  sketch.colouring = info_of(recipe.colouring).name;
  for (Parameter& parameter : sketch.parameters)
    parameter.value = parameter_values({parameter}, recipe.arguments).front();
  return sketch;
}

Colouring colouring_of(const Sketch& sketch) {
  check_colouring(sketch);
  return colouring_named(sketch.colouring).value_or(Colouring::contours);
}

std::vector<std::string> colouring_names() {
  static_assert(std::ranges::equal(colourings, known_colourings, {}, &ColouringInfo::name));
  return {known_colourings.begin(), known_colourings.end()};
}

}  // namespace argand

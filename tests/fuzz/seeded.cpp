// parser_properties PARSER [FOLDER]: checks seeded inputs, and saves some in FOLDER for the fuzzer.
#include <iostream>

#include "base/files.hpp"
#include "base/format.hpp"
#include "fuzz/mutate.hpp"
#include "fuzz/properties.hpp"

int main(int count, char** arguments) {
  using namespace argand;
  constexpr int seeds = 400;
  constexpr int seeds_saved = 60;
  constexpr int mutations = 8;
  int seed = 0;
  std::string input;
  try {
    const ParserProperties& parser = properties_of(count > 1 ? arguments[1] : "");
    int accepted = 0;
    for (; seed < seeds; ++seed) {
      std::mt19937_64 random(seed);
      input.clear();
      const std::string sound = parser.sound_input(random);
      if (count > 2 && seed < seeds_saved) {
        write_file_atomically(formatted("{}/{}", arguments[2], seed), sound);
      }
      for (int i = 0; i < mutations; ++i) {
        input = mutated(sound, random);
        accepted += parser.check(input) ? 1 : 0;
      }
    }
    std::cout << accepted << " of " << seeds * mutations << " damaged inputs were accepted\n";
    // Otherwise half of the property was never tried.
    return accepted > 0 && accepted < seeds * mutations ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "seed " << seed << ": " << error.what() << "\ninput: " << input << '\n';
    return 1;
  }
}

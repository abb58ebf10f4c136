#include "glimmer/io/pbrt/spectra.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/spectrum.h"
#include "glimmer/io/pbrt/named_spectra.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

// The Fraunhofer lines by which glasses are described.
constexpr double kLineF = 486.1;
constexpr double kLineD = 587.6;
constexpr double kLineC = 656.3;

/// Cauchy's formula.
Spectrum glass_index(const NamedGlass& glass) {
  const double spread =
      (glass.ior - 1.0) / glass.abbe_number / (std::pow(kLineF, -2.0) - std::pow(kLineC, -2.0));
  return [=](double wavelength) {
    return glass.ior + spread * (std::pow(wavelength, -2.0) - std::pow(kLineD, -2.0));
  };
}

/// Outside its samples, light is absent, and any other quantity stays as it was.
Spectrum interpolated(std::span<const double> pairs, SpectrumType type, const Statement& statement) {
  if (pairs.empty() || pairs.size() % 2 != 0)
    statement.fail("a spectrum needs pairs of wavelength and value");
  std::vector<double> wavelengths;
  std::vector<double> values;
  for (size_t index = 0; index < pairs.size(); index += 2) {
    wavelengths.push_back(pairs[index]);
    values.push_back(pairs[index + 1]);
  }
  if (!std::ranges::is_sorted(wavelengths)) statement.fail("a spectrum's wavelengths must rise");
  return [=](double wavelength) {
    const size_t above = std::ranges::upper_bound(wavelengths, wavelength) - wavelengths.begin();
    if (above == 0) return type == SpectrumType::Illuminant ? 0.0 : values.front();
    if (above == values.size()) return type == SpectrumType::Illuminant ? 0.0 : values.back();
    return std::lerp(values[above - 1], values[above],
                     (wavelength - wavelengths[above - 1]) / (wavelengths[above] - wavelengths[above - 1]));
  };
}

std::vector<double> read_numbers(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  std::vector<double> numbers;
  for (std::string_view rest = without_byte_order_mark(text); !rest.empty();) {
    std::string_view line = take_line(rest);
    line = line.substr(0, line.find('#'));
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      const std::optional<double> number = parse_number<double>(word);
      if (!number || !std::isfinite(*number))
        throw FileError(path, line_of(word, text), excerpt(word) + " is not a number");
      numbers.push_back(*number);
    }
  }
  return numbers;
}

/// Empty unless the parameter is a spectrum that is given by a word.
std::string spectrum_name(const Statement& statement, std::string_view name) {
  const Values* values = statement.find("spectrum", name);
  return values && !values->strings.empty() ? statement.text("spectrum", name) : "";
}

template <class Named, size_t Count>
const Named* find_named(const std::array<Named, Count>& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Named::name);
  return found == table.end() ? nullptr : &*found;
}

/// Null if there is none.
Spectrum find_spectrum(const Statement& statement, std::string_view name, SpectrumType type, Import& import) {
  if (const std::span<const double> kelvin = statement.numbers("blackbody", name, 1); !kelvin.empty()) {
    if (kelvin.size() > 1 || kelvin[0] <= 0.0)
      statement.fail("a black body needs one temperature, in kelvin");
    return black_body(kelvin[0]);
  }
  if (!statement.find("spectrum", name)) return nullptr;
  const std::string word = spectrum_name(statement, name);
  if (word.empty()) return interpolated(statement.numbers("spectrum", name, 2), type, statement);
  if (const NamedGlass* glass = find_named(kGlasses, word)) return glass_index(*glass);
  try {
    return interpolated(read_numbers(import.resolve(word)), type, statement);
  } catch (const FileError& error) {
    import.warn(std::string("a spectrum is left out: ") + error.what());
    return nullptr;
  }
}

Vec3 to_color(const Spectrum& spectrum, SpectrumType type) {
  if (type == SpectrumType::Index) return {spectrum(610.0), spectrum(545.0), spectrum(460.0)};
  if (type == SpectrumType::Illuminant) {
    const glm::dvec3 xyz = to_xyz(spectrum);
    return xyz.y > 0.0 ? xyz_to_rgb(xyz / xyz.y) : Vec3(0.0f);
  }
  const Spectrum daylight = black_body(6504.0);
  return xyz_to_rgb(to_xyz([&](double wavelength) { return spectrum(wavelength) * daylight(wavelength); })) /
         xyz_to_rgb(to_xyz(daylight));
}

}  // namespace

Vec3 color_of(const Statement& statement, std::string_view name, SpectrumType type, Vec3 fallback,
              Import& import) {
  const std::string word = spectrum_name(statement, name);
  if (const NamedIndex* metal = find_named(kMetals, word))
    return {metal->rgb[0], metal->rgb[1], metal->rgb[2]};
  if (const NamedIlluminant* white = find_named(kIlluminants, word)) {
    return xyz_to_rgb(Vec3(white->x, white->y, 1.0f - white->x - white->y) / white->y);
  }
  const Spectrum spectrum = find_spectrum(statement, name, type, import);
  return spectrum ? max(to_color(spectrum, type), Vec3(0.0f)) : statement.color(name, fallback);
}

Refraction refraction_of(const Statement& statement, std::string_view name, float fallback, Import& import) {
  if (const NamedIndex* metal = find_named(kMetals, spectrum_name(statement, name)))
    return {metal->rgb[1], 0.0f};
  const Spectrum index = find_spectrum(statement, name, SpectrumType::Index, import);
  if (!index) return {statement.real(name, fallback), 0.0f};
  return {static_cast<float>(index(kLineD)),
          static_cast<float>(20.0 * (index(kLineF) - index(kLineC)) / (index(kLineD) - 1.0))};
}

}  // namespace glimmer::pbrt

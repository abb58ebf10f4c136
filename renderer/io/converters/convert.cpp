#include "glimmer/io/converters/convert.h"

#include <fmt/format.h>

#include "glimmer/io/converters/supervisor.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/platform/files.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// A private folder that goes with all that is in it.
class WorkFolder {
 public:
  WorkFolder() : path_(create_unique_folder(fs::temp_directory_path() / "glimmer-")) {}
  ~WorkFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

ConverterProgram find_or_install(const Converter& converter, const fs::path& path) {
  if (find_program(converter).command.empty()) install_converter(converter, path);
  ConverterProgram program = find_program(converter);
  if (program.command.empty()) refuse_for_lack_of(converter, path);
  return program;
}

Conversion run_converter(const fs::path& path, const Converter& converter, std::vector<std::string> command,
                         const std::vector<std::string>& settings) {
  const WorkFolder folder;
  const ReadObserver unobserved(nullptr);
  fs::path input = absolute(path);
  if (without_gzip_extension(path) != path) {
    input = folder.path() / without_gzip_extension(path).filename();
    write_file_atomically(input, read_decompressed(path));
  }
  const fs::path output = folder.path() / "converted.glb";
  command.insert(command.end(), {input, output});
  command.insert(command.end(), settings.begin(), settings.end());
  Conversion conversion{.report = supervise_conversion(converter, std::move(command), path)};
  if (!exists(output)) throw FileError(path, fmt::format("{} made nothing of it", converter.library));
  conversion.glb = read_file(output);
  return conversion;
}

}  // namespace

Conversion convert(const fs::path& path, const Converter& converter, const LoadOptions& options) {
  if (readable_size(path) == 0) throw FileError(path, "the file is empty");
  const ConverterProgram program = find_or_install(converter, path);
  const std::vector<std::string> settings{
      fmt::format("{}", converter.has_fineness() ? options.fineness : 1.0f),
      converter.has_variant_sets() ? options.variant : ""};
  std::string key =
      fmt::format("{}\n{}\n{}\n{}", absolute(path).string(), file_stamp(path), settings[0], settings[1]);
  for (const fs::path& file : program.files) key += '\n' + file_stamp(file);

  const ConversionCache cache(std::move(key));
  std::optional<Conversion> conversion = cache.find();
  if (!conversion) {
    conversion = run_converter(path, converter, program.command, settings);
    cache.keep(*conversion);
  }
  for (const fs::path& file : conversion->report.files) ReadObserver::report(file);
  return std::move(*conversion);
}

}  // namespace glimmer

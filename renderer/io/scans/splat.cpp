#include "glimmer/io/file_error.h"
#include "glimmer/io/import/byte_reader.h"
#include "glimmer/io/scans/scans.h"
#include "glimmer/io/scans/splat_cloud.h"

namespace glimmer {

void read_splat(std::string_view bytes, Import& import) {
  struct Stored {
    Vec3 center;
    Vec3 deviations;
    glm::u8vec4 color;
    glm::u8vec4 rotation;  ///< w comes first.
  };
  static_assert(sizeof(Stored) == 32);
  if (bytes.size() % sizeof(Stored) != 0)
    throw FileError(import.path(),
                    "the file is truncated or is not .splat, whose size is a multiple of 32 bytes");
  const ByteReader file(bytes, import.path());
  const auto record = [&](size_t index) {
    const auto stored = file.after(index * sizeof(Stored)).read<Stored>();
    const Vec4 turn = Vec4(stored.rotation) - 128.0f;
    SplatRecord splat{
        stored.center, stored.deviations, {turn[1], turn[2], turn[3], turn[0]}, stored.color.a / 255.0f};
    splat.set_color(Vec3(stored.color) / 255.0f);
    return splat;
  };
  add_splats(bytes.size() / sizeof(Stored), 0, record, import);
}

}  // namespace glimmer

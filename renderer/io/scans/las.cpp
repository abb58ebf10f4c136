#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/scans/las_units.h"
#include "glimmer/io/scans/point_cloud.h"
#include "glimmer/io/scans/scans.h"

namespace glimmer {
namespace {

struct LasLayout {
  uint16_t length;  ///< A record may go on with bytes of the file's own.
  uint16_t color;   ///< Where it starts, or zero.
};

constexpr auto kLasLayouts = std::to_array<LasLayout>({{20, 0},
                                                       {28, 0},
                                                       {26, 20},
                                                       {34, 28},
                                                       {57, 0},
                                                       {63, 28},
                                                       {30, 0},
                                                       {36, 30},
                                                       {38, 30},
                                                       {59, 0},
                                                       {67, 30}});

class LasFile {
 public:
  explicit LasFile(const ByteReader& file) : file_(file) {
    if (!file.rest().starts_with("LASF")) file.fail("it is not a LAS file");
    format_ = field<uint8_t>(104);
    length_ = field<uint16_t>(105);
    if (format_ >= 64) file.fail("it is packed as LAZ; unpack it with laszip, PDAL or CloudCompare");
    if (format_ >= kLasLayouts.size() || length_ < kLasLayouts[format_].length)
      file.fail(fmt::format("points of format {} with {} bytes cannot be read", format_, length_));
    const bool is_recent = field<uint8_t>(25) >= 4;
    count_ = is_recent && field<uint64_t>(247) > 0 ? field<uint64_t>(247) : field<uint32_t>(107);
    records_ = file.after(field<uint32_t>(96)).rest();
    if (count_ > records_.size() / length_)
      file.fail(fmt::format("the file is truncated: it has {} of its {} points", records_.size() / length_,
                            count_));
    scale_ = field<DVec3>(131);
    offset_ = field<DVec3>(155);

    read_records<uint16_t>(field<uint16_t>(94), field<uint32_t>(100));
    if (is_recent) read_records<uint64_t>(field<uint64_t>(235), field<uint32_t>(243));
    bring_to_one_unit();
  }

  uint64_t count() const { return count_; }
  double metres() const { return units_.across; }

  PointRecord point(size_t index) const {
    const char* const record = records_.data() + index * length_;
    const bool is_extended = format_ >= 6;
    const auto flags = load<uint8_t>(record + 15);
    const bool is_withheld = (flags & (is_extended ? 4 : 128)) != 0;
    const uint16_t color = kLasLayouts[format_].color;
    return {is_withheld ? DVec3(std::nan("")) : offset_ + scale_ * DVec3(load<glm::ivec3>(record)),
            color == 0 ? Vec3(0.0f) : Vec3(load<glm::u16vec3>(record + color)),
            static_cast<float>(load<uint16_t>(record + 12)),
            is_extended ? load<uint8_t>(record + 16) : flags & 31u};
  }

 private:
  template <class Value>
  static Value load(const char* bytes) {
    Value value;
    std::memcpy(static_cast<void*>(&value), bytes, sizeof(value));
    return value;
  }

  template <class Value>
  Value field(size_t offset) const {
    return file_.after(offset).read<Value>();
  }

  /// The records before the points and those after them differ only in the type of their length.
  template <class Length>
  void read_records(uint64_t offset, uint32_t count) {
    if (count == 0) return;
    ByteReader records = file_.after(offset);
    for (uint32_t index = 0; index < count; ++index) {
      const bool is_projection = records.take(18).substr(2).starts_with("LASF_Projection");
      const auto id = records.read<uint16_t>();
      const auto length = records.read<Length>();
      records.take(32);
      const ByteReader content = records.take_part(length);
      if (is_projection) units_.read_record(id, content);
    }
  }

  /// Heights may be in feet while the map is in metres. Degrees become metres at the cloud's latitude.
  void bring_to_one_unit() {
    constexpr double kMetresInDegree = 111'195.0;
    DVec3 factors(1.0, 1.0, units_.up.value_or(units_.across) / units_.across);
    if (const double latitude = field<double>(195); units_.are_degrees && std::abs(latitude) <= 90.0)
      factors *= DVec3(kMetresInDegree * std::cos(glm::radians(latitude)), kMetresInDegree, 1.0);
    scale_ *= factors;
    offset_ *= factors;
  }

  ByteReader file_;
  uint8_t format_;
  uint16_t length_;
  uint64_t count_;
  std::string_view records_;
  DVec3 scale_;
  DVec3 offset_;
  LasUnits units_;
};

}  // namespace

void read_las(std::string_view bytes, Import& import) {
  const LasFile file({bytes, import.path()});
  import.suggest_scale(static_cast<float>(file.metres()));
  add_point_cloud(file.count(), [&](size_t index) { return file.point(index); }, import);
}

}  // namespace glimmer

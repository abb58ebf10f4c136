#pragma once

#include <bit>
#include <cstring>
#include <filesystem>
#include <string_view>

namespace glimmer {

/// Steps through a little-endian file, or a part of one. A step past the end throws FileError.
class ByteReader {
 public:
  /// The arguments must outlive it. `origin` follows the place in a message, as " of the unpacked grid" does.
  ByteReader(std::string_view bytes, const std::filesystem::path& path, std::string_view origin = {})
      : bytes_(bytes), end_(bytes.size()), path_(&path), origin_(origin) {}

  const std::filesystem::path& path() const { return *path_; }
  size_t position() const { return position_; }
  std::string_view rest() const { return bytes_.substr(position_, end_ - position_); }

  std::string_view take(uint64_t count) {
    if (count > end_ - position_) fail_to_take(count);
    position_ += count;
    return {bytes_.data() + position_ - count, count};
  }

  template <class Value>
  Value read() {
    static_assert(std::endian::native == std::endian::little && std::is_trivially_copyable_v<Value>);
    Value value;
    std::memcpy(static_cast<void*>(&value), take(sizeof(Value)).data(), sizeof(Value));
    return value;
  }

  /// A length in 32 bits, and that many bytes.
  std::string_view read_string() { return take(read<uint32_t>()); }

  /// Takes `count` bytes, and returns a reader that cannot go beyond them.
  ByteReader take_part(uint64_t count);

  /// A reader that starts this many bytes further on.
  ByteReader after(uint64_t count) const;

  /// Throws a FileError that points at the position.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  [[noreturn]] void fail_to_take(uint64_t count) const;

  std::string_view bytes_;
  size_t position_ = 0;
  size_t end_;
  const std::filesystem::path* path_;
  std::string_view origin_;
};

}  // namespace glimmer

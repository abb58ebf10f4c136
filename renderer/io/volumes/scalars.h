#pragma once

#include <string_view>
#include <vector>

#include <glm/packing.hpp>

namespace glimmer {

struct Half {
  uint16_t bits;

  explicit operator float() const { return glm::unpackHalf2x16(bits).x; }
};

/// How a file stores a number.
struct ScalarType {
  uint32_t size;
  float (*decode)(std::string_view bytes);  ///< Of which there are at least `size`.

  std::vector<float> decode_all(std::string_view bytes) const {
    std::vector<float> values(bytes.size() / size);
    for (size_t index = 0; index < values.size(); ++index) values[index] = decode(bytes.substr(index * size));
    return values;
  }
};

template <class Stored>
inline constexpr ScalarType kScalar{sizeof(Stored), [](std::string_view bytes) {
                                      Stored value{};
                                      bytes.copy(reinterpret_cast<char*>(&value), sizeof(Stored));
                                      return static_cast<float>(value);
                                    }};

}  // namespace glimmer

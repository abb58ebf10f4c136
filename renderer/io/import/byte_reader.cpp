#include "glimmer/io/import/byte_reader.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"

namespace glimmer {

ByteReader ByteReader::take_part(uint64_t count) {
  ByteReader part = *this;
  take(count);
  part.end_ = position_;
  return part;
}

ByteReader ByteReader::after(uint64_t count) const {
  ByteReader later = *this;
  later.take(count);
  return later;
}

void ByteReader::fail(std::string_view cause) const {
  throw FileError(*path_, fmt::format("byte {}{}", position_, origin_), cause);
}

void ByteReader::fail_to_take(uint64_t count) const {
  fail(fmt::format("the file is truncated or damaged: it needs {} more byte(s) here, and has {}", count,
                   end_ - position_));
}

}  // namespace glimmer

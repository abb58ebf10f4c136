#include "glimmer/device/backend.h"

#include <fmt/format.h>

#include "glimmer/device/byte_size.h"

namespace glimmer {

void Backend::charge(size_t bytes, const std::function<bool()>& obtain) const {
  MemoryLedger& account = ledger();
  const auto refusal = [&](const std::string& room) {
    return OutOfDeviceMemory(fmt::format("the {} is out of memory: {} more were needed, with {} in use {}",
                                         name(), format_bytes(bytes), format_bytes(account.use().current),
                                         room));
  };
  // It is entered first, so that two threads cannot both take the last of it.
  if (!account.try_add(bytes)) throw refusal("of the " + format_bytes(account.limit()) + " allowed");
  try {
    if (obtain()) return account.note_peak();
  } catch (...) {
    account.remove(bytes);
    throw;
  }
  account.remove(bytes);
  throw refusal("and " + describe_free_memory());
}

}  // namespace glimmer

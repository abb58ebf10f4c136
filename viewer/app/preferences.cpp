#include "viewer/app/preferences.h"

#include <array>

#include "glimmer/io/atomic_write.h"
#include "glimmer/io/read_file.h"
#include "glimmer/io/text.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxRecentFiles = 10;
constexpr uintmax_t kMaxFileSize = 1 << 20;

/// Calls visit(name, value, lowest, highest) for each.
void for_each_number(auto& preferences, const auto& visit) {
  visit("picture_width", preferences.picture_size.x, 64.0f, 16384.0f);
  visit("picture_height", preferences.picture_size.y, 64.0f, 16384.0f);
  visit("side_bar_width", preferences.side_bar_width, kNarrowestSideBar, kWidestSideBar);
  visit("zoom", preferences.zoom, Preferences::kSmallestZoom, Preferences::kLargestZoom);
}

void read_line(std::string_view line, Preferences& preferences) {
  const std::string_view key = take_word(line);
  const std::string_view value = trim(line);
  for_each_number(preferences, [&](std::string_view name, float& number, float lowest, float highest) {
    const float read = parse_number<float>(value).value_or(number);
    if (key == name && read >= lowest && read <= highest) number = read;
  });
  if (key == "reload") preferences.reload = value != "no";
  if (key == "recent" && value.starts_with('/') && preferences.recent_files.size() < kMaxRecentFiles) {
    preferences.recent_files.emplace_back(value);
  }
}

Preferences read_preferences(const fs::path& file) {
  Preferences preferences;
  try {
    const std::string text = fs::file_size(file) <= kMaxFileSize ? read_file(file) : "";
    for (std::string_view rest = text; !rest.empty();) read_line(take_line(rest), preferences);
    return preferences;
  } catch (const std::runtime_error&) {
    return {};
  }
}

std::string to_text(const Preferences& preferences) {
  std::string text;
  for_each_number(preferences, [&](const char* name, float number, float /*lowest*/, float /*highest*/) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), &digits.back(), number);
    text.append(name).append(" ").append(digits.data()).append("\n");
  });
  text += preferences.reload ? "reload yes\n" : "reload no\n";
  for (const std::string& path : preferences.recent_files) text.append("recent ").append(path).append("\n");
  return text;
}

}  // namespace

void Preferences::add_recent_file(const std::string& path) {
  if (path != one_line(path)) return;
  std::erase(recent_files, path);
  recent_files.insert(recent_files.begin(), path);
  if (recent_files.size() > kMaxRecentFiles) recent_files.pop_back();
}

StoredPreferences::StoredPreferences(const fs::path& folder)
    : file_(folder.empty() ? folder : folder / "preferences"), values_(read_preferences(file_)) {}

void StoredPreferences::change(const std::function<void(Preferences&)>& edit) {
  edit(values_);
  const Preferences stored = read_preferences(file_);
  Preferences edited = stored;
  edit(edited);
  if (edited == stored || file_.empty()) return;
  try {
    fs::create_directories(file_.parent_path());
    write_file_atomically(file_, to_text(edited));
  } catch (const std::runtime_error& error) {
    say("warning: preferences will not be kept: " + describe(error));
    file_.clear();
  }
}

}  // namespace glimmer::viewer

#include "viewer/app/preferences.h"

#include <array>

#include "glimmer/io/encodings.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/text.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxRecentFiles = 10;
constexpr uintmax_t kMaxFileSize = 1 << 20;
/// A path with a line break or with spaces at its ends is written as a URI.
constexpr std::string_view kFileScheme = "file://";

/// Calls visit(name, value, lowest, highest) for each.
void for_each_number(auto& preferences, const auto& visit) {
  visit("picture_width", preferences.picture_size.x, 64.0f, 16384.0f);
  visit("picture_height", preferences.picture_size.y, 64.0f, 16384.0f);
  visit("side_bar_width", preferences.side_bar_width, kMinSideBarWidth, kMaxSideBarWidth);
  visit("zoom", preferences.zoom, Preferences::kMinZoom, Preferences::kMaxZoom);
}

/// Returns whether the line was valid.
bool read_line(std::string_view line, Preferences& preferences) {
  const std::string_view key = take_word(line);
  const std::string_view value = trim(line);
  if (key == "reload" && (value == "yes" || value == "no")) {
    preferences.reload = value == "yes";
    return true;
  }
  const bool is_uri = value.starts_with(kFileScheme);
  const std::string path = is_uri ? percent_decoded(value.substr(kFileScheme.size())) : std::string(value);
  if (key == "recent" && path.starts_with('/') && value == one_line(value)) {
    if (preferences.recent_files.size() < kMaxRecentFiles) preferences.recent_files.push_back(path);
    return true;
  }
  bool is_valid = key.empty();
  for_each_number(preferences, [&](std::string_view name, float& number, float lowest, float highest) {
    const float read = parse_number<float>(value).value_or(kInfinity);
    if (key != name || !(read >= lowest && read <= highest)) return;
    number = read;
    is_valid = true;
  });
  return is_valid;
}

struct PreferencesFile {
  Preferences values;
  std::string text;
  std::string first_bad_line;  ///< Such as "line 3". It is empty if all lines are valid.
};

/// A file that is not there holds the defaults. Throws FileError if it cannot be read.
PreferencesFile read_preferences(const fs::path& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error == std::errc::no_such_file_or_directory) return {};
  if (!error && size > kMaxFileSize) throw FileError(path, "it is too large to hold preferences");

  PreferencesFile file{.text = read_file(path)};
  for (std::string_view rest = without_byte_order_mark(file.text); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!read_line(line, file.values) && file.first_bad_line.empty())
      file.first_bad_line = line_of(line, file.text);
  }
  return file;
}

/// An invalid line may be a typing mistake or come from a newer version, so the file is copied before it is
/// replaced.
void keep_damaged_copy(const fs::path& path, const std::string& text) {
  fs::path copy;
  for (int number = 1; copy.empty() || fs::exists(copy); ++number)
    copy = path.string() + ".damaged-" + std::to_string(number);
  write_file_atomically(copy, text);
  say("the damaged preferences are kept as " + copy.string());
}

std::string to_text(const Preferences& preferences) {
  std::string text;
  for_each_number(preferences, [&](const char* name, float number, float lowest, float highest) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), &digits.back(), clamp(number, lowest, highest));
    text.append(name).append(" ").append(digits.data()).append("\n");
  });
  text += preferences.reload ? "reload yes\n" : "reload no\n";
  for (const std::string& path : preferences.recent_files) {
    const bool fits_a_line = path == one_line(path) && path == trim(path);
    text.append("recent ").append(fits_a_line ? path : std::string(kFileScheme) + percent_encoded(path)) +=
        '\n';
  }
  return text;
}

}  // namespace

void Preferences::add_recent_file(const std::string& path) {
  std::erase(recent_files, path);
  recent_files.insert(recent_files.begin(), path);
  if (recent_files.size() > kMaxRecentFiles) recent_files.pop_back();
}

StoredPreferences::StoredPreferences(const fs::path& folder)
    : file_(folder.empty() ? folder : folder / "preferences") {
  use_file([&] {
    const PreferencesFile stored = read_preferences(file_);
    values_ = stored.values;
    if (!stored.first_bad_line.empty())
      say("warning: " + file_.string() + ": " + stored.first_bad_line + ": what makes no sense is ignored");
  });
}

void StoredPreferences::change(const std::function<void(Preferences&)>& edit) {
  edit(values_);
  use_file([&] {
    const PreferencesFile stored = read_preferences(file_);
    Preferences edited = stored.values;
    edit(edited);
    if (edited == stored.values) return;
    fs::create_directories(file_.parent_path());
    if (!stored.first_bad_line.empty()) keep_damaged_copy(file_, stored.text);
    write_file_atomically(file_, to_text(edited));
  });
}

void StoredPreferences::use_file(const std::function<void()>& work) {
  try {
    if (!file_.empty()) work();
  } catch (const std::runtime_error& error) {
    say("warning: preferences will not be kept: " + describe(error));
    file_.clear();
  }
}

}  // namespace glimmer::viewer

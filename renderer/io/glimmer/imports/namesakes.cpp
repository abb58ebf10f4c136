#include "glimmer/io/glimmer/imports/namesakes.h"

#include <bit>
#include <map>
#include <numeric>
#include <tuple>

namespace glimmer::native {
namespace {

/// The ways in which two fingerprints can agree, one bit each.
using Evidence = uint32_t;
constexpr Evidence kSamePlace = 1;
constexpr Evidence kSameSize = 2;
constexpr Evidence kSameContent = 4;
constexpr Evidence kSameContext = 8;
constexpr Evidence kNearest = 16;     ///< They are close, and neither is closer to another that is unmatched.
constexpr Evidence kFarNearest = 32;  ///< They are far closer to each other than either is to any other.

/// Comparing every pair takes quadratic time, so beyond this many pairs the parts are matched by their order.
constexpr size_t kMaxPairs = size_t{1} << 20;

/// The tolerance allows for exporters' rounding, and for a new tessellation of a curved surface.
float tolerance_of(const Fingerprint& part) {
  return 0.01f * length(part.size) + 1e-5f * length(part.center);
}

/// The sides are sorted, so that a rotation by 90 degrees does not change them.
Vec3 sorted_sides(Vec3 size) {
  std::array sides = {size.x, size.y, size.z};
  std::ranges::sort(sides);
  return {sides[0], sides[1], sides[2]};
}

Evidence compare_parts(const Fingerprint& a, const Fingerprint& b) {
  const float tolerance = tolerance_of(a);
  return (distance(a.center, b.center) <= tolerance ? kSamePlace : 0) |
         (distance(sorted_sides(a.size), sorted_sides(b.size)) <= tolerance ? kSameSize : 0) |
         (a.content == b.content ? kSameContent : 0) | (a.context == b.context ? kSameContext : 0);
}

/// A key that is nearly always equal for parts that differ only by rounding.
auto rounded_key(const Fingerprint& part) {
  const float step = std::exp2(std::ceil(std::log2(max(tolerance_of(part), 1e-30f))));
  const Vec3 cell =
      floor(part.center / step +
            0.37f);  // The offset keeps round numbers, which are common, off the borders of cells.
  const Vec3 sides = floor(part.size / step + 0.37f);
  return std::tuple(step, cell.x, cell.y, cell.z, sides.x, sides.y, sides.z, part.content, part.context);
}

Bounds box_around(std::span<const Fingerprint> parts) {
  Bounds box;
  for (const Fingerprint& part : parts)
    box = merge(merge(box, part.center - 0.5f * part.size), part.center + 0.5f * part.size);
  return box;
}

class NamesakeMatcher {
 public:
  NamesakeMatcher(std::span<const Fingerprint> saved, std::span<const Fingerprint> present)
      : saved_(saved),
        present_(present),
        matches_(saved.size()),
        rows_(saved.size()),
        columns_(present.size()) {
    std::iota(rows_.begin(), rows_.end(), 0);
    std::iota(columns_.begin(), columns_.end(), 0);
    is_taken_.resize(present.size());
  }

  std::vector<NamesakeMatch> match() && {
    pair_by_key([](const Fingerprint& part) { return part.exact; }, true);
    if (rows_.empty() || pair_as_moved_together()) return std::move(matches_);
    pair_by_key(rounded_key, false);
    if (rows_.size() * present_.size() > kMaxPairs) {
      guess_by_order();
      return std::move(matches_);
    }
    weigh_evidence();
    while (pair_certain_matches()) {
    }
    guess_remaining();
    return std::move(matches_);
  }

 private:
  void pair(uint32_t row, uint32_t column, bool is_doubtful) {
    matches_[row] = {column, is_doubtful};
    is_taken_[column] = true;
  }

  void remove_paired() {
    std::erase_if(rows_, [&](uint32_t row) { return matches_[row].part != kNone; });
    std::erase_if(columns_, [&](uint32_t column) { return is_taken_[column]; });
  }

  /// Pairs a saved and a present part if no others have their key. If `are_interchangeable`, several parts
  /// with one key are paired in order.
  template <class KeyOf>
  void pair_by_key(const KeyOf& key_of, bool are_interchangeable) {
    std::map<decltype(key_of(Fingerprint())), std::pair<std::vector<uint32_t>, std::vector<uint32_t>>> groups;
    for (const uint32_t row : rows_) groups[key_of(saved_[row])].first.push_back(row);
    for (const uint32_t column : columns_) {
      if (const auto group = groups.find(key_of(present_[column])); group != groups.end())
        group->second.second.push_back(column);
    }
    for (const auto& [key, group] : groups) {
      const auto& [rows, columns] = group;
      if (!are_interchangeable && (rows.size() > 1 || columns.size() > 1)) continue;
      for (size_t index = 0; index < std::min(rows.size(), columns.size()); ++index)
        pair(rows[index], columns[index], false);
    }
    remove_paired();
  }

  /// Handles a model that was exported with another origin or in other units. This overrules the pairs so
  /// far, because when a row of equal parts shifts by one step, most of them land in their neighbours' old
  /// places.
  bool pair_as_moved_together() {
    if (saved_.size() != present_.size() || saved_.size() < 2 || saved_.size() > kLargestWholeGroup)
      return false;
    const Bounds before = box_around(saved_);
    const Bounds after = box_around(present_);
    const float scale = length(after.size()) / length(before.size());
    if (!is_finite(scale)) return false;
    constexpr Evidence kSamePart = kSamePlace | kSameSize | kSameContent | kSameContext;
    std::vector<NamesakeMatch> matches;
    for (Fingerprint part : saved_) {
      part.center = after.center() + scale * (part.center - before.center());
      part.size *= scale;
      const auto fits = [&](const Fingerprint& other) { return compare_parts(part, other) == kSamePart; };
      if (std::ranges::count_if(present_, fits) != 1) return false;
      const auto column = static_cast<uint32_t>(std::ranges::find_if(present_, fits) - present_.begin());
      if (std::ranges::count(matches, column, &NamesakeMatch::part) > 0) return false;
      matches.push_back({column});
    }
    matches_ = std::move(matches);
    return true;
  }

  void guess_by_order() {
    if (rows_.size() != columns_.size()) return;
    for (size_t index = 0; index < rows_.size(); ++index) pair(rows_[index], columns_[index], true);
  }

  float gap(uint32_t row, uint32_t column) const {
    return distance(saved_[row].center, present_[column].center);
  }

  /// This needs the fingerprints of the whole group. Without them, the neighbour of a deleted part could be
  /// mistaken for it.
  bool is_far_nearest(uint32_t row, uint32_t column) const {
    constexpr float kMargin = 3.0f;
    if (present_.size() > kLargestWholeGroup) return false;
    const float limit = kMargin * gap(row, column) + tolerance_of(saved_[row]);
    for (uint32_t other = 0; other < std::max(saved_.size(), present_.size()); ++other) {
      if (other < present_.size() && other != column && gap(row, other) <= limit) return false;
      if (other < saved_.size() && other != row && gap(other, column) <= limit) return false;
    }
    return true;
  }

  void weigh_evidence() {
    std::vector<float> least_in_column(present_.size(), kInfinity);
    for (const uint32_t column : columns_) {
      for (const uint32_t row : rows_)
        least_in_column[column] = min(least_in_column[column], gap(row, column));
    }
    evidence_.resize(saved_.size());
    for (const uint32_t row : rows_) {
      for (const Fingerprint& part : present_) evidence_[row].push_back(compare_parts(saved_[row], part));
      float least = 0.5f * length(saved_[row].size) + tolerance_of(saved_[row]);
      for (const uint32_t column : columns_) least = min(least, gap(row, column));
      for (const uint32_t column : columns_) {
        if (gap(row, column) <= min(least, least_in_column[column])) evidence_[row][column] |= kNearest;
        if (is_far_nearest(row, column)) evidence_[row][column] |= kFarNearest;
      }
    }
  }

  /// Whether the pair has all the evidence that any rival pair has, and more.
  bool beats_its_rivals(uint32_t row, uint32_t column) const {
    const Evidence own = evidence_[row][column];
    const auto is_weaker = [&](Evidence rival) { return rival != own && (rival & ~own) == 0; };
    return std::ranges::all_of(
               columns_,
               [&](uint32_t other) { return other == column || is_weaker(evidence_[row][other]); }) &&
           std::ranges::all_of(
               rows_, [&](uint32_t other) { return other == row || is_weaker(evidence_[other][column]); });
  }

  /// Whether the two agree in something that none of the other present parts shares.
  bool is_distinctive(uint32_t row, uint32_t column) const {
    Evidence own = evidence_[row][column] & ~kNearest;
    for (uint32_t other = 0; other < present_.size(); ++other) {
      if (other != column) own &= ~evidence_[row][other];
    }
    return own != 0;
  }

  /// Whether as many saved as present parts are unpaired, in which case probably none was added or removed.
  bool is_balanced() const { return rows_.size() == columns_.size(); }

  uint32_t best_column(uint32_t row) const {
    return std::ranges::max(columns_, {},
                            [&](uint32_t column) { return std::popcount(evidence_[row][column]); });
  }

  /// Returns whether it paired any.
  bool pair_certain_matches() {
    if (columns_.empty()) return false;
    const size_t before = rows_.size();
    for (const uint32_t row : rows_) {
      const uint32_t column = best_column(row);
      if (evidence_[row][column] == 0 || !beats_its_rivals(row, column)) continue;
      if (is_distinctive(row, column) || (is_balanced() && row == column)) pair(row, column, false);
    }
    remove_paired();
    return rows_.size() < before;
  }

  /// If parts were added or removed, a guess could apply an edit to the wrong part, so more evidence is
  /// required.
  bool is_plausible(uint32_t row, uint32_t column) const {
    const Evidence evidence = evidence_[row][column];
    if (is_balanced()) return row == column || (evidence & ~kSameContext) != 0;
    return (evidence & kNearest) != 0 && present_.size() <= kLargestWholeGroup &&
           beats_its_rivals(row, column);
  }

  /// Pairs with more evidence are taken first, then those at the same place in the order, and then the
  /// nearest.
  void guess_remaining() {
    std::vector<std::tuple<int, bool, float, uint32_t, uint32_t>> guesses;
    for (const uint32_t row : rows_) {
      for (const uint32_t column : columns_) {
        if (!is_plausible(row, column)) continue;
        guesses.emplace_back(-std::popcount(evidence_[row][column]), row != column, gap(row, column), row,
                             column);
      }
    }
    std::ranges::sort(guesses);
    for (const auto& [weakness, is_reordered, apart, row, column] : guesses) {
      if (matches_[row].part == kNone && !is_taken_[column]) pair(row, column, true);
    }
  }

  std::span<const Fingerprint> saved_;
  std::span<const Fingerprint> present_;
  std::vector<NamesakeMatch> matches_;
  std::vector<uint32_t> rows_;     ///< The saved parts that are not paired yet.
  std::vector<uint32_t> columns_;  ///< The present parts that are not paired yet.
  std::vector<bool> is_taken_;
  std::vector<std::vector<Evidence>> evidence_;  ///< By row and column.
};

}  // namespace

std::vector<NamesakeMatch> match_namesakes(std::span<const Fingerprint> saved,
                                           std::span<const Fingerprint> present) {
  return NamesakeMatcher(saved, present).match();
}

}  // namespace glimmer::native

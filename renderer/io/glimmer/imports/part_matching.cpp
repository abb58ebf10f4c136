#include "glimmer/io/glimmer/imports/part_matching.h"

#include <utility>

#include "glimmer/io/glimmer/imports/namesakes.h"
#include "glimmer/io/glimmer/schema/fields.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

constexpr PerPartKind<std::string_view> kFingerprintSections{{"nodes", "materials", "lights", "images"}};

/// "Leg" for "Leg#3". That is the key's group, unless the part's name itself ends in such a number.
std::string without_ordinal(const std::string& key) {
  const size_t mark = key.find_last_not_of("0123456789");
  return mark != std::string::npos && key[mark] == '#' && mark + 1 < key.size() ? key.substr(0, mark) : key;
}

void visit_saved_part(Fields& fields, SavedPart& part) {
  Fingerprint& fingerprint = part.fingerprint;
  UVec3 digests(fingerprint.content, fingerprint.context, fingerprint.exact);
  fields.text("group", part.group);
  fields.number("center", fingerprint.center);
  fields.number("size", fingerprint.size, {.lowest = 0.0});
  fields.number("digests", digests, {0.0, UINT32_MAX});
  fingerprint = {fingerprint.center, fingerprint.size, digests.x, digests.y, digests.z};
}

SavedPart read_saved_part(const JsonView& entry) {
  SavedPart part{entry.key(), without_ordinal(entry.key())};
  FieldReader fields(entry);
  visit_saved_part(fields, part);
  fields.finish();
  return part;
}

Json saved_part_json(SavedPart part) {
  SavedPart base{part.key, without_ordinal(part.key)};
  FieldWriter changed;
  FieldWriter original;
  visit_saved_part(changed, part);
  visit_saved_part(original, base);
  return std::move(changed).changes_from(original);
}

/// The parts of one kind that share a parent and a name.
class NamesakeGroups {
 public:
  explicit NamesakeGroups(const std::vector<SourcePart>& parts) {
    std::map<std::pair<uint32_t, std::string>, uint32_t> known;
    for (uint32_t index = 0; index < parts.size(); ++index) {
      const auto [entry, is_new] =
          known.try_emplace({parts[index].parent, as_utf8(parts[index].name)}, groups_.size());
      if (is_new) groups_.emplace_back();
      groups_[entry->second].push_back(index);
      group_of_.push_back(entry->second);
    }
  }

  /// The group that `part` belongs to, in the model's order.
  const std::vector<uint32_t>& of(uint32_t part) const { return groups_[group_of_[part]]; }

 private:
  std::vector<std::vector<uint32_t>> groups_;
  std::vector<uint32_t> group_of_;
};

/// Gives keys to the parts of one kind.
class PartMatcher {
 public:
  PartMatcher(Source& source, PartKind kind, std::vector<SavedPart> saved)
      : source_(source), kind_(kind), parts_(parts_of(source, kind)), groups_(parts_), keys_(parts_.size()) {
    if (kind == PartKind::Node) maker_.take(kGroupKey);
    if (kind == PartKind::Node && source.grouped) keys_[0] = kGroupKey;
    // A saved key is never given to another part, even if its own part has been deleted.
    for (SavedPart& part : saved) {
      if (maker_.reserve(part.key)) unmatched_[part.group].push_back(std::move(part));
    }
  }

  std::vector<std::string> assign_keys() && {
    KeySet& doubtful = source_.doubtful_keys[kind_];
    for (uint32_t index = 0; index < parts_.size(); ++index) {
      const SourcePart& part = parts_[index];
      const std::string prefix = key_prefix(part, keys_);
      if (keys_[index].empty() && groups_.of(index).front() == index)
        match_group(prefix + as_utf8(part.name), groups_.of(index));
      if (keys_[index].empty()) keys_[index] = maker_.take(part.name, prefix);
      if (part.parent != kNone && doubtful.contains(keys_[part.parent])) doubtful.insert(keys_[index]);
    }
    for (const auto& [group, parts] : unmatched_)
      source_.absent_parts[kind_].insert(source_.absent_parts[kind_].end(), parts.begin(), parts.end());
    return std::move(keys_);
  }

 private:
  void match_group(const std::string& group, const std::vector<uint32_t>& members) {
    const auto found = unmatched_.find(group);
    if (found == unmatched_.end() || found->second.empty()) return;
    const std::vector<SavedPart> saved = std::exchange(found->second, {});
    const std::vector<NamesakeMatch> matches = match(saved, members);
    for (size_t index = 0; index < saved.size(); ++index) {
      const auto [part, is_doubtful] = matches[index];
      if (part == kNone) found->second.push_back(saved[index]);
      if (part != kNone) keys_[members[part]] = saved[index].key;
      if (part == kNone || is_doubtful) source_.doubtful_keys[kind_].insert(saved[index].key);
    }
  }

  std::vector<NamesakeMatch> match(const std::vector<SavedPart>& saved,
                                   const std::vector<uint32_t>& members) {
    // A part whose name is unique is matched by that name, however much it has changed.
    if (saved.size() == 1 && members.size() == 1) return {{0}};
    if (fingerprints_.empty()) fingerprints_ = fingerprints_of(source_.original, kind_);
    std::vector<Fingerprint> before(saved.size());
    std::vector<Fingerprint> now(members.size());
    std::ranges::transform(saved, before.begin(), &SavedPart::fingerprint);
    std::ranges::transform(members, now.begin(), [&](uint32_t member) { return fingerprints_[member]; });
    return match_namesakes(before, now);
  }

  Source& source_;
  PartKind kind_;
  std::vector<SourcePart> parts_;
  NamesakeGroups groups_;
  std::vector<std::string> keys_;
  KeyMaker maker_;
  std::map<std::string, std::vector<SavedPart>> unmatched_;  ///< By group.
  std::vector<Fingerprint> fingerprints_;                    ///< They are made when first needed.
};

/// Node ids also depend on the model's order. Moving them with the keys keeps the same part selected after a
/// reload.
void give_ids_by_key(const std::vector<std::string>& by_order, const std::vector<std::string>& keys,
                     Source& source) {
  if (keys == by_order) return;
  std::unordered_map<std::string_view, NodeId> ids;
  for (uint32_t index = 0; index < keys.size(); ++index)
    ids.emplace(by_order[index], source.original.nodes[index].id);
  for (uint32_t index = 0; index < keys.size(); ++index) {
    const auto id = ids.find(keys[index]);
    source.original.nodes.edit(index).id =
        id != ids.end() ? id->second : scoped_id(scoped_id(2, source.name), keys[index]);
  }
}

/// Marks the parts with used keys, their ancestors, and the namesakes of all those.
std::vector<bool> parts_to_record(const std::vector<SourcePart>& parts, const std::vector<std::string>& keys,
                                  const KeySet& used) {
  std::vector<bool> needed(parts.size());
  for (size_t index = parts.size(); index-- > 0;) {
    if (used.contains(keys[index])) needed[index] = true;
    if (needed[index] && parts[index].parent != kNone) needed[parts[index].parent] = true;
  }
  if (std::ranges::count(needed, true) == 0) return needed;
  const NamesakeGroups groups(parts);
  for (uint32_t index = 0; index < parts.size(); ++index) {
    const std::vector<uint32_t>& group = groups.of(index);
    if (group.front() != index || group.size() > kLargestWholeGroup) continue;
    if (std::ranges::none_of(group, [&](uint32_t member) { return needed[member]; })) continue;
    for (const uint32_t member : group) needed[member] = true;
  }
  return needed;
}

Json section_json(const Source& source, PartKind kind, const std::vector<std::string>& keys,
                  const KeySet& used) {
  const std::vector<SourcePart> parts = parts_of(source, kind);
  const std::vector<bool> needed = parts_to_record(parts, keys, used);
  std::vector<Fingerprint> fingerprints;
  Json section;
  for (uint32_t index = 0; index < parts.size(); ++index) {
    if (!needed[index] || (kind == PartKind::Node && keys[index] == kGroupKey)) continue;
    const std::string prefix = key_prefix(parts[index], keys);
    if (prefix == kShortenedPrefix) continue;  // Such a key does not tell whose child the node is.
    if (fingerprints.empty()) fingerprints = fingerprints_of(source.original, kind);
    section.add(keys[index],
                saved_part_json({keys[index], prefix + as_utf8(parts[index].name), fingerprints[index]}));
  }
  // While an edit refers to a deleted part, the fingerprints of all deleted parts are kept, since matching
  // needs them if it comes back.
  const std::vector<SavedPart>& absent = source.absent_parts[kind];
  if (std::ranges::any_of(absent, [&](const SavedPart& part) { return used.contains(part.key); })) {
    for (const SavedPart& part : absent) section.add(part.key, saved_part_json(part));
  }
  return section;
}

}  // namespace

void match_saved_parts(const JsonView& fingerprints, Source& source) {
  const SourceKeys by_order = keys_of(source);
  SourceKeys keys = by_order;
  FieldReader sections(fingerprints);
  for (const PartKind kind : kPartKinds) {
    const std::optional<JsonView> section = sections.take(kFingerprintSections[kind]);
    if (!section) continue;
    std::vector<SavedPart> saved;
    for (const JsonView& entry : section->members()) saved.push_back(read_saved_part(entry));
    keys[kind] = PartMatcher(source, kind, std::move(saved)).assign_keys();
  }
  sections.finish();
  give_ids_by_key(by_order[PartKind::Node], keys[PartKind::Node], source);
  source.matched_keys = std::move(keys);
}

Json fingerprints_json(const Source& source, const SourceKeys& keys, const KeySet& used) {
  Json json;
  for (const PartKind kind : kPartKinds)
    json.add_unless_empty(kFingerprintSections[kind], section_json(source, kind, keys[kind], used));
  return json;
}

}  // namespace glimmer::native

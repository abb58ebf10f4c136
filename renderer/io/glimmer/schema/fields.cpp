#include "glimmer/io/glimmer/schema/fields.h"

#include <algorithm>

#include "glimmer/io/text.h"
#include "glimmer/scene/origin.h"

namespace glimmer::native {
namespace {

Json number_json(double number, const NumberRange& range) {
  const double clamped = number >= range.lowest ? std::min(number, range.highest) : range.lowest;
  return shortest_number(clamped, range);
}

Json row_json(std::span<const double> row, const NumberRange& range) {
  const bool is_uniform = range.uniform && std::ranges::count(row, row[0]) == std::ssize(row);
  if (row.size() == 1 || is_uniform) return number_json(row[0], range);
  Json list = Json::array();
  for (const double number : row) list.push(number_json(number, range));
  return list;
}

}  // namespace

void Fields::point(std::string_view name, Vec3& value, DVec3 origin) {
  const DVec3 before = stated_point(value, origin);
  DVec3 stated = before;
  number(name, stated);
  if (stated != before) value = relative_point(stated, origin);
}

void FieldReader::flag(std::string_view name, bool& value) {
  if (const auto field = take(name)) value = field->boolean();
}

void FieldReader::text(std::string_view name, std::string& value) {
  if (const auto field = take(name)) value = field->text();
}

std::optional<JsonView> FieldReader::take_instead_of(std::string_view name, std::string_view usual) {
  const std::optional<JsonView> field = take(name);
  if (field && take(usual)) field->fail("it cannot be given together with '" + std::string(usual) + "'");
  return field;
}

std::optional<JsonView> FieldReader::take(std::string_view name) {
  known_.push_back(name);
  const auto found = std::ranges::find(members_, name, &JsonView::key);
  return found == members_.end() ? std::nullopt : std::optional(*found);
}

JsonView FieldReader::require(std::string_view name) {
  if (const auto field = take(name)) return *field;
  std::vector<std::string_view> given;
  given.reserve(members_.size());
  for (const JsonView& member : members_) given.emplace_back(member.key());
  object_.fail("the field " + excerpt(name) + " is missing" + nearest_spelling(name, given));
}

void FieldReader::finish() const {
  for (const JsonView& member : members_) {
    if (std::ranges::find(known_, member.key()) != known_.end()) continue;
    member.fail("there is no field " + excerpt(member.key()) + nearest_spelling(member.key(), known_));
  }
}

void FieldReader::visit_choice(std::string_view name, size_t& position, std::string_view choices) {
  if (const auto field = take(name)) position = field->choice(choices);
}

void FieldReader::visit_row(std::string_view name, Table& table) {
  if (const auto field = take(name)) field->read_in(table.numbers, table.range);
}

void FieldReader::visit_rows(std::string_view name, Table& table) {
  const auto field = take(name);
  if (!field) return;
  table.numbers.clear();
  for (const JsonView& row : field->items()) {
    table.numbers.resize(table.numbers.size() + table.width);
    row.read_in(std::span(table.numbers).last(table.width), table.range);
  }
}

void FieldWriter::flag(std::string_view name, bool& value) { object_.add(name, value); }

void FieldWriter::text(std::string_view name, std::string& value) { object_.add(name, value); }

Json FieldWriter::changes_from(const FieldWriter& base) && {
  object_.remove_if([&](const JsonMember& member) { return member.value == *base.object_.find(member.key); });
  return std::move(object_);
}

void FieldWriter::visit_choice(std::string_view name, size_t& position, std::string_view choices) {
  object_.add(name, split_choices(choices).at(position));
}

void FieldWriter::visit_row(std::string_view name, Table& table) {
  object_.add(name, row_json(table.numbers, table.range));
}

void FieldWriter::visit_rows(std::string_view name, Table& table) {
  Json rows = Json::array();
  for (size_t first = 0; first < table.numbers.size(); first += table.width) {
    rows.push(row_json(std::span(table.numbers).subspan(first, table.width), table.range));
  }
  object_.add(name, std::move(rows));
}

}  // namespace glimmer::native

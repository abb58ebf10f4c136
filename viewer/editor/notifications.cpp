#include "viewer/editor/notifications.h"

#include <algorithm>

#include "glimmer/math/vector.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

constexpr double kInfoSeconds = 4.0;
constexpr double kProblemSeconds = 10.0;
constexpr size_t kMaxPosted = 6;

}  // namespace

void Notifications::post(Severity severity, const std::string& message) {
  say(message);
  Notice notice{severity, one_line(message)};
  const double lifetime = severity == Severity::Info ? kInfoSeconds : kProblemSeconds;
  std::erase_if(posted_, [&](const Posted& posted) { return posted.notice.text == notice.text; });
  posted_.push_back({std::move(notice), clock_.seconds() + lifetime});
  if (posted_.size() > kMaxPosted) posted_.erase(posted_.begin());
}

void Notifications::catch_errors(const Callback& work) {
  try {
    if (work) work();
  } catch (const std::exception& thrown) {
    error(describe(thrown));
  }
}

std::vector<Notice> Notifications::current() {
  std::erase_if(posted_, [now = clock_.seconds()](const Posted& posted) { return posted.expiry <= now; });
  std::vector<Notice> notices(posted_.size());
  std::ranges::transform(posted_, notices.begin(), &Posted::notice);
  return notices;
}

double Notifications::seconds_until_change() const {
  double soonest = kInfinity;
  for (const Posted& posted : posted_) soonest = std::min(soonest, posted.expiry);
  return soonest - clock_.seconds();
}

std::string error_from(const Callback& work) {
  try {
    work();
    return {};
  } catch (const std::exception& error) {
    return describe(error);
  }
}

}  // namespace glimmer::viewer

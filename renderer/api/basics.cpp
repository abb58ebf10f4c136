#include "glimmer/basics.h"

namespace glimmer::api {

std::string version() { return GLIMMER_VERSION; }

Error::~Error() = default;

}  // namespace glimmer::api

#include "glimmer/platform/process.h"
#include "viewer/cli/command.h"

int main(int argc, char** argv) {
  glimmer::prepare_process();
  return glimmer::viewer::run_command_line(argc, argv);
}

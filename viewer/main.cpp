#include "viewer/cli/command_line.h"
#include "viewer/system/prepare_process.h"

int main(int argc, char** argv) {
  glimmer::viewer::prepare_process();
  return glimmer::viewer::run_command_line(argc, argv);
}

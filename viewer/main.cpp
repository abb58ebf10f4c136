#include "viewer/cli/command_line.h"

int main(int argc, char** argv) { return glimmer::viewer::run_command_line(argc, argv); }

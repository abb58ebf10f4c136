#include "glimmer/platform/process.h"

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <initializer_list>
#include <sstream>

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
/// Keeps libraries loaded. Otherwise LeakSanitizer reports the memory of an OpenGL driver's globals as leaks.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) noexcept { return 0; }
#endif

namespace glimmer {

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);  // Whatever reads the messages may end before the work does.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes is then like a full disk.

  // A standard stream that is closed would give its number to the next file, and messages would go into that.
  // Its replacement is read-only, so that writing a result to it is still an error.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

std::filesystem::path executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::filesystem::path module_path() {
  Dl_info symbol{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(&module_path), &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
  const bool is_library = module && module->l_name[0] != '\0';
  return is_library ? std::filesystem::weakly_canonical(module->l_name) : executable_path();
}

double process_age_ms() {
  constexpr int kFieldsFromNameToStart = 19;
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));  // The program's name may contain spaces.
  std::string skipped;
  for (int field = 0; field < kFieldsFromNameToStart; ++field) fields >> skipped;
  double start_ticks = 0.0;
  timespec now{};
  if (!(fields >> start_ticks) || clock_gettime(CLOCK_BOOTTIME, &now) != 0) return 0.0;
  const double seconds = static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  return 1000.0 * (seconds - start_ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) == 1; }

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

void set_environment_variable(const char* name, const char* value) { setenv(name, value, 1); }

void use_single_heap() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

void prefer_large_pages(const void* memory, std::size_t bytes) {
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  constexpr int kCollapse =
      25;  // MADV_COLLAPSE, which also moves what is in use already. Older C libraries lack the name.
  if (bytes < kLargePage / 4) return;
  // The pages that it shares with its neighbours count too. Each is asked for alone, since any may be
  // refused.
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory) % kLargePage;
  char* first = static_cast<char*>(const_cast<void*>(memory)) - offset;
  for (std::size_t done = 0; done < offset + bytes; done += kLargePage) {
    if (madvise(first + done, kLargePage, MADV_HUGEPAGE) == 0) madvise(first + done, kLargePage, kCollapse);
  }
}

void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace glimmer

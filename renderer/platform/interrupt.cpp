#include "glimmer/platform/interrupt.h"

#include <csignal>

#include <semaphore.h>

namespace glimmer {
namespace {

sem_t signalled;  // Posting to a semaphore is one of the few things that a signal handler may do.

bool is_ignored(int signal) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

void handle_signal(int signal, void (*handler)(int), unsigned flags = 0) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESTART | flags);
  sigaction(signal, &action, nullptr);
}

/// A second Ctrl-C means that the user wants to kill the program. A second SIGTERM or SIGHUP does not,
/// because `timeout` and a closing terminal each send theirs twice.
void handle_interrupts(void (*handler)(int)) {
  handle_signal(SIGINT, handler, SA_RESETHAND);
  handle_signal(SIGTERM, handler);
  if (!is_ignored(SIGHUP)) handle_signal(SIGHUP, handler);  // Under nohup it must stay ignored.
}

}  // namespace

InterruptWatch::InterruptWatch(std::function<void()> on_interrupt) {
  sem_init(&signalled, 0, 0);
  watcher_ = std::thread([this, notify = std::move(on_interrupt)] {
    while (sem_wait(&signalled) != 0) {
    }
    if (is_stopping_) return;
    interrupted_ = true;
    notify();
  });
  handle_interrupts([](int) { sem_post(&signalled); });
}

InterruptWatch::~InterruptWatch() {
  handle_interrupts(SIG_DFL);
  is_stopping_ = true;
  sem_post(&signalled);
  watcher_.join();
  sem_destroy(&signalled);
}

}  // namespace glimmer

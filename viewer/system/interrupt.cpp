#include "viewer/system/interrupt.h"

#include <csignal>

#include <semaphore.h>

namespace glimmer::viewer {
namespace {

sem_t signalled;  // Posting to a semaphore is one of the few things that a signal handler may do.

void handle_signals_once(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

}  // namespace

InterruptWatch::InterruptWatch(std::function<void()> on_interrupt) {
  sem_init(&signalled, 0, 0);
  watcher_ = std::thread([this, notify = std::move(on_interrupt)] {
    while (sem_wait(&signalled) != 0) {
    }
    if (retired_) return;
    interrupted_ = true;
    notify();
  });
  handle_signals_once([](int) { sem_post(&signalled); });
}

InterruptWatch::~InterruptWatch() {
  handle_signals_once(SIG_DFL);
  retired_ = true;
  sem_post(&signalled);
  watcher_.join();
  sem_destroy(&signalled);
}

}  // namespace glimmer::viewer

//===- Child.cpp - A process that leaves nothing behind -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Child.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace salvor::audit;

static volatile std::sig_atomic_t IsInterrupted;

void salvor::audit::superviseChildren() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(Signal, [](int) { IsInterrupted = true; });
}

Error salvor::audit::checkInterrupt() {
  return IsInterrupted ? createStringError("interrupted") : Error::success();
}

std::string salvor::audit::makeAbsolute(StringRef Path) {
  SmallString<256> Result(Path);
  return (sys::fs::make_absolute(Result) ? Path : Result.str()).str();
}

Descriptor::~Descriptor() {
  if (Number >= 0)
    close(Number);
}

[[noreturn]] static void become(ArrayRef<std::string> Command,
                                const std::string &Folder,
                                const Environment &Changes,
                                const std::string &Log, int Channel) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  rlimit NoCore{};
  setrlimit(RLIMIT_CORE, &NoCore);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open(Log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
       STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  if (Channel >= 0)
    fcntl(dup2(Channel, Child::ChannelNumber), F_SETFD, 0);
  for (const auto &[Name, Value] : Changes)
    Value ? setenv(Name.c_str(), Value->c_str(), 1) : unsetenv(Name.c_str());

  std::vector<char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  if (chdir(Folder.c_str()) == 0)
    execv(Words[0], Words.data());
  std::perror(Words[0]);
  _exit(EXIT_FAILURE);
}

Child::Child(ArrayRef<std::string> Command, const std::string &Folder,
             const Environment &Changes, const std::string &Log, int Channel)
    : Id(fork()) {
  if (Id == 0)
    become(Command, Folder, Changes, Log, Channel);
  if (Id < 0)
    Status = W_EXITCODE(EXIT_FAILURE, 0);
}

std::optional<int> Child::getStatus() {
  if (int Result = 0; !Status && waitpid(Id, &Result, WNOHANG) == Id)
    Status = Result;
  return Status;
}

/// Returns the processes whose parent is this one.
static std::vector<pid_t> findChildren() {
  std::vector<pid_t> Result;
  std::string Parent = "\nPPid:\t" + std::to_string(getpid()) + "\n";
  std::error_code Problem;
  for (sys::fs::directory_iterator Entry("/proc", Problem), End;
       Entry != End && !Problem; Entry.increment(Problem)) {
    pid_t Id = 0;
    if (sys::path::filename(Entry->path()).getAsInteger(10, Id))
      continue;
    auto Status = MemoryBuffer::getFileAsStream(Entry->path() + "/status");
    if (Status && (*Status)->getBuffer().contains(Parent))
      Result.push_back(Id);
  }
  return Result;
}

Child::~Child() {
  // The children of each process that ends become ours.
  while (waitpid(-1, nullptr, WNOHANG | __WALL) >= 0) {
    std::vector<pid_t> Children = findChildren();
    if (Children.empty())
      return;
    for (pid_t Id : Children)
      kill(Id, SIGKILL);
    waitpid(-1, nullptr, __WALL);
  }
}

//===- Jobs.cpp - One process for each input ------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass may crash, so each job has a process, and leaves its results in files.
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"
#include "Check/Session.h"
#include "Support/Input.h"
#include "Support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace salvor::check {

constexpr StringLiteral OutputFile = "/output";

/// The most lines of a failed job's output that its error quotes.
constexpr size_t MaxQuotedLines = 12;

Scratch::Scratch() {
  SmallString<64> Made;
  if (std::error_code Error =
          sys::fs::createUniqueDirectory("salvor-check", Made)) {
    errs() << "salvor check: error: cannot make a temporary folder: "
           << Error.message() << '\n';
    std::exit(2);
  }
  Path = absolute("", Made);
}

void Scratch::remove() const {
  if (std::error_code Error = sys::fs::remove_directories(Path))
    errs() << "salvor check: warning: cannot remove '" << Path
           << "': " << Error.message() << '\n';
}

std::string ownPath() { return sys::fs::getMainExecutable("", nullptr); }

static std::string contentsOf(const Twine &Path) {
  auto File = expectedToOptional(readTextFile(Path));
  return File ? (*File)->getBuffer().str() : "";
}

/// The start of \p Output, without what LLVM asks of those who find a crash.
static std::string quote(StringRef Output) {
  for (StringRef End : {"PLEASE submit a bug report", "Stack dump:"})
    Output = Output.split(End).first;
  SmallVector<StringRef> Lines(split(Output.trim(), '\n'));
  Lines.truncate(std::min(Lines.size(), MaxQuotedLines));
  return Output.trim().empty() ? "" : ":\n" + join(Lines, "\n");
}

/// Why a job has not come to its end.
static std::string explain(const std::string &Folder, int ExitStatus) {
  if (auto Reason = salvor::diagnoseFullDisk(Folder))
    return *Reason;
  std::string How =
      WIFSIGNALED(ExitStatus)
          ? strsignal(WTERMSIG(ExitStatus))
          : "exit status " + std::to_string(WEXITSTATUS(ExitStatus));
  std::string Output = quote(contentsOf(Folder + OutputFile));
  std::string Bytes = contentsOf(Folder + Settings::StatusFile);
  Status Last{};
  std::memcpy(&Last, Bytes.data(), std::min(sizeof(Last), Bytes.size()));
  if (Last.Is == Status::Starting)
    return (ExitStatus ? "no pass ran (" + How + ")"
                       : "clang did not compile it to code") +
           Output;
  std::string Pass = "pass '" + std::string(Last.Pass.data()) + "'";
  std::string Where =
      Last.Function[0]
          ? " on function '" + std::string(Last.Function.data()) + "'"
          : "";
  return (Last.Is == Status::Running
              ? Pass + " crashed" + Where
              : "the check crashed after " + Pass + Where +
                    ", which may have left invalid IR") +
         " (" + How + ")" + Output;
}

static void collect(Results &Into, const Options &O, const Job &J, size_t Index,
                    const std::string &Folder, int ExitStatus) {
  bool HasEnded = false;
  std::string Log = contentsOf(Folder + Settings::LogFile);
  for (StringRef Line : split(Log, '\n')) {
    std::optional<json::Value> Parsed = expectedToOptional(json::parse(Line));
    const json::Object *Entry = Parsed ? Parsed->getAsObject() : nullptr;
    json::Path::Root Ignored;
    if (!Entry)
      continue;
    if (auto Message = Entry->getString("error"))
      Into.Errors.emplace_back(J.File, Message->rtrim());
    if (const json::Array *Counts = Entry->getArray("undecided")) {
      HasEnded = true;
      for (auto [Sum, Count] : zip(Into.Undecided, *Counts))
        Sum += Count.getAsUINT64().value_or(0);
    }
    Finding F;
    if (!Entry->get("finding") ||
        !fromJSON(*Entry->get("finding"), F, Ignored) ||
        !(O.Pass.empty() || O.Pass == F.Pass) ||
        !(O.Variable.empty() || O.Variable == F.Variable))
      continue;
    if (F.File.empty())
      F.File = J.File;
    if (F.Directory.empty())
      F.Directory = J.Directory;
    Into.Findings.push_back({std::move(F), Index});
  }
  if (!HasEnded)
    Into.Errors.emplace_back(J.File, explain(Folder, ExitStatus));
}

static pid_t spawn(const Options &O, const Job &J, const std::string &Folder) {
  if (sys::fs::create_directory(Folder))
    return -1;
  pid_t Id = fork();
  if (Id)
    return Id;
  for (int Signal : {SIGINT, SIGTERM})
    signal(Signal, SIG_DFL);
  int Output = open((Folder + OutputFile.str()).c_str(),
                    O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
  dup2(Output, STDOUT_FILENO);
  dup2(Output, STDERR_FILENO);
  sys::Process::PreventCoreFiles();
  Settings S = O.Checks;
  S.Folder = Folder;
  work(O, J, S);
}

static volatile std::sig_atomic_t Interruption = 0;

/// Waits for one of \p Running. On a signal, ends them all and cleans up.
static pid_t waitForJob(const DenseMap<pid_t, size_t> &Running, int &ExitStatus,
                        const Scratch &In) {
  pid_t Id = Interruption ? -1 : wait(&ExitStatus);
  if (!Interruption)
    return Id;
  for (pid_t Child : Running.keys())
    if (Child != Id && !kill(Child, SIGTERM))
      waitpid(Child, nullptr, 0);
  In.remove();
  signal(Interruption, SIG_DFL);
  raise(Interruption);
  _exit(2);
}

Results runJobs(const Options &O, ArrayRef<Job> Jobs, const Scratch &In) {
  struct sigaction Note = {};
  Note.sa_handler = [](int Signal) { Interruption = Signal; };
  for (int Signal : {SIGINT, SIGTERM})
    sigaction(Signal, &Note, nullptr);

  auto FolderOf = [&](size_t Index) { return In.path() + "/" + utostr(Index); };
  size_t MaxRunning = hardware_concurrency(O.Jobs).compute_thread_count();
  std::vector<int> Statuses(Jobs.size(), W_EXITCODE(1, 0));
  DenseMap<pid_t, size_t> Running;
  for (size_t Next = 0, NumDone = 0; Next < Jobs.size() || !Running.empty();) {
    if (Next < Jobs.size() && Running.size() < MaxRunning) {
      if (pid_t Id = spawn(O, Jobs[Next], FolderOf(Next)); Id > 0)
        Running[Id] = Next;
      ++Next;
      continue;
    }
    int ExitStatus = 0;
    auto Done = Running.find(waitForJob(Running, ExitStatus, In));
    if (Done == Running.end())
      continue;
    Statuses[Done->second] = ExitStatus;
    if (Jobs.size() > 1 || !O.BuildFolder.empty())
      errs() << '[' << ++NumDone << '/' << Jobs.size() << "] "
             << Jobs[Done->second].File << '\n';
    Running.erase(Done);
  }
  for (int Signal : {SIGINT, SIGTERM})
    signal(Signal, SIG_DFL);

  Results All;
  All.NumFiles = Jobs.size();
  for (auto [Index, J] : enumerate(Jobs))
    collect(All, O, J, Index, FolderOf(Index), Statuses[Index]);
  return All;
}

} // namespace salvor::check

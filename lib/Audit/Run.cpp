//===- Run.cpp - One run of a build ---------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Run.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace salvor::audit;

static void copyPath(StringRef Path, std::array<char, PATH_MAX> &Into) {
  copy(Path.take_front(Into.size() - 1), Into.begin());
}

Error Run::sharePlan(const Probes &Changes, bool HasDebugger) {
  std::string Pipe = Common.Scratch + "/output",
              Path = Common.Scratch + "/plan";

  mkfifo(Pipe.c_str(), 0600);
  Output = Descriptor(open(Pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  if (Output.get() < 0)
    return createFileError(Pipe, errnoAsErrorCode());

  sys::fs::UniqueID Program;
  if (std::error_code Problem = getUniqueID(Changes.File.Path, Program))
    return createFileError(Changes.File.Path, Problem);
  Plan Head;
  Head.Device = Program.getDevice();
  Head.Inode = Program.getFile();
  Head.HasDebugger = HasDebugger;
  copyPath(Common.Name, Head.Name);
  copyPath(Common.Input, Head.Input);
  copyPath(Pipe, Head.Output);

  std::string Bytes = Changes.writePlan(Head);
  Descriptor File(
      open(Path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (write(File.get(), Bytes.data(), Bytes.size()) != std::ssize(Bytes))
    return createStringError("cannot write '" + Path + "'; is the disk full?");
  std::error_code Problem;
  Shared = {File.get(), sys::fs::mapped_file_region::readwrite, Bytes.size(), 0,
            Problem};
  Preload[PlanVariable] = Path;
  return errorCodeToError(Problem);
}

Expected<std::unique_ptr<Run>>
Run::prepare(const Setup &Common, const Probes &Changes, bool HasDebugger) {
  std::unique_ptr<Run> Result(new Run(Common));
  if (Error Problem = Result->sharePlan(Changes, HasDebugger))
    return Problem;
  Result->Command = {Changes.File.Path};
  append_range(Result->Command, Common.Arguments);

  // LD_PRELOAD cannot name a path that has a space or a colon.
  std::string Library = Common.Resources + "/audit-runtime.so";
  Result->Runtime = Descriptor(open(Library.c_str(), O_RDONLY | O_CLOEXEC));
  if (Result->Runtime.get() < 0)
    return createFileError(Library, errnoAsErrorCode());
  std::string Libraries =
      formatv("/proc/{0}/fd/{1}", getpid(), Result->Runtime.get());
  if (const char *Others = std::getenv("LD_PRELOAD"))
    Libraries += std::string(":") + Others;
  Result->Preload["LD_PRELOAD"] = Libraries;
  // gdb would set these to the size of its terminal.
  Result->Preload["LINES"] = Result->Preload["COLUMNS"] = std::nullopt;
  return Result;
}

void Run::start(ArrayRef<std::string> Command, const Environment &Changes,
                int Channel) {
  Process.emplace(Command, Common.Folder, Changes, Common.Scratch + "/log",
                  Channel);
}

bool Run::readOutput() {
  std::array<char, 64 << 10> Bytes;
  ssize_t Size = read(Output.get(), Bytes.data(), Bytes.size());
  if (Size > 0)
    OutputHash.update(StringRef(Bytes.data(), Size));
  return Size > 0;
}

Expected<bool> Run::wait(Seconds Limit, int Channel) {
  constexpr int PollMilliseconds = 5;
  auto Deadline = std::chrono::steady_clock::now() + Limit;
  while (std::chrono::steady_clock::now() < Deadline) {
    std::array<pollfd, 2> Sources{
        {{Output.get(), POLLIN, 0}, {Channel, POLLIN, 0}}};
    poll(Sources.data(), Sources.size(), PollMilliseconds);
    if (Error Interrupt = checkInterrupt())
      return Interrupt;
    if (Sources[0].revents)
      readOutput();
    if (Sources[1].revents || Process->getStatus())
      return true;
  }
  return false;
}

MD5::MD5Result Run::finish() {
  Process.reset();
  while (readOutput()) {
  }
  return OutputHash.final();
}

Error Run::fail(const Twine &What) const {
  constexpr size_t MostQuotedBytes = 1000;
  auto Log = MemoryBuffer::getFile(Common.Scratch + "/log");
  StringRef Words =
      Log ? (*Log)->getBuffer().take_back(MostQuotedBytes).trim() : "";
  return createStringError(What + (Words.empty() ? "" : ":\n") + Words);
}

Expected<Ending> Run::runAlone(Seconds Extra) {
  start(Command, Preload);
  Expected<bool> HasEnded = wait(Common.TimeLimit + Extra);
  if (!HasEnded)
    return HasEnded.takeError();
  Ending Result{Process->getStatus(), finish()};
  if (!getPlan().HasStarted)
    return fail("'" + Command[0] + "' did not start");
  return Result;
}

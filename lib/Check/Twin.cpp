//===- Twin.cpp - The same passes without debug info ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Twin.h"
#include "Check/Cell.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace salvor::check {

/// The most lines that an excerpt has of each side.
constexpr size_t MaxLines = 8;

/// A key and a hash, as they are in the file and the pipe.
using Entry = std::array<uint64_t, 2>;

static void append(std::string &To, Entry E) {
  To.append(reinterpret_cast<const char *>(&E), sizeof(E));
}

static void parse(StringRef Bytes, DenseMap<uint64_t, uint64_t> &Into) {
  for (Entry E; Bytes.size() >= sizeof(E);
       Bytes = Bytes.drop_front(sizeof(E))) {
    std::memcpy(&E, Bytes.data(), sizeof(E));
    Into[E[0]] = E[1];
  }
}

/// What the child \p Id has left at \p Path, if it has come to its end.
static std::unique_ptr<MemoryBuffer> await(int Id, StringRef Path) {
  int Status = 0;
  if (Id < 0 || waitpid(Id, &Status, 0) < 0 || Status)
    return nullptr;
  auto File = MemoryBuffer::getFile(Path);
  return File ? std::move(*File) : nullptr;
}

/// Returns true in the child, once it has been asked for something.
bool Twin::spawnPrinter() {
  std::array<int, 2> Pipe{};
  if (pipe2(Pipe.data(), O_CLOEXEC))
    return false;
  PrinterId = fork();
  close(Pipe[PrinterId ? 0 : 1]);
  ToPrinter = Pipe[1];
  if (PrinterId)
    return false;
  auto Request = MemoryBuffer::getOpenFile(Pipe[0], "", -1);
  if (!Request || (*Request)->getBuffer().empty())
    _exit(0);
  parse((*Request)->getBuffer(), Table);
  return true;
}

Twin::Twin(Module &M, StringRef Folder) : Path((Folder + "/twin").str()) {
  if (spawnPrinter()) {
    Is = Printer;
  } else if (int Id = fork(); !Id) {
    Is = Hasher;
  } else {
    if (std::unique_ptr<MemoryBuffer> Hashes = await(Id, Path))
      parse(Hashes->getBuffer(), Table);
    else
      Failure = "the passes fail once the debug info is stripped";
    return;
  }
  // The parent will print the same.
  int Null = open("/dev/null", O_WRONLY);
  dup2(Null, STDOUT_FILENO);
  dup2(Null, STDERR_FILENO);
  StripDebugInfo(M);
}

void Twin::note(const Function &F, const PassRun &Pass,
                std::optional<uint64_t> Hash, function_ref<Listing()> List) {
  StringRef Name = F.getName();
  if (Name.empty() || !Failure.empty())
    return;
  History &H = Functions[Name];
  uint64_t Key = mix(hash_value(Name), ++H.NumNotes);
  bool DidAgree = H.Own == H.Other;
  if (Is == Hasher && Hash && *Hash != H.Own)
    append(Output, {Key, *Hash});
  if (Is == Printer && Table.contains(Key))
    Printed[utostr(Key)] = json::Array(map_range(List().Lines, asJSON));
  H.Own = Hash.value_or(H.Own);
  if (isChild())
    return;

  H.Other = Table.lookup_or(Key, H.Other);
  if (H.Own == H.Other) {
    NumDiffering -= std::exchange(H.Key, 0) != 0;
  } else if (DidAgree && (Pass.Sees == PassRun::OneFunction || !NumDiffering)) {
    // Otherwise it may only have spread from another function.
    ++NumDiffering;
    H.Key = Key;
    H.Code = List();
    H.Blame = {.Category = CodeChange, .Cause = "differs"};
    Pass.blame(H.Blame, F);
  }
}

/// The twin's code at the notes where it began to differ.
json::Object Twin::print(ArrayRef<const History *> Differing) {
  std::string Request;
  for (const History *H : Differing)
    append(Request, {H->Key, 1});
  raw_fd_ostream(ToPrinter, /*shouldClose=*/true) << Request;
  std::unique_ptr<MemoryBuffer> Reply = await(PrinterId, Path);
  if (!Reply || Differing.empty())
    return {};
  auto Parsed = expectedToOptional(json::parse(Reply->getBuffer()));
  return Parsed && Parsed->getAsObject() ? std::move(*Parsed->getAsObject())
                                         : json::Object();
}

/// Gives \p F the lines in which \p Without and \p With differ.
static void addDifference(Finding &F, ArrayRef<std::string> Without,
                          const Listing &Listed) {
  ArrayRef<std::string> With = Listed.Lines;
  size_t Start = std::ranges::mismatch(With, Without).in1 - With.begin();
  for (const DILocation *At : ArrayRef(Listed.Locations).drop_front(Start))
    if (At && At->getLine()) {
      F.locate(At);
      break;
    }
  while (std::min(With.size(), Without.size()) > Start + 1 &&
         With.back() == Without.back()) {
    With = With.drop_back();
    Without = Without.drop_back();
  }
  F.Before = Without.drop_front(Start).take_front(MaxLines);
  F.After = With.drop_front(Start).take_front(MaxLines);
}

void Twin::finish(Log &Results) {
  if (isChild()) {
    std::error_code Error;
    raw_fd_ostream OS(Path, Error);
    if (Is == Printer)
      OS << json::Value(std::move(Printed));
    OS << Output;
    OS.close();
    _exit(Error || OS.has_error());
  }
  if (!Failure.empty())
    Results.error(Failure);
  SmallVector<const History *> Differing;
  for (const auto &Function : Functions)
    if (Function.second.Key)
      Differing.push_back(&Function.second);
  sort(Differing, [](const History *A, const History *B) {
    return std::tie(A->Blame.Step, A->Blame.Function) <
           std::tie(B->Blame.Step, B->Blame.Function);
  });
  json::Object Theirs = print(Differing);
  for (const History *H : Differing) {
    Finding F = H->Blame;
    F.Message = "the pass gives other code with debug info than without";
    F.Remedy = "skip debug records and instructions when counting, searching "
               "and deciding, and add no instruction for them";
    std::vector<std::string> Without;
    json::Path::Root Ignored;
    if (const json::Value *Lines = Theirs.get(utostr(H->Key)))
      fromJSON(*Lines, Without, Ignored);
    addDifference(F, Without, H->Code);
    Results.add(F);
  }
}

} // namespace salvor::check

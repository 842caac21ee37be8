//===- Session.h - Watches the passes that run on a module ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_SESSION_H
#define SALVOR_LIB_CHECK_SESSION_H

#include "Check/Checker.h"
#include "Check/Twin.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"

namespace llvm {
class Any;
class PassInstrumentationCallbacks;
class TargetMachine;
} // namespace llvm

namespace salvor::check {

/// What a process is doing, in a file that is right however the process ends.
struct Status {
  enum : uint8_t { Starting, Running, Checking } Is;
  std::array<char, 256> Pass;
  std::array<char, 1024> Function;
};

/// Checks one module in a process of its own, which it may fork.
class Session {
public:
  explicit Session(Settings Chosen);

  Log &results() { return Results; }

  /// Checks each pass that runs with \p Callbacks. The first one's module gets
  /// synthetic debug info if it has none.
  void watch(llvm::PassInstrumentationCallbacks &Callbacks);

  /// Call this after the last pass on \p M. It finishes if that is invalid.
  void verify(llvm::Module &M);

  /// Generates code for \p M, checks each pass on the way, and finishes.
  [[noreturn]] void runBackEnd(llvm::Module &M, llvm::TargetMachine &Target);

  /// Writes \p M as bitcode to \p File in the folder of the settings.
  void save(const llvm::Module &M, llvm::StringRef File);

  /// Completes the log and ends the process.
  [[noreturn]] void finish();

private:
  friend class BackEnd;

  struct Watched {
    llvm::WeakVH Code;
    /// Set if this process checks.
    const Node *Self = nullptr;
    uint64_t Fingerprint = 0;
    /// The count of SCC passes when the function was last looked at.
    uint64_t Generation = 0;
    /// The number of instructions, roughly, and the work spent on loop passes.
    uint64_t Size = 0, LoopWork = 0;
    /// Loop passes whose changes have not been judged yet.
    llvm::SmallSetVector<llvm::StringRef, 2> Owed = {};
  };
  /// A pass that is running, and the functions that it was given.
  struct Frame {
    PassRun Pass;
    llvm::SmallVector<Watched *, 1> Functions;
    bool IsLoop = false;
  };

  void start(llvm::Module &M);
  Watched &watched(llvm::Function &F);
  void addFunctions(const llvm::Any &Unit, Frame &Into);
  void before(llvm::StringRef Name, const llvm::Any &Unit);
  void after(const llvm::Any *Unit, bool ClaimsNoChange);
  void look(const Frame &F, bool IsSkipped = false);
  void settle(Watched &W);
  void announce(llvm::StringRef Pass, llvm::StringRef Function);

  Settings Chosen;
  std::error_code LogError;
  llvm::raw_fd_ostream LogStream;
  Log Results{LogStream};
  llvm::sys::fs::mapped_file_region StatusPage;
  Status Unshared{}, *Now = &Unshared;
  llvm::Module *Code = nullptr;
  std::optional<Checker> Check;
  std::optional<Twin> Double;
  llvm::DenseMap<const llvm::Function *, Watched *> Functions;
  std::deque<Watched> Storage;
  llvm::SmallVector<Frame, 2> Running;
  uint64_t NumSteps = 0, Generation = 1;
};

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_SESSION_H

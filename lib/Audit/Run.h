//===- Run.h - One run of a build -------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_RUN_H
#define SALVOR_LIB_AUDIT_RUN_H

#include "Child.h"
#include "Probes.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"

#include <chrono>

namespace salvor::audit {

using Seconds = std::chrono::duration<double>;

/// What all runs have in common.
struct Setup {
  /// The folder with the runtime and the debuggers' scripts.
  std::string Resources;
  /// A private folder for temporary files.
  std::string Scratch;
  /// The program's argv[0], working directory and standard input.
  std::string Name, Folder, Input;
  std::vector<std::string> Arguments;
  /// How long the program may run by itself.
  Seconds TimeLimit{};
};

/// How a run without a debugger ended.
struct Ending {
  /// The wait status, or nothing if the time was up.
  std::optional<int> Status;
  llvm::MD5::MD5Result Output;
};

/// A build with the runtime loaded, by itself or under a debugger.
class Run {
public:
  /// Writes the plan for a run with \p Changes.
  static llvm::Expected<std::unique_ptr<Run>>
  prepare(const Setup &Common, const Probes &Changes, bool HasDebugger);

  /// Runs the program by itself, for at most the time limit and \p Extra.
  llvm::Expected<Ending> runAlone(Seconds Extra = {});

  /// Starts \p Command, which is a debugger or the program itself.
  void start(llvm::ArrayRef<std::string> Command, const Environment &Changes,
             int Channel = -1);

  /// Takes in the program's output until \p Channel can be read, or without a
  /// channel until the command ends. Returns false if \p Limit passes first.
  llvm::Expected<bool> wait(Seconds Limit, int Channel = -1);

  /// Ends all processes and returns a hash of the program's standard output.
  llvm::MD5::MD5Result finish();

  /// Returns an error that says \p What, and quotes the command's last words.
  llvm::Error fail(const llvm::Twine &What) const;

  /// Returns the plan as the runtime has left it.
  Plan &getPlan() const { return *reinterpret_cast<Plan *>(Shared.data()); }

  /// The program and its arguments.
  std::vector<std::string> Command;
  /// What loads the runtime into it.
  Environment Preload;

private:
  explicit Run(const Setup &Common) : Common(Common) {}
  llvm::Error sharePlan(const Probes &Changes, bool HasDebugger);
  bool readOutput();

  const Setup &Common;
  llvm::sys::fs::mapped_file_region Shared;
  Descriptor Runtime, Output;
  llvm::MD5 OutputHash;
  std::optional<Child> Process;
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_RUN_H

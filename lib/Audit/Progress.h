//===- Progress.h - Say how far an audit has come ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_PROGRESS_H
#define SALVOR_LIB_AUDIT_PROGRESS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <string>

namespace salvor::audit {

/// One line on standard error that is rewritten on a terminal. A log gets a
/// line every few seconds, so a short run adds nothing to it.
class Progress {
public:
  explicit Progress(bool IsQuiet) : IsQuiet(IsQuiet) {}
  ~Progress() {
    if (IsTerminal && !IsQuiet)
      llvm::errs() << EraseLine;
  }

  /// Starts a step of the work.
  void begin(const llvm::Twine &What) {
    Step = What.str();
    show(Step, IsTerminal);
  }

  /// Counts within the step. \p Total is zero if it is not known.
  void update(llvm::StringRef Unit, size_t Done, size_t Total) {
    show(Step + ": " + Unit + " " + llvm::Twine(Done) +
             (Total ? " of " + std::to_string(Total) : ""),
         false);
  }

private:
  void show(const llvm::Twine &Text, bool IsUrgent) {
    auto Now = std::chrono::steady_clock::now();
    std::chrono::milliseconds Pause(IsTerminal ? 100 : 5000);
    if (IsQuiet || (!IsUrgent && Now - LastShown < Pause))
      return;
    LastShown = Now;
    if (IsTerminal)
      llvm::errs() << EraseLine << NoWrap << Text << Wrap;
    else
      llvm::errs() << "salvor: " << Text << '\n';
  }

  static constexpr const char *EraseLine = "\r\033[K", *NoWrap = "\033[?7l",
                              *Wrap = "\033[?7h";
  bool IsQuiet, IsTerminal = llvm::errs().is_displayed();
  std::string Step;
  std::chrono::steady_clock::time_point LastShown =
      std::chrono::steady_clock::now();
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_PROGRESS_H

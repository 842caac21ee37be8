//===- Audit.h - Compare what a debugger shows in builds --------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_AUDIT_H
#define SALVOR_LIB_AUDIT_AUDIT_H

#include "Debugger.h"
#include "Progress.h"
#include "Report.h"

#include "llvm/Support/Regex.h"

namespace salvor::audit {

/// A build's file, and what the report calls it.
struct Subject {
  std::string Path;
  Build Description;
};

/// What to audit, and how.
struct Request {
  Subject Reference;
  std::vector<Subject> Builds;
  Setup Common;
  DebuggerTool Tool;
  /// Matches the paths of the source files to look at.
  llvm::Regex Only{"."};
  /// The most lines, and the most callees, to stop at.
  unsigned SampleSize = 0;
  /// The size of the largest variable to compare.
  unsigned MostBytes = 0;
  /// Whether the program's output may differ from run to run, as with timings.
  bool IgnoresOutput = false;
};

/// Runs the reference and the builds, and compares them.
llvm::Expected<Report> runAudit(const Request &Job, Progress &Meter);

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_AUDIT_H

//===- Jobs.h - Query the jobs of clang's driver ----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_JOBS_H
#define SALVOR_TOOLS_SALVOR_JOBS_H

#include "Process.h"
#include "llvm/TargetParser/Triple.h"

namespace salvor {

/// The commands that clang's driver would run.
struct DriverJobs {
  llvm::Triple Target;
  /// Empty if the driver would not link.
  Arguments LinkJob;
  std::vector<Arguments> OtherJobs;
};

/// Returns the jobs of \p Compiler for \p Args, as `clang -###` prints them.
DriverJobs queryDriverJobs(const std::string &Compiler, const Arguments &Args);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_JOBS_H

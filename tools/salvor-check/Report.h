//===- Report.h - Findings as text, JSON and SARIF --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_CHECK_REPORT_H
#define SALVOR_TOOLS_SALVOR_CHECK_REPORT_H

#include "Jobs.h"

namespace salvor::check {

/// Findings of one kind, pass and cause.
using Group = llvm::ArrayRef<Results::Entry>;

/// Drops the findings that several files share, sorts the rest so that the
/// gravest kinds come first, and returns their groups.
std::vector<Group> arrange(Results &All);

/// Reads the findings of an earlier JSON report.
llvm::Expected<std::vector<Finding>> readBaseline(llvm::StringRef Path);

/// Drops one finding of \p All for each like it in \p Baseline. Lines are not
/// compared, as edits move them.
void subtract(Results &All, llvm::ArrayRef<Finding> Baseline);

void writeText(llvm::raw_ostream &OS, const Results &All,
               llvm::ArrayRef<Group> Groups, bool ShowsAll);
void writeJSON(llvm::raw_ostream &OS, const Results &All,
               llvm::ArrayRef<Group> Groups);
void writeSARIF(llvm::raw_ostream &OS, const Results &All,
                llvm::ArrayRef<Group> Groups);

} // namespace salvor::check

#endif // SALVOR_TOOLS_SALVOR_CHECK_REPORT_H

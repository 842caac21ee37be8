//===- Sources.h - Make the builds to audit ---------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_AUDIT_SOURCES_H
#define SALVOR_TOOLS_SALVOR_AUDIT_SOURCES_H

#include "Audit/Audit.h"

namespace salvor::audit {

/// Compiles \p Files with \p Flags into the reference, a stock build and a
/// Salvor build, and adds those to \p Job. \p Salvor is the path of the salvor
/// command.
llvm::Error buildSources(llvm::ArrayRef<std::string> Files,
                         llvm::StringRef Flags, const std::string &Salvor,
                         Request &Job, Progress &Meter);

} // namespace salvor::audit

#endif // SALVOR_TOOLS_SALVOR_AUDIT_SOURCES_H

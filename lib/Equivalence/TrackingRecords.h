//===- TrackingRecords.h - Records that follow symbols ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A marker is a record of a made-up variable. LLVM clones it when it inlines or
// unrolls, and redirects it when it replaces the value, which is all that is
// asked of LLVM. Markers name loads, calls and phis, which no pass rewrites to
// suit their users. They are gone before code is generated.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_TRACKINGRECORDS_H
#define SALVOR_LIB_EQUIVALENCE_TRACKINGRECORDS_H

#include "SourceModel/ClosedForms.h"
#include "SourceModel/FunctionModelBuilder.h"

namespace salvor {

/// Marks the anchors that the variables of \p F may need, before any pass runs.
void markAnchors(FunctionModel &Model, const SourceSites &Sites);

/// Marks the joins of \p F, just after its locals have become phis.
void markJoins(llvm::Function &F, FunctionModel &Model);

void removeMarkers(llvm::Function &F);

/// Adds a marker that stays through code generation, and tells which machine
/// value \p V has become. It can change the code.
void addLink(llvm::Value &V, llvm::Instruction &Before);

/// Adds a marker that tells where \p BB begins in the machine code.
llvm::DILocalVariable *addWaymark(llvm::BasicBlock &BB);

bool isMarker(const llvm::DILocalVariable &Variable);

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_TRACKINGRECORDS_H

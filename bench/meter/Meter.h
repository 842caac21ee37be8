//===- Meter.h - The parts of salvor-meter ----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_BENCH_METER_METER_H
#define SALVOR_BENCH_METER_METER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

namespace salvor::meter {

/// What a record says of a variable or of a fragment of one.
struct Description {
  const llvm::DbgVariableRecord *Record = nullptr;
  /// The record's operands, or the phis that they flow into.
  llvm::SmallVector<llvm::Value *, 1> Operands;
};

using DescriptionsAtCalls =
    llvm::DenseMap<const llvm::CallBase *, llvm::SmallVector<Description, 0>>;

/// The descriptions that hold at each of \p Calls, on all paths through \p F,
/// of the variables that are in scope there.
DescriptionsAtCalls describeCalls(llvm::Function &F,
                                  llvm::ArrayRef<llvm::CallBase *> Calls);

/// Numbers the calls of \p M in a way that survives cloning and merging.
void numberCalls(llvm::Module &M);

/// Lists the numbered calls of \p M with their variables, and puts a probe that
/// logs the operands before each. \p Name makes the probes' labels unique.
llvm::json::Array probeCalls(llvm::Module &M, llvm::StringRef Name);

/// The number of changes of each kind that \p RunPasses makes to \p M, as the
/// counter called \p Counter sees them. \p M is of no use afterwards.
llvm::Expected<llvm::json::Object>
countChanges(llvm::StringRef Counter, llvm::Module &M,
             llvm::function_ref<void()> RunPasses);

} // namespace salvor::meter

#endif // SALVOR_BENCH_METER_METER_H

//===- Watches.h - Which pass gets which watch ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_WATCHES_WATCHES_H
#define SALVOR_LIB_EQUIVALENCE_WATCHES_WATCHES_H

#include "Equivalence/Watches/Copies.h"
#include "Equivalence/Watches/Lanes.h"
#include "Equivalence/Watches/Rewrites.h"
#include "Equivalence/Watches/Rotation.h"
#include "Equivalence/Watches/Sinking.h"
#include "llvm/IR/PassInstrumentation.h"
#include <variant>

namespace salvor {

/// What is watched while one pass runs. None of those passes runs others.
class Watches {
public:
  void begin(llvm::StringRef Pass, const llvm::Any &Unit,
             const TrackedModule &Sources);
  /// \p Unit is empty if the pass has deleted it.
  void end(const llvm::Any &Unit, const llvm::PreservedAnalyses &Kept);

private:
  std::variant<std::monostate, RewriteWatch, ExitWatch, RotationWatch,
               LaneWatch, SinkWatch>
      Active;
  std::optional<CopyWatch> Copies;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_WATCHES_WATCHES_H

//===- Twin.h - The same passes without debug info --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The process forks before the first pass. One child strips the debug info,
// runs all passes and leaves a hash of each function after each change; the
// parent then compares its own with those. A second child waits, and does the
// same again only if there is a difference whose code must be printed.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_TWIN_H
#define SALVOR_LIB_CHECK_TWIN_H

#include "Check/Change.h"
#include "Check/Listing.h"
#include "llvm/ADT/StringMap.h"

namespace salvor::check {

/// Finds code-change.
class Twin {
public:
  /// Returns in the parent and in the children, whose \p M is stripped.
  Twin(llvm::Module &M, llvm::StringRef Folder);

  bool isChild() const { return Is != Parent; }

  /// Takes note of \p F after \p Pass. There is no \p Hash if it is unchanged.
  void note(const llvm::Function &F, const PassRun &Pass,
            std::optional<uint64_t> Hash, llvm::function_ref<Listing()> List);

  /// Reports the differences that remain. A child exits instead.
  void finish(Log &Results);

private:
  struct History {
    uint64_t NumNotes = 0, Own = 0, Other = 0;
    /// The note since which the two have differed, and the code there.
    uint64_t Key = 0;
    Finding Blame;
    Listing Code;
  };

  bool spawnPrinter();
  llvm::json::Object print(llvm::ArrayRef<const History *> Differing);

  enum : uint8_t { Parent, Hasher, Printer } Is = Parent;
  std::string Path;
  /// Why the twin's hashes are missing, if they are.
  std::string Failure;
  int PrinterId = -1, ToPrinter = -1;
  unsigned NumDiffering = 0;
  llvm::StringMap<History> Functions;
  /// By the key of a note: the twin's hash, or whether to print.
  llvm::DenseMap<uint64_t, uint64_t> Table;
  std::string Output;
  llvm::json::Object Printed;
};

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_TWIN_H

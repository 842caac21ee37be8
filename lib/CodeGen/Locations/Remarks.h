//===- Remarks.h - Saying why variables are missing -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_REMARKS_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_REMARKS_H

#include "CodeGen/Analysis/MachineCode.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/StringSaver.h"

namespace salvor {

/// Collects the reasons for -Rpass-missed=salvor.
class Remarks {
public:
  explicit Remarks(const Code &Function);

  /// Whether the user asked for them.
  bool isEnabled() const { return IsEnabled; }
  llvm::StringRef keep(llvm::StringRef Reason) { return Strings.save(Reason); }

  /// Notes that \p Variable has no value during \p Gap.
  void add(const llvm::DILocalVariable &Variable, Interval Gap,
           llvm::StringRef Reason);

  /// Emits one remark for each variable and reason.
  void emit() const;

private:
  struct Extent {
    unsigned First;
    unsigned Count = 0;
  };

  const Code &Function;
  bool IsEnabled;
  llvm::BumpPtrAllocator Allocator;
  llvm::UniqueStringSaver Strings{Allocator};
  llvm::MapVector<std::pair<const llvm::DILocalVariable *, llvm::StringRef>,
                  Extent>
      Gaps;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_REMARKS_H

//===- Reference.h - What the unoptimized build says of the source -*- C++
//-*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_REFERENCE_H
#define SALVOR_LIB_AUDIT_REFERENCE_H

#include "Binary.h"

#include <optional>

namespace salvor::audit {

/// A file of the program's own, as opposed to a system header.
struct SourceFile {
  std::string Path;
  /// The lines that have code, in order.
  std::vector<unsigned> Lines;
};

/// A parameter or local variable of the reference.
struct Local {
  llvm::StringRef Name;
  unsigned Line = 0;
  bool IsParameter = false;
  Extent Scope;
  /// Its distance from the frame pointer, if it has a fixed one.
  std::optional<int64_t> Slot;
  /// Whether one call can enter its scope twice. It then starts with what the
  /// last round left, not with paint.
  bool IsRedeclared = false;
  /// The store that initializes it.
  std::optional<uint64_t> InitializedAt;
};

/// A function of the reference.
struct Routine {
  Extent Range;
  /// Where the prologue ends.
  uint64_t Body = 0;
  /// How many of its first bytes can run elsewhere, to make room for a jump to
  /// code that paints its frame. It is zero if there is no such room.
  unsigned MovableBytes = 0;
  /// How far below the frame pointer it has slots.
  uint64_t FrameBytes = 0;
  /// Equal for the instances of a template and the copies of a static function.
  std::pair<std::string, unsigned> Declaration;
  std::vector<Local> Locals;

  /// Returns the variable that is in scope at \p Address with the given name
  /// and line of declaration.
  const Local *findLocal(llvm::StringRef Name, unsigned Line,
                         uint64_t Address) const;

  /// Returns whether \p Variable, at \p Address, holds either paint or a value
  /// that the program gave it, and so cannot hold a leftover.
  bool excludesLeftovers(const Local &Variable, uint64_t Address) const;
};

/// The lines, functions and variables of an unoptimized build.
class Reference {
public:
  /// Reads \p File, or says why it cannot serve as the reference.
  static llvm::Expected<Reference> read(const Binary &File);

  /// By the shortest end of their path that no other file has. That names a
  /// file in a build from another folder too.
  std::map<std::string, SourceFile> Files;
  /// By address.
  std::map<uint64_t, Routine> Functions;

  /// Returns the name in Files for \p Path, or an empty one.
  llvm::StringRef findFile(llvm::StringRef Path) const;

  /// Returns the function that covers \p Address, if any.
  const Routine *findFunction(uint64_t Address) const;
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_REFERENCE_H

//===- Binary.h - The file of one build -------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_BINARY_H
#define SALVOR_LIB_AUDIT_BINARY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace llvm {
class DWARFContext;
class MemoryBuffer;
namespace object {
class ELFObjectFileBase;
} // namespace object
} // namespace llvm

namespace salvor::audit {

/// A half-open range of addresses.
struct Extent {
  uint64_t Begin = UINT64_MAX, End = 0;

  /// Returns whether \p Address is in the range.
  bool contains(uint64_t Address) const {
    return Begin <= Address && Address < End;
  }
};

/// A function, a variable or an entry of the procedure linkage table.
struct Symbol {
  llvm::StringRef Name;
  Extent Range;
  bool IsCode = false;
  /// Whether other units can have a copy of it, as of an inline function.
  bool IsWeak = false;
};

/// A direct call or tail call.
struct Call {
  /// The address that follows the instruction's 32-bit distance.
  uint64_t End;
  const Symbol *Callee;
  /// Whether the compiler of the caller could not see the callee.
  bool LeavesUnit;
};

/// An x86-64 program with debug info.
class Binary {
public:
  /// Reads \p Path, or says why it cannot be audited.
  static llvm::Expected<std::unique_ptr<Binary>> open(llvm::StringRef Path);
  ~Binary();

  /// The absolute path of the file.
  std::string Path;
  /// The addresses of all sections that are loaded, and of those with code.
  Extent Image, Code;
  /// By address. Of several names for one address, the first in the alphabet.
  std::map<uint64_t, Symbol> Symbols;
  std::vector<Call> Calls;
  std::unique_ptr<llvm::DWARFContext> Dwarf;

  /// Returns the symbol that covers \p Address, if any.
  const Symbol *findSymbol(uint64_t Address) const;

  /// Returns the code or constants from \p Address to the end of their section.
  llvm::ArrayRef<uint8_t> getConstantBytes(uint64_t Address) const;

  /// Returns the instructions' bytes in \p Range.
  llvm::ArrayRef<uint8_t> getCode(Extent Range) const {
    return getConstantBytes(Range.Begin).take_front(Range.End - Range.Begin);
  }

  /// Returns whether GCC compiled main(), or else the first unit.
  bool isFromGcc() const;

private:
  Binary();
  llvm::Error read();
  void readSections();
  void readSymbols();
  void findCalls();

  std::unique_ptr<llvm::MemoryBuffer> Contents;
  std::unique_ptr<llvm::object::ELFObjectFileBase> Object;
  std::map<uint64_t, llvm::ArrayRef<uint8_t>> ConstantSections;
  bool HasLoader = false;
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_BINARY_H

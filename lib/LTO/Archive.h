//===- Archive.h - Data as metadata, both ways ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An archive is a tuple of a string and nodes. The string holds numbers as
// ULEB128, and the nodes follow in the order in which it first names them:
//
//   !{!"\01\02\07\01", !10, !11}      !10, !10, 7, !11
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_LTO_ARCHIVE_H
#define SALVOR_LIB_LTO_ARCHIVE_H

#include "Analysis/Graph.h"
#include "Equivalence/StackRegions.h"
#include "LTO/Symbols.h"
#include "salvor/Term/Term.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace salvor {

/// Writes or reads the items that it is given, so that one function defines a
/// format in both directions.
class Archive {
public:
  /// An archive to write.
  explicit Archive(llvm::LLVMContext &Context) : Context(Context) {}
  /// An archive that reads what finish() has returned.
  Archive(const llvm::MDNode &Written, TermContext &Terms,
          const Symbols &Globals);

  bool isReading() const { return Terms; }
  llvm::MDTuple *finish();

  template <typename... T> void operator()(T &...Items) {
    (transfer(Items), ...);
  }

  /// Transfers the size of \p Items, and has \p Transfer transfer each.
  template <typename List> void each(List &Items, auto Transfer) {
    size_t Size = Items.size();
    transfer(Size);
    Items.resize(Size);
    llvm::for_each(Items, Transfer);
  }
  template <typename List> void each(List &Items) {
    each(Items, [&](auto &Item) { transfer(Item); });
  }

  /// Transfers \p Object by \p Contents the first time, and then by a number.
  template <typename T> void shared(const T *&Object, auto Contents) {
    uint64_t Number = Object ? Numbers.lookup_or(Object, New) : Null;
    transfer(Number);
    if (Number == New) {
      Contents();
      know(Object);
    } else if (isReading()) {
      Object = static_cast<const T *>(Known[Number]);
    }
  }
  /// Gives \p Object, which writer and reader both have, the next number.
  void know(const void *Object);

  /// Transfers a global or a plain constant. Any other \p V is read as null.
  void constant(llvm::Value *&V);

private:
  enum : uint8_t { Null, New };

  void transfer(uint64_t &Number);
  template <typename T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void transfer(T &Item) {
    auto Number = static_cast<uint64_t>(Item);
    transfer(Number);
    Item = static_cast<T>(Number);
  }
  void transfer(const llvm::Metadata *&Node);
  template <std::derived_from<llvm::Metadata> T> void transfer(const T *&Node) {
    const llvm::Metadata *Any = Node;
    transfer(Any);
    Node = llvm::dyn_cast_if_present<T>(Any);
  }
  template <typename A, typename B> void transfer(std::pair<A, B> &Both) {
    (*this)(Both.first, Both.second);
  }
  void transfer(Point &P) { (*this)(P.Block, P.Next); }
  void transfer(BitRange &Bits) { (*this)(Bits.Begin, Bits.End); }
  void transfer(const llvm::DILocation *&At);
  void transfer(Term &T);
  void transferContents(Term &T);

  llvm::LLVMContext &Context;
  llvm::DenseMap<const void *, uint64_t> Numbers;
  llvm::SmallVector<const void *, 32> Known{nullptr, nullptr};

  // For writing.
  llvm::SmallString<256> Bytes;
  llvm::SmallVector<llvm::Metadata *, 32> Nodes{nullptr};

  // For reading.
  llvm::StringRef Unread;
  llvm::ArrayRef<llvm::MDOperand> UnreadNodes;
  TermContext *Terms = nullptr;
  const Symbols *Globals = nullptr;
};

} // namespace salvor

#endif // SALVOR_LIB_LTO_ARCHIVE_H

//===- PointsTo.h - Which objects pointers lead to --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_POINTSTO_H
#define SALVOR_LIB_SOURCEMODEL_POINTSTO_H

#include "SourceModel/ComposedModel.h"
#include "Support/BitRange.h"

namespace salvor {

/// The objects of a composed model that a pointer may lead into.
struct PointsToSet {
  struct Target {
    unsigned Object;
    /// In bytes. There is none if it varies.
    std::optional<int64_t> Offset;
  };

  /// Returns whether that has added anything.
  bool merge(const PointsToSet &Other);

  /// The one byte that the pointer addresses whenever it can be dereferenced.
  const Target *getExactTarget() const {
    return Targets.size() == 1 && Targets[0].Offset && !MayBeUnknown
               ? &Targets[0]
               : nullptr;
  }

  llvm::SmallVector<Target, 1> Targets = {};
  /// Whether it may also lead to other memory, or to any escaped object.
  bool MayBeUnknown = false;
  bool MayBeConstant = false;
};

/// A flow-insensitive, field-sensitive points-to analysis of a composed model.
class PointsToAnalysis {
public:
  /// What a call that is not composed can do to an object that it is passed.
  enum class Exposure : uint8_t { None, Accessed, Captured };
  using ExposureQuery =
      llvm::function_ref<Exposure(unsigned Event, unsigned Object)>;

  /// An event that concerns an object.
  struct Use {
    unsigned Event;
    /// For a write, the bits that it may write.
    BitRange Bits = {};
    /// Whether the event is sure to write exactly those bits.
    bool IsStrong = false;
    /// Whether the address of the write may be unknown as well.
    bool MayBeUnknown = false;
  };

  struct ObjectUses {
    /// Writes, lifetime starts and the calls that are passed the object.
    llvm::SmallVector<Use, 4> Uses;
    /// The events after which unknown code and pointers can reach the object.
    llvm::SmallVector<unsigned, 0> Escapes;
    bool IsVolatile = false;
  };

  PointsToAnalysis(const ComposedModel &Composed, unsigned PointerWidth,
                   ExposureQuery GetExposure);

  PointsToSet getTargets(InstanceTerm Pointer);

  /// The pointer that memory may hold at \p Address.
  PointsToSet load(const PointsToSet &Address, int64_t Offset = 0);

  const ObjectUses &getUses(unsigned Object) const { return Results[Object]; }

  /// Whether a limit was reached, so that any use may have been missed.
  bool isIncomplete() const { return IsIncomplete; }

  /// The writes whose address may be unknown.
  llvm::ArrayRef<unsigned> getUnknownWrites() const { return UnknownWrites; }

private:
  /// The pointers that have been stored into an object.
  struct Contents {
    llvm::SmallMapVector<int64_t, PointsToSet, 2> ByOffset;
    PointsToSet AtAnyOffset;
    bool IsEscaped = false;
    unsigned LastReadRound = 0;
  };
  struct Memo {
    PointsToSet Value;
    /// The last round that has computed the value, or None during that.
    unsigned Round = 0;
    bool IsOnCycle = false;
  };

  /// The pointer that lies \p Offset bits into \p Value.
  PointsToSet evaluate(InstanceTerm Value, unsigned Offset = 0);
  PointsToSet evaluateSum(InstanceTerm Value);
  PointsToSet evaluateSymbol(InstanceTerm Symbol, unsigned Offset);
  PointsToSet computeSymbol(InstanceTerm Symbol, unsigned Offset);
  PointsToSet evaluateCall(unsigned Instance, unsigned Step, unsigned Offset);
  PointsToSet evaluateWords(InstanceTerm Value);
  llvm::SmallVector<unsigned, 4> getReachable(const PointsToSet &Roots);
  void markUnknown(unsigned Object);
  void escape(unsigned Object, unsigned Event);
  void store(const PointsToSet &Address, std::optional<int64_t> Offset,
             const PointsToSet &Value, unsigned Event);
  void visitStore(unsigned Event, const PointsToSet &Address);
  void visitCopy(unsigned Event, const PointsToSet &Address);
  void visitCall(unsigned Event, ExposureQuery GetExposure);
  void visit(unsigned Event, ExposureQuery GetExposure);

  const ComposedModel &Composed;
  unsigned PointerWidth;
  std::vector<Contents> Memory;
  std::vector<ObjectUses> Results;
  std::vector<unsigned> UnknownWrites;
  llvm::DenseMap<std::tuple<Term, unsigned, unsigned>, Memo> Symbols;
  unsigned Round = 0, Depth = 0;
  bool HasChanged = true;
  bool IsIncomplete = false;
};

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_POINTSTO_H

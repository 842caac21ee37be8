//===- ArrayBounds.cpp - Bounds of variable-length arrays -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang keeps each bound of a variable-length array in an artificial variable,
// to which the type's DW_AT_count refers. LLVM writes one type for all
// instances of a function, so the reference suits at most one of them.
//
// The out-of-line instance keeps that shared type, because LLVM adds its
// variables' DW_AT_type at the end of the module. An inlined one gets a copy:
//
//   DW_TAG_inlined_subroutine
//     1: DW_TAG_variable    __vla_expr0, with a location list
//        DW_TAG_variable    samples, DW_AT_type (2)
//     2: DW_TAG_array_type
//          DW_TAG_subrange_type    DW_AT_count (1)
//
// gdb takes an unavailable inner bound for a stride of zero, but reports an
// error if the first bound is unavailable too. So the first bound is made
// unavailable wherever an inner one is. If the first bound is a constant, or
// the array is behind a pointer, the variable itself is made unavailable.
//
// lldb keeps one bound for all arrays with the same element type, and takes an
// unavailable one for zero. So an array's location starts with what it rejects.
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/ArrayBounds.h"
#include "DwarfEmitter/Concatenate.h"
#include "DwarfEmitter/Instances.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

namespace {

using LocationRange = VariableDescription::Range;

/// A dimension of an array type whose element count is not a constant.
struct Dimension {
  const DICompositeType *Array;
  unsigned Index;
  /// Null if the front end has recorded no variable for the count.
  const DILocalVariable *Bound;
  /// Whether this is the first dimension of the variable itself.
  bool IsOutermost;
  /// Whether the array is reached through a pointer or a reference.
  bool IsIndirect;
};

/// The indices of a function's variables.
class VariableIndex {
public:
  explicit VariableIndex(const FunctionDescription &Function) {
    for (auto [Index, V] : enumerate(Function.Variables))
      Indices.try_emplace({V.Variable, V.InlinedAt}, Index);
  }

  std::optional<unsigned> findVariable(const DILocalVariable *Variable,
                                       const DILocation *InlinedAt) const {
    auto It = Indices.find({Variable, InlinedAt});
    return It == Indices.end() ? std::nullopt : std::optional(It->second);
  }

private:
  DenseMap<std::pair<const DILocalVariable *, const DILocation *>, unsigned>
      Indices;
};

/// Writes the types of the variables of one function.
class TypeWriter {
public:
  TypeWriter(UnitWriter &Out, BumpPtrAllocator &Allocator,
             const FunctionDescription &Function, ArrayRef<DIE *> Entries)
      : Out(Out), Allocator(Allocator), Variables(Function), Entries(Entries) {}

  void addInstanceType(DIE &Entry, DIE &Scope, const DIType &Type,
                       const DILocation *InlinedAt);
  void updateSharedType(const Dimension &D, const DILocation *InlinedAt);

private:
  DIE *findBoundEntry(const DILocalVariable *Bound,
                      const DILocation *InlinedAt) const;

  UnitWriter &Out;
  BumpPtrAllocator &Allocator;
  VariableIndex Variables;
  ArrayRef<DIE *> Entries;
};

} // namespace

static const DICompositeType *getArrayType(const DIType *Type) {
  return Type->getTag() == DW_TAG_array_type ? dyn_cast<DICompositeType>(Type)
                                             : nullptr;
}

/// The type that \p Type qualifies, names, points to or is an array of.
static const DIType *getUnderlyingType(const DIType *Type) {
  if (const DICompositeType *Array = getArrayType(Type))
    return Array->getBaseType();
  const auto *Derived = dyn_cast<DIDerivedType>(Type);
  return Derived && Type->getTag() != DW_TAG_ptr_to_member_type
             ? Derived->getBaseType()
             : nullptr;
}

static const DILocalVariable *getBoundVariable(const DISubrange &Subrange) {
  return dyn_cast_if_present<DILocalVariable>(Subrange.getRawCountNode());
}

static std::optional<uint64_t> getConstantCount(const DISubrange &Subrange) {
  const auto *Count = dyn_cast_if_present<ConstantInt *>(Subrange.getCount());
  return Count && !Count->isNegative() ? std::optional(Count->getZExtValue())
                                       : std::nullopt;
}

/// Returns the dimensions of \p Type that have no constant count. Returns none
/// for arrays that a count and a default lower bound do not describe.
static SmallVector<Dimension, 2> collectDimensions(const DIType *Type) {
  SmallVector<Dimension, 2> Dimensions;
  bool IsFirst = true;
  bool IsIndirect = false;
  for (; Type; Type = getUnderlyingType(Type)) {
    IsIndirect |= is_contained({DW_TAG_pointer_type, DW_TAG_reference_type,
                                DW_TAG_rvalue_reference_type},
                               Type->getTag());
    const DICompositeType *Array = getArrayType(Type);
    if (!Array)
      continue;
    for (auto [Index, Element] : enumerate(Array->getElements())) {
      const auto *Subrange = dyn_cast_if_present<DISubrange>(Element);
      if (!Subrange || Subrange->getRawLowerBound() ||
          Subrange->getRawUpperBound() || Subrange->getRawStride())
        return {};
      if (!getConstantCount(*Subrange))
        Dimensions.push_back({Array, static_cast<unsigned>(Index),
                              getBoundVariable(*Subrange),
                              IsFirst && !IsIndirect, IsIndirect});
      IsFirst = false;
    }
  }
  return Dimensions;
}

static bool hasRunTimeBound(const DIType *Type) {
  return any_of(collectDimensions(Type), std::mem_fn(&Dimension::Bound));
}

/// Adds the arrays that have no location. gdb would take them from the abstract
/// instance, with the type that all instances share.
static void addUnavailableArrays(FunctionDescription &Function) {
  DenseMap<const DISubprogram *, SmallVector<const DILocalVariable *, 0>>
      ArraysBySubprogram;
  std::optional<VariableIndex> Described;
  for (auto [Subprogram, InlinedAt] : collectInstances(Function)) {
    auto [It, IsNew] = ArraysBySubprogram.try_emplace(Subprogram);
    if (IsNew)
      for (const DINode *Node : Subprogram->getRetainedNodes())
        if (const auto *Local = dyn_cast<DILocalVariable>(Node);
            Local && hasRunTimeBound(Local->getType()))
          It->second.push_back(Local);
    for (const DILocalVariable *Array : It->second) {
      if (!Described)
        Described.emplace(Function);
      if (!Described->findVariable(Array, InlinedAt))
        Function.Variables.push_back({Array, InlinedAt});
    }
  }
}

/// Whether a debugger may find \p Value unavailable only when it evaluates it.
/// An operand may be mistaken for such an operation, which is conservative.
static bool mayFailAtRunTime(const DwarfExpression &Value) {
  return is_contained(Value.Bytes, DW_OP_entry_value) ||
         is_contained(Value.Bytes, DW_OP_call2);
}

/// Returns the index of an expression that is like \p Location but unavailable
/// whenever \p Bound is. Both are indices into \p Expressions.
static std::optional<unsigned>
makeDependentLocation(std::vector<DwarfExpression> &Expressions,
                      unsigned Location, unsigned Bound) {
  if (!mayFailAtRunTime(Expressions[Bound]))
    return Location;
  DwarfExpression Prefix = Expressions[Bound];
  if (Prefix.Bytes.back() != DW_OP_stack_value ||
      Expressions[Location].Bytes.empty())
    return std::nullopt;
  Prefix.Bytes.back() = DW_OP_drop;
  Expressions.push_back(
      concatenateExpressions(std::move(Prefix), Expressions[Location]));
  return Expressions.size() - 1;
}

/// Makes \p Dependent unavailable wherever the bound with \p BoundRanges is.
static void restrictToBound(std::vector<DwarfExpression> &Expressions,
                            VariableDescription &Dependent,
                            ArrayRef<LocationRange> BoundRanges) {
  Dependent.IsThroughout = false;
  for (const LocationRange &Range : std::exchange(Dependent.Ranges, {})) {
    BoundRanges = BoundRanges.drop_while(
        [&](const LocationRange &Bound) { return Bound.End <= Range.Begin; });
    for (const LocationRange &Bound : BoundRanges) {
      if (Bound.Begin >= Range.End)
        break;
      std::optional<unsigned> Expression = makeDependentLocation(
          Expressions, Range.Expression, Bound.Expression);
      if (!Expression)
        continue;
      Interval Overlap{std::max(Range.Begin, Bound.Begin),
                       std::min(Range.End, Bound.End)};
      if (!Dependent.Ranges.empty() &&
          Dependent.Ranges.back().End == Overlap.Begin &&
          Dependent.Ranges.back().Expression == *Expression)
        Dependent.Ranges.back().End = Overlap.End;
      else
        Dependent.Ranges.push_back({Overlap, *Expression});
    }
  }
}

/// Makes lldb reject each location of \p Array.
static void hideFromLldb(std::vector<DwarfExpression> &Expressions,
                         VariableDescription &Array) {
  // Only lldb compares ~0 with 0 as unsigned, and then drops from an empty
  // stack. An empty bit piece would do too, but gdb resolves a dynamic type
  // only at a memory location.
  const DwarfExpression Rejection{{DW_OP_const1u, 0, DW_OP_not, DW_OP_lit0,
                                   DW_OP_lt, DW_OP_bra, 1, 0, DW_OP_drop},
                                  {}};
  for (LocationRange &Range : Array.Ranges) {
    if (Expressions[Range.Expression].Bytes.empty())
      continue;
    Expressions.push_back(
        concatenateExpressions(Rejection, Expressions[Range.Expression]));
    Range.Expression = Expressions.size() - 1;
  }
}

/// Makes debuggers report an error instead of a wrong size or wrong elements of
/// \p Array.
static void constrainArray(FunctionDescription &Function,
                           const VariableIndex &Variables,
                           VariableDescription &Array) {
  auto FindBound = [&](const Dimension &D) -> VariableDescription * {
    auto Index = Variables.findVariable(D.Bound, Array.InlinedAt);
    return Index ? &Function.Variables[*Index] : nullptr;
  };
  SmallVector<Dimension, 2> Dimensions =
      collectDimensions(Array.Variable->getType());
  for (const Dimension &D : Dimensions) {
    VariableDescription *Bound = FindBound(D);
    // gdb dereferences a bound whose single location is a register.
    if (Bound)
      Bound->IsThroughout = false;
    if (D.IsOutermost)
      continue;
    VariableDescription *Dependent = Dimensions[0].IsOutermost && !D.IsIndirect
                                         ? FindBound(Dimensions[0])
                                         : &Array;
    if (Dependent && Dependent != Bound)
      restrictToBound(Function.Expressions, *Dependent,
                      Bound ? ArrayRef(Bound->Ranges)
                            : ArrayRef<LocationRange>());
  }
  // lldb does not dereference a pointer to a variable-length array.
  if (!Dimensions[0].IsIndirect)
    hideFromLldb(Function.Expressions, Array);
}

void prepareArrayBounds(FunctionDescription &Function) {
  addUnavailableArrays(Function);
  std::optional<VariableIndex> Variables;
  for (VariableDescription &Array : Function.Variables) {
    if (!hasRunTimeBound(Array.Variable->getType()))
      continue;
    if (!Variables)
      Variables.emplace(Function);
    constrainArray(Function, *Variables, Array);
  }
}

DIE *TypeWriter::findBoundEntry(const DILocalVariable *Bound,
                                const DILocation *InlinedAt) const {
  std::optional<unsigned> Index = Variables.findVariable(Bound, InlinedAt);
  return Index ? Entries[*Index] : nullptr;
}

/// Gives \p Entry a copy of \p Type, in \p Scope, that refers to the bounds of
/// the instance \p InlinedAt.
void TypeWriter::addInstanceType(DIE &Entry, DIE &Scope, const DIType &Type,
                                 const DILocation *InlinedAt) {
  if (!hasRunTimeBound(&Type))
    return Out.addType(Entry, DW_AT_type, Type);
  const DIType &Underlying = *getUnderlyingType(&Type);
  // A copy of a typedef would be missing from the name index.
  if (Type.getTag() == DW_TAG_typedef)
    return addInstanceType(Entry, Scope, Underlying, InlinedAt);
  DIE &Copy = Scope.addChild(DIE::get(Allocator, Type.getTag()));
  Out.addReference(Entry, DW_AT_type, Copy);
  addInstanceType(Copy, Scope, Underlying, InlinedAt);
  const DICompositeType *Array = getArrayType(&Type);
  if (!Array)
    return;
  for (const DINode *Element : Array->getElements()) {
    const auto &Subrange = cast<DISubrange>(*Element);
    DIE &Child = Copy.addChild(DIE::get(Allocator, DW_TAG_subrange_type));
    if (std::optional<uint64_t> Count = getConstantCount(Subrange))
      Child.addValue(Allocator, DW_AT_count, DW_FORM_udata, DIEInteger(*Count));
    else if (DIE *Bound = findBoundEntry(getBoundVariable(Subrange), InlinedAt))
      Out.addReference(Child, DW_AT_count, *Bound);
  }
}

/// Makes the count of \p D in LLVM's type that of the out-of-line instance, or
/// else unavailable.
void TypeWriter::updateSharedType(const Dimension &D,
                                  const DILocation *InlinedAt) {
  DIE *Array = Out.find(*D.Array);
  if (!Array || !D.Bound)
    return;
  DIE &Subrange = *std::next(Array->children().begin(), D.Index);
  if (DIE *Bound = InlinedAt ? nullptr : findBoundEntry(D.Bound, nullptr)) {
    // DIE::deleteValue corrupts the list if the attribute is the last one.
    dwarf::Form Form = Bound->getUnit() == Subrange.getUnit()
                           ? DW_FORM_ref4
                           : DW_FORM_ref_addr;
    if (!Subrange.replaceValue(Allocator, DW_AT_count, Form, DIEEntry(*Bound)))
      Subrange.addValue(Allocator, DW_AT_count, Form, DIEEntry(*Bound));
    return;
  }
  // gdb shows one element if the count's variable has no DW_AT_location.
  DIEValue Count = Subrange.findAttribute(DW_AT_count);
  if (Count.getType() != DIEValue::isEntry)
    return;
  DIE &Bound = Count.getDIEEntry().getEntry();
  if (!Bound.findAttribute(DW_AT_location))
    Bound.addValue(Allocator, Out.attribute(DW_AT_location, {}));
}

void writeArrayBounds(UnitWriter &Out, BumpPtrAllocator &Allocator,
                      const FunctionDescription &Function,
                      ArrayRef<DIE *> Entries) {
  std::optional<TypeWriter> Types;
  for (auto [V, Entry] : zip_equal(Function.Variables, Entries)) {
    const DIType *Type = V.Variable->getType();
    if (!hasRunTimeBound(Type))
      continue;
    if (!Types)
      Types.emplace(Out, Allocator, Function, Entries);
    if (!V.InlinedAt)
      Out.createType(*Type);
    else if (Entry)
      Types->addInstanceType(*Entry, *Entry->getParent(), *Type, V.InlinedAt);
    SmallVector<Dimension, 2> Dimensions = collectDimensions(Type);
    for (const Dimension &D : Dimensions)
      Types->updateSharedType(D, V.InlinedAt);
    // For a pointer with an empty location, gdb 18 reads memory at address 0.
    // It does not for an empty location list.
    if (Entry && V.Ranges.empty() && Dimensions.back().IsIndirect) {
      DIEValue List = Out.list(*Entry, {});
      Entry->replaceValue(Allocator, DW_AT_location, List.getForm(), List);
    }
  }
}

} // namespace salvor

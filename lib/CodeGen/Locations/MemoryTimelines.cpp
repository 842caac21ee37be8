//===- MemoryTimelines.cpp - Variables in memory --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/MemoryTimelines.h"
#include "Dwarf/Types.h"

using namespace llvm;

namespace salvor {

/// A larger object without a variable is not described.
constexpr int64_t MaxTemporaryWidth = 8 * 4096;

constexpr StringRef StaleReason =
    "its memory is not up to date, and the assigned value is not kept";

MemoryTimelines::MemoryTimelines(const Code &Function,
                                 const OptimizedFunction &Original,
                                 TrackedModule &Sources,
                                 ModuleModel::Entry &Root,
                                 SymbolResolver &Symbols, Runtime &Target,
                                 SourceValues &Result)
    : Function(Function), Terms(Target.terms()),
      PointerWidth(Function.function().getDataLayout().getPointerSizeInBits()),
      Memory(Sources, Original, Symbols, Target, Root, PointerWidth),
      Stores(Function, Original), Result(Result) {
  Symbols.setMemory(Memory);
}

bool MemoryTimelines::moveTo(const SourcePosition &S, unsigned Instruction) {
  return Memory.moveTo(*S.In, S.Steps, S.InOptimized,
                       Function.instructions()[Instruction]->isCall(),
                       Stores.findReordered(Instruction, S.InOptimized));
}

/// A variable of the outermost scope, with the size of \p Object, or null.
const DILocalVariable *MemoryTimelines::getTemporary(MemoryObject &Object) {
  int64_t Width = Object.Slices.back().Bits.End;
  if (Width > MaxTemporaryWidth)
    return nullptr;
  const DILocalVariable *&Variable = Temporaries[&Object];
  if (!Variable) {
    DISubprogram *Scope = Function.function().getFunction().getSubprogram();
    LLVMContext &Context = Scope->getContext();
    Variable = DILocalVariable::getDistinct(
        Context, Scope, "", nullptr, 0,
        DIBasicType::get(Context, dwarf::DW_TAG_base_type, "", Width), 0,
        DINode::FlagArtificial, 0, nullptr);
    Result.Temporaries.insert(Variable);
  }
  Referenced.insert(&Object);
  return Variable;
}

/// gdb crashes on an implicit reference that is one of several pieces, so that
/// is unknown. \p Type is null if it may be a reference.
Term MemoryTimelines::getImplicitPointer(MemoryResolver::Pointee To,
                                         const DIType *Type, bool IsWhole) {
  if (!IsWhole && (!Type || Type->getTag() != dwarf::DW_TAG_pointer_type))
    return nullptr;
  if (!To.Variable.first)
    To.Variable.first = getTemporary(*To.Object);
  unsigned Number =
      Result.Pointees.try_emplace(To.Variable, Result.Pointees.size())
          .first->second;
  return makeImplicitPointer(Terms, PointerWidth, Number, To.Offset);
}

/// How many bits can be read through a pointer or reference of \p Type.
static int64_t getReach(const DIType *Type) {
  const auto *Pointer = cast<DIDerivedType>(Type);
  const DIType *Pointee = stripAliases(Pointer->getBaseType());
  bool MayBeIndexed = Pointer->getTag() == dwarf::DW_TAG_pointer_type &&
                      !Pointer->isObjectPointer();
  return MayBeIndexed || !Pointee || !Pointee->getSizeInBits()
             ? BitRange::Far
             : static_cast<int64_t>(Pointee->getSizeInBits());
}

bool MemoryTimelines::redirectPointer(Frame &F, const DILocalVariable &Variable,
                                      const Timeline &Line, Term Source,
                                      ResolvedValue &Value) {
  const DIType *Type = Line.Width == PointerWidth
                           ? findPointerAt(Variable.getType(), Line.Offset)
                           : nullptr;
  auto To = Type ? Memory.findPointee(F, Source, getReach(Type), Value)
                 : std::nullopt;
  if (To)
    Value = {getImplicitPointer(*To, Type,
                                Variable.getSizeInBits() == PointerWidth)};
  return To.has_value();
}

void MemoryTimelines::addSpans(const DILocalVariable &Variable, Timeline &Line,
                               const MemoryResolver::Part &P,
                               MemoryResolver::PartValue Resolved,
                               Position At) {
  ResolvedValue &Value = Resolved.Value;
  if (Line.Width == PointerWidth) {
    const DIType *Type = findPointerAt(Variable.getType(), Line.Offset);
    if (Type || Result.Temporaries.contains(&Variable))
      if (auto To = Memory.findPointee(P, Type ? getReach(Type) : BitRange::Far,
                                       Value))
        Value = {getImplicitPointer(*To, Type,
                                    Variable.getSizeInBits() == PointerWidth)};
  }
  Line.append({At, Value, false, Value.First ? StringRef() : StaleReason});
  if (Resolved.IsWrittenByCall)
    Line.append({At + 1, {}, false, StaleReason});
}

void MemoryTimelines::visitVariables(Frame &F, const DILocalScope *Scope,
                                     Position At) {
  ArrayRef<MemoryVariable> Variables = F.Known->Model.MemoryVariables;
  if (Variables.empty())
    return;
  auto [It, IsNew] = Scopes.try_emplace({&F, Scope});
  for (const MemoryVariable &V : IsNew ? Variables : Variables.take_front(0)) {
    if (!isWithin(Scope, V.Node->getScope()))
      continue;
    auto [Entry, IsFirst] = Result.Variables.try_emplace({V.Node, F.InlinedAt});
    It->second.push_back(
        {&V, static_cast<unsigned>(Entry - Result.Variables.begin()),
         Memory.getParts(F, V)});
    if (IsFirst)
      for (const MemoryResolver::Part &P : It->second.back().Parts)
        Entry->second.push_back({static_cast<unsigned>(P.Bits.Begin),
                                 P.Bits.isExact()
                                     ? static_cast<unsigned>(P.Bits.size())
                                     : UnknownVariableWidth});
  }
  for (const auto &[V, Index, Parts] : It->second)
    for (auto [P, Line] : zip(Parts, Result.Variables.begin()[Index].second))
      addSpans(*V->Node, Line, P, Memory.resolvePart(F, *V, P, Line.Width), At);
}

void MemoryTimelines::visitTemporaries(Position At, bool HasVisitedAllFrames) {
  // A temporary may point to another one.
  for (unsigned Index = 0; Index < Referenced.size(); ++Index) {
    MemoryObject &Object = *Referenced[Index];
    if (!Live.insert(&Object) && !HasVisitedAllFrames)
      continue;
    auto &Lines = Result.Variables[{Temporaries[&Object], nullptr}];
    if (Lines.empty())
      for (const MemorySlice &Slice : Object.Slices)
        Lines.push_back({static_cast<unsigned>(Slice.Bits.Begin),
                         static_cast<unsigned>(Slice.Bits.size())});
    for (auto [Slice, Line] : zip(Object.Slices, Lines)) {
      MemoryResolver::Part P{Slice.Bits, Slice};
      addSpans(*Temporaries[&Object], Line, P,
               Memory.resolveSlices(P, Line.Width), At);
    }
  }
  if (HasVisitedAllFrames) {
    for (MemoryObject *Object : Live)
      if (!Referenced.contains(Object))
        for (Timeline &Line : Result.Variables[{Temporaries[Object], nullptr}])
          Line.append({At, {}, false});
    Live = Referenced;
  }
  Referenced.clear();
}

} // namespace salvor

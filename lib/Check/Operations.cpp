//===- Operations.cpp - The values of a run -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Scalar arithmetic is done here directly, as it must be fast and must tell
// poison. Vectors, wide integers and intrinsics are lifted to terms.
//
//===----------------------------------------------------------------------===//

#include "Check/Interpreter.h"
#include "salvor/Term/Evaluate.h"
#include "salvor/Term/Lift.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cmath>

using namespace llvm;

namespace salvor::check {

/// Wider values are unknown.
constexpr unsigned MaxWidth = 1024;

unsigned Interpreter::widthOf(Type &Ty) const {
  uint64_t Width = salvor::widthOf(&Ty, W.Layout);
  if (Ty.isAggregateType() && Ty.isSized() && !Ty.isScalableTy())
    Width = W.Layout.getTypeSizeInBits(&Ty);
  return Width <= MaxWidth ? Width : 0;
}

/// Visits the parts of \p Ty that are scalars of at most 64 bits.
void Interpreter::forEachLeaf(Type &Ty, unsigned Offset,
                              LeafVisitor Visit) const {
  if (auto *Struct = dyn_cast<StructType>(&Ty)) {
    const StructLayout *Members = W.Layout.getStructLayout(Struct);
    for (auto [Index, Member] : enumerate(Struct->elements()))
      forEachLeaf(*Member, Offset + Members->getElementOffsetInBits(Index),
                  Visit);
  } else if (Ty.isArrayTy() || Ty.isVectorTy()) {
    Type &Element = *Ty.getContainedType(0);
    unsigned Stride = Ty.isArrayTy() ? W.Layout.getTypeAllocSizeInBits(&Element)
                                     : widthOf(Element);
    for (unsigned At = 0; Stride && At < widthOf(Ty); At += Stride)
      forEachLeaf(Element, Offset + At, Visit);
  } else if (unsigned Width = widthOf(Ty); Width && Width <= 64) {
    Visit(Ty, Offset);
  } else if (Ty.isIntegerTy()) {
    for (unsigned At = 0; At < Width; At += 64)
      Visit(*Type::getIntNTy(Ty.getContext(), std::min(Width - At, 64U)),
            Offset + At);
  }
}

uint64_t Interpreter::addressOf(const Node &Global) {
  return W.Space.addressOf(
      AddressSpace::FirstGlobal +
      W.Globals.insert({&Global, W.Globals.size()}).first->second);
}

void Interpreter::setUnknown(Node &N) {
  Cell *Cells = value(N);
  Cells[0] = Cell::unknown();
  for (unsigned At = 0; At < N.Width; At += 64)
    Cells[At / 64] = Cell::unknown(N.Width - At);
}

void Interpreter::copy(Node &To, const Cell *From) {
  Cell *Cells = value(To);
  std::copy_n(From, divideCeil(To.Width, 64), Cells);
}

Cell *Interpreter::allocate(Node &N) {
  N.Stamp = Stamp;
  N.Width = widthOf(*N.Ty);
  N.Cells = Storage.Allocate<Cell>(std::max(divideCeil(N.Width, 64), 1U));
  setUnknown(N);
  Value *V = N.After && N.Is == Node::Instruction ? N.After->Code : N.get();
  if (!N.Width || !V)
    return N.Cells;
  if (const auto *Alloca = dyn_cast<AllocaInst>(V)) {
    *N.Cells = {addSlot(N, *Alloca)};
  } else if (isa<GlobalVariable, Function>(V)) {
    *N.Cells = {addressOf(N)};
  } else if (const auto *Label = dyn_cast<BlockAddress>(V)) {
    *N.Cells = {addressOf(W.Nodes.node(*Label->getBasicBlock()))};
  } else if (const auto *Integer = dyn_cast<ConstantInt>(V);
             Integer && N.Ty->isIntegerTy() && N.Width <= 64) {
    *N.Cells = {Integer->getZExtValue()};
  } else if (isa<Constant>(V) && N.Ty->isAggregateType()) {
    for (unsigned At = 0; At < N.Width; At += 64)
      N.Cells[At / 64] = readConstant(cast<Constant>(*V), At / 8,
                                      std::min(N.Width - At, 64U) / 8);
  } else if (isa<Constant>(V)) {
    computeLifted(N, lift(*V));
  }
  return N.Cells;
}

Term Interpreter::lift(const Value &V) {
  return salvor::lift(W.Terms, V, W.Layout, [&](const Value *Operand) -> Term {
    Node &N = W.Nodes.node(const_cast<Value &>(*Operand));
    value(N);
    return N.Width ? W.Terms.anchor(N.Width, &N) : nullptr;
  });
}

void Interpreter::computeLifted(Node &N, Term Lifted) {
  bool IsPoison = false;
  auto Result = evaluate(Lifted, [&](Term T) -> std::optional<APInt> {
    if (!T->is(Op::Anchor))
      return std::nullopt;
    const Cell *Cells = value(const_cast<Node &>(*T->pointer<Node>()));
    SmallVector<uint64_t, 2> Words;
    for (Cell Part : ArrayRef(Cells, divideCeil(T->width(), 64))) {
      if (Part.Unknown)
        return std::nullopt;
      IsPoison |= Part.Poison != 0;
      Words.push_back(Part.Bits);
    }
    return APInt(T->width(), Words);
  });
  setUnknown(N);
  for (unsigned At = 0; Result && At < N.Width; At += 64)
    N.Cells[At / 64] = {Result->getRawData()[At / 64], 0,
                        IsPoison ? lowBits(N.Width - At) : 0};
}

/// Whether a pass is free to give \p I another result than the plain one.
static bool isInexact(const Instruction &I) {
  if (!isa<FPMathOperator>(I))
    return false;
  FastMathFlags Flags = I.getFastMathFlags();
  Flags.setAllowContract(false);
  return Flags.any();
}

void Interpreter::computeSlowly(const Inst &I) {
  auto [It, IsNew] = Lifted.try_emplace(&I);
  if (IsNew && !isInexact(*I.Code))
    It->second = lift(*I.Code);
  computeLifted(*I.Self, It->second);

  const auto *Intrinsic = dyn_cast<IntrinsicInst>(I.Code);
  Intrinsic::ID Id = Intrinsic ? Intrinsic->getIntrinsicID() : 0;
  if (Id != Intrinsic::abs && Id != Intrinsic::ctlz && Id != Intrinsic::cttz)
    return;
  unsigned Width = std::min(I.Self->Width, 64U);
  uint64_t Special = Id == Intrinsic::abs ? ~lowBits(Width - 1) : 0;
  if (value(*I.Operands[1])->Bits &&
      value(*I.Operands[0])->Bits == (Special & lowBits(Width)))
    setUnknown(*I.Self);
}

void Interpreter::computeMember(const Inst &I) {
  const auto *Extract = dyn_cast<ExtractValueInst>(I.Code);
  Node &Whole = *I.Operands[0];
  Node &Member = Extract ? *I.Self : *I.Operands[1];
  const Cell *From = value(Whole);
  Cell *Cells = value(Member);
  if (!Whole.Width)
    return setUnknown(*I.Self);
  uint64_t Offset = 0;
  Type *Ty = Whole.Ty;
  for (unsigned Index : Extract ? Extract->getIndices()
                                : cast<InsertValueInst>(I.Code)->getIndices()) {
    auto *Struct = dyn_cast<StructType>(Ty);
    Ty = GetElementPtrInst::getTypeAtIndex(Ty, Index);
    Offset +=
        Struct ? W.Layout.getStructLayout(Struct)->getElementOffsetInBits(Index)
               : Index * W.Layout.getTypeAllocSizeInBits(Ty);
  }
  if (!Extract)
    copy(*I.Self, From);
  for (unsigned At = 0; At < Member.Width; At += 64) {
    unsigned Count = std::min(Member.Width - At, 64U);
    if (Extract)
      Cells[At / 64] = extractBits(From, Offset + At, Count);
    else
      insertBits(I.Self->Cells, Offset + At, Count, Cells[At / 64]);
  }
}

Cell Interpreter::computeAddress(const Inst &I) {
  const auto &GEP = cast<GEPOperator>(*I.Code);
  auto [It, IsNew] = Addresses.try_emplace(&I);
  Strides &Adds = It->second;
  if (IsNew) {
    Adds.IsKnown = !GEP.getSourceElementType()->isScalableTy();
    Node *const *Index = I.Operands.data() + 1;
    for (auto Level = gep_type_begin(GEP);
         Adds.IsKnown && Level != gep_type_end(GEP); ++Level, ++Index)
      if (StructType *Struct = Level.getStructTypeOrNull())
        Adds.Offset += W.Layout.getStructLayout(Struct)->getElementOffset(
            value(**Index)->Bits);
      else
        Adds.Indices.emplace_back(*Index,
                                  Level.getSequentialElementStride(W.Layout));
  }
  unsigned Width = I.Self->Width;
  Cell Base = *value(*I.Operands[0]);
  uint64_t Address = Base.Bits + Adds.Offset;
  bool IsUnknown = Base.Unknown || !Adds.IsKnown, IsPoison = Base.Poison;
  for (auto [Index, Stride] : Adds.Indices) {
    Cell Count = *value(*Index);
    int64_t Signed = SignExtend64(Count.Bits, std::min(Index->Width, 64U));
    Address += uint64_t(Signed) * Stride;
    IsUnknown |= Count.Unknown != 0;
    IsPoison |= Count.Poison || (Signed < 0 && GEP.hasNoUnsignedWrap()) ||
                (GEP.hasNoUnsignedSignedWrap() && !isIntN(Width / 2, Signed));
  }
  Address &= lowBits(Width);
  if (GEP.hasNoUnsignedSignedWrap() && Address != Base.Bits)
    IsPoison |= W.Space.objectAt(Address) != W.Space.objectAt(Base.Bits) ||
                W.Space.objectAt(Address) < AddressSpace::FirstInput ||
                W.Space.objectAt(Address) > lowBits(Width / 3 + 6);
  return IsUnknown ? Cell::unknown(Width)
                   : Cell{Address, 0, IsPoison ? lowBits(Width) : 0};
}

namespace {

/// The bits of a result, and whether the instruction's flags make it poison.
struct Outcome {
  uint64_t Bits;
  bool IsPoison = false;
};

} // namespace

static Outcome wrapping(const Instruction &I, unsigned Width,
                        __uint128_t Unsigned, __int128_t Signed) {
  uint64_t Bits = uint64_t(Unsigned) & lowBits(Width);
  return {Bits,
          (Unsigned != Bits && I.hasNoUnsignedWrap()) ||
              (Signed != SignExtend64(Bits, Width) && I.hasNoSignedWrap())};
}

/// There is no outcome if the operation is undefined.
static std::optional<Outcome> integer(const Inst &I, unsigned Width, uint64_t A,
                                      uint64_t B) {
  const Instruction &Code = *I.Code;
  int64_t SignedA = SignExtend64(A, Width), SignedB = SignExtend64(B, Width);
  bool IsSigned =
      I.Opcode == Instruction::SDiv || I.Opcode == Instruction::SRem;
  if (Instruction::isIntDivRem(I.Opcode)
          ? !B || (IsSigned && SignedB == -1 && SignedA == minIntN(Width))
          : Instruction::isShift(I.Opcode) && B >= Width)
    return std::nullopt;
  switch (I.Opcode) {
  case Instruction::Add:
    return wrapping(Code, Width, __uint128_t(A) + B,
                    __int128_t(SignedA) + SignedB);
  case Instruction::Sub:
    return wrapping(Code, Width, __uint128_t(A) - B,
                    __int128_t(SignedA) - SignedB);
  case Instruction::Mul:
    return wrapping(Code, Width, __uint128_t(A) * B,
                    __int128_t(SignedA) * SignedB);
  case Instruction::Shl:
    return wrapping(Code, Width, __uint128_t(A) << B, __int128_t(SignedA) << B);
  case Instruction::UDiv:
    return Outcome{A / B, A % B && Code.isExact()};
  case Instruction::SDiv:
    return Outcome{uint64_t(SignedA / SignedB),
                   SignedA % SignedB && Code.isExact()};
  case Instruction::URem:
    return Outcome{A % B};
  case Instruction::SRem:
    return Outcome{uint64_t(SignedA % SignedB)};
  case Instruction::LShr:
    return Outcome{A >> B, (A & lowBits(B)) && Code.isExact()};
  case Instruction::AShr:
    return Outcome{uint64_t(SignedA >> B), (A & lowBits(B)) && Code.isExact()};
  case Instruction::And:
    return Outcome{A & B};
  case Instruction::Or:
    return Outcome{A | B,
                   (A & B) && cast<PossiblyDisjointInst>(Code).isDisjoint()};
  case Instruction::Xor:
    return Outcome{A ^ B};
  case Instruction::ICmp:
    return Outcome{ICmpInst::compare(APInt(Width, A), APInt(Width, B),
                                     CmpInst::Predicate(I.Predicate)),
                   (SignedA < 0) != (SignedB < 0) &&
                       cast<ICmpInst>(Code).hasSameSign()};
  case Instruction::Trunc:
    return wrapping(Code, I.Self->Width, A, SignedA);
  case Instruction::ZExt:
    return Outcome{A, SignedA < 0 && Code.hasNonNeg()};
  case Instruction::SExt:
    return Outcome{uint64_t(SignedA)};
  default:
    return Outcome{A};
  }
}

/// The unknown bits of a result. Bit-fields are written into words of which the
/// rest is undef, so masks and shifts must keep the two apart.
static uint64_t unknownBits(unsigned Opcode, Cell A, Cell B) {
  switch (Opcode) {
  case Instruction::And:
    return (A.Unknown | B.Unknown) & (A.Bits | A.Unknown) &
           (B.Bits | B.Unknown);
  case Instruction::Or:
  case Instruction::Xor:
    return A.Unknown | B.Unknown;
  case Instruction::Trunc:
  case Instruction::ZExt:
    return A.Unknown;
  case Instruction::Shl:
    return B.Unknown ? lowBits(64) : A.Unknown << B.Bits;
  case Instruction::LShr:
    return B.Unknown ? lowBits(64) : A.Unknown >> B.Bits;
  default:
    return A.Unknown | B.Unknown ? lowBits(64) : 0;
  }
}

/// The common floating-point operations, for which terms would be slow.
template <typename FloatT, typename BitsT>
static std::optional<Cell> floating(const Inst &I, ArrayRef<Cell> Operands) {
  auto At = [&](size_t Index) {
    return bit_cast<FloatT>(BitsT(Operands[Index].Bits));
  };
  const auto *Intrinsic = dyn_cast<IntrinsicInst>(I.Code);
  Intrinsic::ID Id = Intrinsic ? Intrinsic->getIntrinsicID() : 0;
  FloatT Result = NAN;
  if (I.Opcode == Instruction::FAdd) {
    Result = At(0) + At(1);
  } else if (I.Opcode == Instruction::FSub) {
    Result = At(0) - At(1);
  } else if (I.Opcode == Instruction::FMul) {
    Result = At(0) * At(1);
  } else if (I.Opcode == Instruction::FDiv) {
    Result = At(0) / At(1);
  } else if (Id == Intrinsic::sqrt) {
    Result = std::sqrt(At(0));
  } else if (Id == Intrinsic::fmuladd) {
    // It may be rounded once or twice.
    FloatT Product = At(0) * At(1);
    if (Product + At(2) == std::fma(At(0), At(1), At(2)))
      Result = Product + At(2);
  } else {
    return std::nullopt;
  }
  // The bits of a NaN are not defined.
  if (std::isnan(Result) || isInexact(*I.Code) ||
      !all_of(Operands, [](Cell C) { return C.isDefined(); }))
    return Cell::unknown(8 * sizeof(BitsT));
  return Cell{bit_cast<BitsT>(Result)};
}

static bool isPlainInteger(const Inst &I) {
  return (Instruction::isBinaryOp(I.Opcode) || Instruction::isCast(I.Opcode) ||
          I.Opcode == Instruction::ICmp) &&
         I.Opcode != Instruction::AddrSpaceCast && I.Self->Ty->isIntOrPtrTy() &&
         I.Operands[0]->Ty->isIntOrPtrTy();
}

/// Returns whether the run can go on.
bool Interpreter::compute(const Inst &I) {
  Node &Self = *I.Self;
  // Such a slot is made when it is first used.
  if (I.Opcode == Instruction::Alloca &&
      cast<AllocaInst>(I.Code)->isStaticAlloca())
    return true;
  Cell &Result = *value(Self);
  if (isPlainInteger(I)) {
    Cell A = *value(*I.Operands.front()), B = *value(*I.Operands.back());
    unsigned Width = I.Operands[0]->Width;
    if (Width - 1 < 64 && Self.Width - 1 < 64) {
      std::optional<Outcome> Out = integer(I, Width, A.Bits, B.Bits);
      uint64_t Mask = lowBits(Self.Width);
      uint64_t Unknown = Out ? unknownBits(I.Opcode, A, B) & Mask : Mask;
      bool IsPoison = (Out && Out->IsPoison) || (A.Poison & ~A.Unknown) ||
                      (B.Poison & ~B.Unknown);
      Result = {Out ? Out->Bits & Mask & ~Unknown : 0, Unknown,
                IsPoison ? Mask & ~Unknown : 0};
      return !Instruction::isIntDivRem(I.Opcode) || (Out && B.isDefined());
    }
  }
  if (I.Opcode == Instruction::GetElementPtr && Self.Ty->isPointerTy()) {
    Result = computeAddress(I);
  } else if (const auto *Alloca = dyn_cast<AllocaInst>(I.Code)) {
    Cell Count = *value(*I.Operands[0]);
    Slot *S = slotAt(Result.Bits);
    if (!S || !Count.isDefined() || Alloca->getAllocatedType()->isScalableTy())
      return false;
    S->Size =
        Count.Bits * W.Layout.getTypeAllocSize(Alloca->getAllocatedType());
    S->Run = 0;
  } else if (I.Opcode == Instruction::Select &&
             I.Operands[0]->Ty->isIntegerTy()) {
    Cell Condition = *value(*I.Operands[0]);
    copy(Self, value(*I.Operands[Condition.Bits ? 1 : 2]));
    if (!Condition.isDefined() || isInexact(*I.Code))
      setUnknown(Self);
  } else if (I.Opcode == Instruction::Freeze) {
    copy(Self, value(*I.Operands[0]));
    if (!Result.isDefined())
      setUnknown(Self);
  } else if (isa<ExtractValueInst, InsertValueInst>(I.Code) &&
             !isa<WithOverflowInst>(I.Code->getOperand(0))) {
    computeMember(I);
  } else if (!I.isCall() && I.Code->mayWriteToMemory()) {
    return I.Opcode == Instruction::Fence;
  } else if (Self.Ty->isDoubleTy() || Self.Ty->isFloatTy()) {
    SmallVector<Cell, 4> Operands;
    for (Node *N : I.Operands.drop_back(I.isCall()))
      Operands.push_back(*value(*N));
    if (auto Fast = Self.Ty->isDoubleTy()
                        ? floating<double, uint64_t>(I, Operands)
                        : floating<float, uint32_t>(I, Operands))
      Result = *Fast;
    else
      computeSlowly(I);
  } else {
    computeSlowly(I);
  }
  return true;
}

} // namespace salvor::check

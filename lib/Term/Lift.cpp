//===- Lift.cpp - From LLVM IR to terms -----------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Lift.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/GlobalIFunc.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace salvor {

unsigned widthOf(const Type *Ty, const DataLayout &Layout) {
  if (Ty->isPointerTy())
    return Layout.getPointerSizeInBits(Ty->getPointerAddressSpace());
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements() * widthOf(Vector->getElementType(), Layout);
  if (Ty->isIntegerTy() || Ty->isFloatingPointTy())
    return Ty->getScalarSizeInBits();
  return 0;
}

/// The most lanes that are lifted, and the most moves that one is followed by.
constexpr unsigned MaxLanes = 64;

namespace {

class Lifter {
public:
  Lifter(TermContext &Terms, const DataLayout &Layout, OperandLifter Operand)
      : Terms(Terms), Layout(Layout), Operand(Operand) {}

  Term lift(const Value &V);

private:
  Term liftConstant(const Constant &C, unsigned Width);
  Term liftScalar(const Operator &I, unsigned Width);
  Term liftBinary(unsigned Opcode, Term A, Term B);
  Term liftAddress(const GEPOperator &GEP, unsigned Width);
  Term liftVector(const Operator &I);
  Term laneOf(const Value *V, uint64_t Index, unsigned Budget = MaxLanes);
  Term extractLane(const Value &V, unsigned Index);
  Term liftIntrinsic(const IntrinsicInst &I, unsigned Width);
  Term liftFunnelShift(const IntrinsicInst &I, unsigned Width);
  Term overflows(const BinaryOpIntrinsic &I, Term A, Term B);
  Term saturate(const BinaryOpIntrinsic &I, unsigned Width);
  Term isNegative(Term A) { return Terms.binary(Op::SLt, A, uint64_t(0)); }
  Term signBit(unsigned Width) {
    return Terms.constant(APInt::getSignMask(Width));
  }
  Term magnitude(Term A, unsigned Width) {
    return Terms.binary(Op::And, A, Terms.bitNot(signBit(Width)));
  }
  Term operand(const User &U, unsigned Index) {
    const Value *V = U.getOperand(Index);
    return V->getType()->isVectorTy() ? laneOf(V, Lane) : Operand(V);
  }

  TermContext &Terms;
  const DataLayout &Layout;
  OperandLifter Operand;
  /// The lane of a vector operation that is being lifted.
  unsigned Lane = 0;
  /// Keeps a vector operand from being asked for once per lane.
  SmallDenseMap<const Value *, Term, 4> Vectors;
};

} // namespace

Term Lifter::lift(const Value &V) {
  unsigned Width = widthOf(V.getType(), Layout);
  if (!Width)
    return nullptr;
  const auto *I = dyn_cast<Operator>(&V);
  if (!I)
    return isa<Constant>(V) ? liftConstant(cast<Constant>(V), Width) : nullptr;
  auto IsVector = [](const Value *X) { return X->getType()->isVectorTy(); };
  if (!IsVector(I) && none_of(I->operand_values(), IsVector))
    return liftScalar(*I, Width);
  if (Layout.isBigEndian())
    return nullptr;
  if (I->getOpcode() == Instruction::BitCast)
    return Operand(I->getOperand(0));
  if (I->getOpcode() != Instruction::ExtractElement)
    return IsVector(I) ? liftVector(*I) : nullptr;
  const auto *Index = dyn_cast<ConstantInt>(I->getOperand(1));
  return Index ? laneOf(I->getOperand(0), Index->getLimitedValue()) : nullptr;
}

Term Lifter::liftConstant(const Constant &C, unsigned Width) {
  if (C.isNullValue())
    return Terms.constant(Width, 0);
  if (const auto *Vector = dyn_cast<FixedVectorType>(C.getType())) {
    if (Layout.isBigEndian())
      return nullptr;
    Term Lanes = lift(*C.getAggregateElement(0U));
    for (unsigned Index = 1; Index < Vector->getNumElements(); ++Index)
      Lanes = Terms.concat(lift(*C.getAggregateElement(Index)), Lanes);
    return Lanes;
  }
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Terms.constant(Integer->getValue());
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return Terms.constant(Float->getValue().bitcastToAPInt());
  const auto *Global = dyn_cast<GlobalValue>(&C);
  // The symbol of an ifunc is its resolver.
  if (Global && !Global->isThreadLocal() && !isa<GlobalIFunc>(Global))
    return Terms.opaque(Op::Symbol, Width, bit_cast<uint64_t>(Global));
  return nullptr;
}

Term Lifter::liftVector(const Operator &I) {
  const auto *Ty = cast<FixedVectorType>(I.getType());
  if (Ty->getNumElements() > MaxLanes || isa<GEPOperator>(I))
    return nullptr;
  unsigned Width = widthOf(Ty->getElementType(), Layout);
  bool MovesLanes = isa<InsertElementInst, ShuffleVectorInst>(I);
  Term Lanes = nullptr;
  for (Lane = 0; Lane < Ty->getNumElements() && (!Lane || Lanes); ++Lane) {
    Term Next = MovesLanes ? laneOf(&I, Lane) : liftScalar(I, Width);
    Lanes = Lane ? Terms.concat(Next, Lanes) : Next;
  }
  return Lanes;
}

/// Follows a lane back through the instructions that only move it, because a
/// vector that is being built has poison in the other lanes, and so no term.
Term Lifter::laneOf(const Value *V, uint64_t Index, unsigned Budget) {
  const auto *Ty = dyn_cast<FixedVectorType>(V->getType());
  if (!Ty || Index >= Ty->getNumElements() || !Budget)
    return nullptr;
  if (const auto *Insert = dyn_cast<InsertElementInst>(V)) {
    const auto *At = dyn_cast<ConstantInt>(Insert->getOperand(2));
    if (!At || At->uge(Ty->getNumElements()))
      return nullptr;
    return At->equalsInt(Index)
               ? Operand(Insert->getOperand(1))
               : laneOf(Insert->getOperand(0), Index, Budget - 1);
  }
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
  if (!Shuffle)
    return extractLane(*V, Index);
  int From = Shuffle->getMaskValue(Index);
  unsigned Count = cast<FixedVectorType>(Shuffle->getOperand(0)->getType())
                       ->getNumElements();
  return From < 0 ? nullptr
                  : laneOf(Shuffle->getOperand(From / Count), From % Count,
                           Budget - 1);
}

Term Lifter::extractLane(const Value &V, unsigned Index) {
  if (const auto *C = dyn_cast<ConstantVector>(&V))
    return Operand(C->getOperand(Index));
  auto [It, IsNew] = Vectors.try_emplace(&V);
  if (IsNew)
    It->second = Operand(&V);
  unsigned Width = widthOf(V.getType()->getScalarType(), Layout);
  return Terms.extract(It->second, Index * Width, Width);
}

Term Lifter::liftScalar(const Operator &I, unsigned Width) {
  auto Convert = [&](Op O) { return Terms.convert(O, operand(I, 0), Width); };
  switch (I.getOpcode()) {
  case Instruction::BitCast:
  case Instruction::Freeze:
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
  case Instruction::IntToPtr:
    return Convert(Op::ZExt);
  case Instruction::SExt:
    return Convert(Op::SExt);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return Convert(Op::FConvert);
  case Instruction::SIToFP:
    return Convert(Op::SIToFP);
  case Instruction::UIToFP:
    return Convert(Op::UIToFP);
  case Instruction::FPToSI:
    return Convert(Op::FPToSI);
  case Instruction::FPToUI:
    return Convert(Op::FPToUI);
  case Instruction::FNeg:
    if (I.getType()->getScalarType()->isPPC_FP128Ty())
      return nullptr;
    return Terms.binary(Op::Xor, operand(I, 0), signBit(Width));
  case Instruction::GetElementPtr:
    return liftAddress(cast<GEPOperator>(I), Width);
  case Instruction::ICmp:
  case Instruction::FCmp: {
    Term A = operand(I, 0);
    return Terms.compare(cast<CmpInst>(I).getPredicate(), A, operand(I, 1));
  }
  case Instruction::Select: {
    Term Condition = operand(I, 0);
    Term IfTrue = operand(I, 1);
    return Terms.select(Condition, IfTrue, operand(I, 2));
  }
  case Instruction::ExtractValue: {
    const auto *Pair = dyn_cast<WithOverflowInst>(I.getOperand(0));
    if (!Pair)
      return nullptr;
    Term A = operand(*Pair, 0);
    Term B = operand(*Pair, 1);
    return cast<ExtractValueInst>(I).getIndices()[0] == 0
               ? liftBinary(Pair->getBinaryOp(), A, B)
               : overflows(*Pair, A, B);
  }
  case Instruction::Call:
    return isa<IntrinsicInst>(I) ? liftIntrinsic(cast<IntrinsicInst>(I), Width)
                                 : nullptr;
  default:
    if (!Instruction::isBinaryOp(I.getOpcode()))
      return nullptr;
    Term A = operand(I, 0);
    return liftBinary(I.getOpcode(), A, operand(I, 1));
  }
}

Term Lifter::liftBinary(unsigned Opcode, Term A, Term B) {
  static constexpr std::pair<unsigned, Op> Operations[] = {
      {Instruction::Add, Op::Add},   {Instruction::Mul, Op::Mul},
      {Instruction::UDiv, Op::UDiv}, {Instruction::SDiv, Op::SDiv},
      {Instruction::URem, Op::URem}, {Instruction::SRem, Op::SRem},
      {Instruction::And, Op::And},   {Instruction::Or, Op::Or},
      {Instruction::Xor, Op::Xor},   {Instruction::Shl, Op::Shl},
      {Instruction::LShr, Op::LShr}, {Instruction::AShr, Op::AShr},
      {Instruction::FAdd, Op::FAdd}, {Instruction::FSub, Op::FSub},
      {Instruction::FMul, Op::FMul}, {Instruction::FDiv, Op::FDiv}};
  if (Opcode == Instruction::Sub)
    return Terms.sub(A, B);
  for (auto [Candidate, O] : Operations)
    if (Candidate == Opcode)
      return Terms.binary(O, A, B);
  return nullptr;
}

Term Lifter::liftAddress(const GEPOperator &GEP, unsigned Width) {
  if (Layout.getIndexTypeSizeInBits(GEP.getType()) != Width)
    return nullptr;
  Term Address = operand(GEP, 0);
  for (auto It = gep_type_begin(GEP); Address && It != gep_type_end(GEP);
       ++It) {
    if (It.getIndexedType()->isScalableTy())
      return nullptr;
    if (StructType *Struct = It.getStructTypeOrNull()) {
      unsigned Field = cast<ConstantInt>(It.getOperand())->getZExtValue();
      Address = Terms.add(
          Address, Layout.getStructLayout(Struct)->getElementOffset(Field));
      continue;
    }
    Term Index = Terms.sext(Operand(It.getOperand()), Width);
    Address =
        Terms.add(Address, Terms.binary(Op::Mul, Index,
                                        It.getSequentialElementStride(Layout)));
  }
  return Address;
}

Term Lifter::overflows(const BinaryOpIntrinsic &I, Term A, Term B) {
  Term Result = liftBinary(I.getBinaryOp(), A, B);
  if (!Result)
    return nullptr;
  unsigned Width = Result->width();
  if (I.getBinaryOp() == Instruction::Mul) {
    Op Extend = I.isSigned() ? Op::SExt : Op::ZExt;
    auto Wide = [&](Term T) { return Terms.convert(Extend, T, 2 * Width); };
    Term WideA = Wide(A);
    Term Product = Terms.binary(Op::Mul, WideA, Wide(B));
    return Terms.compare(CmpInst::ICMP_NE, Product, Wide(Result));
  }
  bool IsAdd = I.getBinaryOp() == Instruction::Add;
  if (!I.isSigned())
    return IsAdd ? Terms.binary(Op::ULt, Result, A)
                 : Terms.binary(Op::ULt, A, B);
  Term Changed = Terms.binary(Op::Xor, Result, A);
  Term Other = Terms.binary(Op::Xor, IsAdd ? Result : A, B);
  return isNegative(Terms.binary(Op::And, Changed, Other));
}

Term Lifter::saturate(const BinaryOpIntrinsic &I, unsigned Width) {
  Term A = operand(I, 0);
  Term B = operand(I, 1);
  Term Limit = Terms.constant(Width, 0);
  if (I.isSigned()) {
    Term Highest = Terms.bitNot(signBit(Width));
    Limit = Terms.select(isNegative(A), signBit(Width), Highest);
  } else if (I.getBinaryOp() == Instruction::Add) {
    Limit = Terms.bitNot(Limit);
  }
  Term Wrapped = liftBinary(I.getBinaryOp(), A, B);
  return Terms.select(overflows(I, A, B), Limit, Wrapped);
}

Term Lifter::liftFunnelShift(const IntrinsicInst &I, unsigned Width) {
  if (Width == 1)
    return operand(I, I.getIntrinsicID() == Intrinsic::fshr);
  Term High = operand(I, 0);
  Term Low = operand(I, 1);
  Term Amount = Terms.binary(Op::URem, operand(I, 2), Width);
  // The other side moves by Width - Amount, in two steps as that may be Width.
  Term Rest = Terms.sub(Terms.constant(Width, Width - 1), Amount);
  if (I.getIntrinsicID() == Intrinsic::fshl) {
    High = Terms.binary(Op::Shl, High, Amount);
    Low = Terms.binary(Op::LShr, Terms.binary(Op::LShr, Low, 1), Rest);
  } else {
    High = Terms.binary(Op::Shl, Terms.binary(Op::Shl, High, 1), Rest);
    Low = Terms.binary(Op::LShr, Low, Amount);
  }
  return Terms.binary(Op::Or, High, Low);
}

/// Whether the target may round a multiplication and an addition only once.
static bool mayFuse(const Instruction &I) {
  const Function &F = *I.getFunction();
  return !F.getParent()->getTargetTriple().isX86_64() ||
         F.getFnAttribute("target-features")
             .getValueAsString()
             .contains("+fma") ||
         !(I.getType()->isFloatTy() || I.getType()->isDoubleTy());
}

Term Lifter::liftIntrinsic(const IntrinsicInst &I, unsigned Width) {
  if (const auto *Saturating = dyn_cast<SaturatingInst>(&I))
    return saturate(*Saturating, Width);
  if (const auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I)) {
    Term A = operand(I, 0);
    Term B = operand(I, 1);
    return Terms.select(Terms.compare(MinMax->getPredicate(), A, B), A, B);
  }
  if (const auto *ThreeWay = dyn_cast<CmpIntrinsic>(&I)) {
    Term A = operand(I, 0);
    Term B = operand(I, 1);
    auto Holds = [&](CmpInst::Predicate P) {
      return Terms.zext(Terms.compare(P, A, B), Width);
    };
    Term Greater = Holds(ThreeWay->getGTPredicate());
    return Terms.sub(Greater, Holds(ThreeWay->getLTPredicate()));
  }
  if (I.getType()->getScalarType()->isPPC_FP128Ty())
    return nullptr;
  switch (I.getIntrinsicID()) {
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
    return operand(I, 0);
  case Intrinsic::ptrmask: {
    Term Pointer = operand(I, 0);
    return Terms.binary(Op::And, Pointer, operand(I, 1));
  }
  case Intrinsic::abs: {
    Term A = operand(I, 0);
    Term Negated = Terms.neg(A);
    return Terms.select(isNegative(A), Negated, A);
  }
  case Intrinsic::fmuladd: {
    if (mayFuse(I))
      return nullptr;
    Term Left = operand(I, 0);
    Term Product = Terms.binary(Op::FMul, Left, operand(I, 1));
    return Terms.binary(Op::FAdd, Product, operand(I, 2));
  }
  case Intrinsic::fabs:
    return magnitude(operand(I, 0), Width);
  case Intrinsic::copysign: {
    Term Sign = Terms.binary(Op::And, operand(I, 1), signBit(Width));
    return Terms.binary(Op::Or, magnitude(operand(I, 0), Width), Sign);
  }
  case Intrinsic::bswap: {
    Term A = operand(I, 0);
    Term Swapped = Terms.trunc(A, 8);
    for (unsigned Offset = 8; Offset < Width; Offset += 8)
      Swapped = Terms.concat(Swapped, Terms.extract(A, Offset, 8));
    return Swapped;
  }
  case Intrinsic::ctpop:
    return Terms.convert(Op::PopCount, operand(I, 0), Width);
  case Intrinsic::ctlz: {
    Term Length = Terms.convert(Op::BitLength, operand(I, 0), Width);
    return Terms.sub(Terms.constant(Width, Width), Length);
  }
  case Intrinsic::cttz: {
    Term A = operand(I, 0);
    Term Less = Terms.sub(A, Terms.constant(Width, 1));
    Term Trailing = Terms.binary(Op::And, Less, Terms.bitNot(A));
    return Terms.convert(Op::PopCount, Trailing, Width);
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return liftFunnelShift(I, Width);
  default:
    return nullptr;
  }
}

Term lift(TermContext &Terms, const Value &V, const DataLayout &Layout,
          OperandLifter Operand) {
  return Lifter(Terms, Layout, Operand).lift(V);
}

} // namespace salvor

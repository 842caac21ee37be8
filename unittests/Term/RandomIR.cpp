//===- RandomIR.cpp - Random expressions and their values -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Term/RandomIR.h"
#include "salvor/Term/Lift.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace salvor {

APInt Dice::noise(unsigned Width) {
  SmallVector<uint64_t> Words(divideCeil(Width, 64));
  for (uint64_t &Word : Words)
    Word = Engine();
  return APInt(Width, Words);
}

APInt Dice::edge(unsigned Width) {
  if (Width > 64 && oneIn(2)) {
    APInt Low = edge(64);
    return edge(Width - 64).concat(Low);
  }
  switch (below(6)) {
  case 0:
    return APInt(Width, 0) + below(5) - 2;
  case 1:
    return APInt::getSignMask(Width) + below(3) - 1;
  case 2: {
    APInt Power = APInt::getOneBitSet(Width, below(Width));
    return Power - below(2);
  }
  case 3:
    return APInt(Width, 0) + below(Width);
  case 4: {
    APInt Bits = noise(Width);
    return Bits.ashr(below(Width));
  }
  default:
    return noise(Width);
  }
}

APInt Dice::floatEdge(unsigned Width) {
  const fltSemantics &Format =
      Width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
  if (oneIn(5))
    return noise(Width);
  APFloat Value(Format);
  if (oneIn(2)) {
    Value = pick({APFloat::getZero(Format), APFloat::getInf(Format),
                  APFloat::getSmallest(Format), APFloat::getLargest(Format),
                  APFloat::getSmallestNormalized(Format),
                  APFloat(Format, noise(Width).lshr(12)),
                  APFloat::getOne(Format), APFloat::getQNaN(Format)});
  } else {
    Value.convertFromAPInt(edge(pick({8, 32, 64})), /*IsSigned=*/false,
                           APFloat::rmNearestTiesToEven);
    Value = Value / APFloat(Format, pick({1, 1, 2, 3}));
  }
  return (oneIn(2) ? -Value : Value).bitcastToAPInt();
}

RandomIR::RandomIR(Dice &Random)
    : Random(Random), Program("random", Context), Builder(Context),
      Body(Function::Create(FunctionType::get(Builder.getVoidTy(), false),
                            Function::ExternalLinkage, "body", Program)) {}

void RandomIR::clear() {
  Body->deleteBody();
  Folded.clear();
  Built.clear();
  Builder.SetInsertPoint(BasicBlock::Create(Context, "", Body));
  Builder.SetInsertPoint(Builder.CreateRetVoid());
}

Type *RandomIR::integerType() {
  if (Random.oneIn(6))
    return Builder.getIntNTy(
        Random.pick({2, 3, 7, 24, 31, 33, 48, 63, 65, 96}));
  return Builder.getIntNTy(Random.pick({1, 8, 16, 32, 32, 64, 64, 64, 128}));
}

Type *RandomIR::floatType() {
  return Random.pick({Builder.getFloatTy(), Builder.getDoubleTy()});
}

Value *RandomIR::next(unsigned Depth) {
  clear();
  return tree(Random.oneIn(5) ? floatType() : integerType(), Depth);
}

Value *RandomIR::nextWide() {
  clear();
  Type *Ty = Builder.getInt128Ty();
  auto Operand = [&]() -> Value * {
    if (Random.oneIn(2))
      return input(Ty);
    Value *Narrow = input(Builder.getIntNTy(Random.pick({32, 64, 64})));
    return Builder.CreateIntCast(Narrow, Ty, /*isSigned=*/Random.oneIn(2));
  };
  Value *A = Operand();
  Value *B = Random.oneIn(5) ? constant(Ty) : Operand();
  using I = Instruction;
  switch (Random.below(6)) {
  case 0:
    return Builder.CreateICmp(
        CmpInst::Predicate(CmpInst::ICMP_EQ + Random.below(10)), A, B);
  case 1:
    return Builder.CreateSelect(input(Builder.getInt1Ty()), A, B);
  case 2:
    B = ConstantInt::get(Ty, Random.below(128));
    return Builder.CreateBinOp(Random.pick({I::Shl, I::LShr, I::AShr}), A, B);
  default:
    return Builder.CreateBinOp(
        Random.pick({I::Add, I::Sub, I::Mul, I::Mul, I::And, I::Or, I::Xor}), A,
        B);
  }
}

Constant *RandomIR::constant(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    SmallVector<Constant *> Lanes(Vector->getNumElements());
    for (Constant *&Lane : Lanes)
      Lane = constant(Vector->getElementType());
    return ConstantVector::get(Lanes);
  }
  unsigned Width = Ty->getScalarSizeInBits();
  if (Ty->isIntegerTy())
    return ConstantInt::get(Ty, Random.edge(Width));
  return ConstantFP::get(
      Ty, APFloat(Ty->getFltSemantics(), Random.floatEdge(Width)));
}

/// An input is a load, since lift() makes nothing of one.
Value *RandomIR::input(Type *Ty) {
  Value *Load = Builder.CreateLoad(Ty, PoisonValue::get(Builder.getPtrTy()));
  Folded[Load] = constant(Ty);
  return Load;
}

/// Notes that \p V, which LLVM does not fold, has the value of \p Original.
Value *RandomIR::same(Value *V, Value *Original) {
  Constant *Known = fold(Original);
  Folded[V] = Known;
  return V;
}

Constant *RandomIR::fold(Value *V) {
  if (auto *C = dyn_cast<Constant>(V))
    return C;
  if (auto It = Folded.find(V); It != Folded.end())
    return It->second;
  auto *I = cast<Instruction>(V);
  SmallVector<Constant *> Operands;
  for (Value *Operand : I->operand_values())
    Operands.push_back(fold(Operand));
  if (is_contained(Operands, nullptr))
    return nullptr;
  return Folded[V] =
             ConstantFoldInstOperands(I, Operands, Program.getDataLayout());
}

APInt RandomIR::valueOf(Value *V) {
  const DataLayout &Layout = Program.getDataLayout();
  Type *Bits = Builder.getIntNTy(widthOf(V->getType(), Layout));
  return cast<ConstantInt>(ConstantFoldCastOperand(Instruction::BitCast,
                                                   fold(V), Bits, Layout))
      ->getValue();
}

Value *RandomIR::tree(Type *Ty, unsigned Depth) {
  if (Random.oneIn(5))
    for (Value *Earlier : reverse(Built))
      if (Earlier->getType() == Ty)
        return Earlier;
  for (int Try = 0; Depth && Try < 4; ++Try) {
    Value *V = operation(Ty, Depth - 1);
    Constant *C = V ? fold(V) : nullptr;
    if (C && !isa<UndefValue, ConstantExpr>(C) &&
        !C->containsUndefOrPoisonElement())
      return Built.emplace_back(V);
  }
  return Random.oneIn(4) ? constant(Ty) : Built.emplace_back(input(Ty));
}

Value *RandomIR::operation(Type *Ty, unsigned Depth) {
  if (Random.oneIn(12)) {
    Type *Truth = Builder.getInt1Ty();
    Value *Condition =
        tree(Random.oneIn(3) ? Truth : Ty->getWithNewType(Truth), Depth);
    Value *IfTrue = tree(Ty, Depth);
    return Builder.CreateSelect(Condition, IfTrue, tree(Ty, Depth));
  }
  if (Random.oneIn(Ty->isVectorTy() ? 4 : 12))
    return moveLanes(Ty, Depth);
  if (Random.oneIn(60))
    return Builder.CreateFreeze(tree(Ty, Depth));
  if (Ty->isFPOrFPVectorTy())
    return floatOperation(Ty, Depth);
  if (Ty->isIntOrIntVectorTy(1) && !Random.oneIn(3))
    return comparison(Ty, Depth);
  if (Ty->isIntegerTy() && Random.oneIn(30))
    return address(Ty, Depth);
  auto Kind = Random.pick({&RandomIR::arithmetic, &RandomIR::arithmetic,
                           &RandomIR::conversion, &RandomIR::intrinsic});
  return (this->*Kind)(Ty, Depth);
}

Value *RandomIR::arithmetic(Type *Ty, unsigned Depth) {
  using I = Instruction;
  I::BinaryOps Opcode =
      Random.pick({I::Add, I::Add, I::Sub, I::Mul, I::UDiv, I::SDiv, I::URem,
                   I::SRem, I::And, I::Or, I::Xor, I::Shl, I::LShr, I::AShr});
  // In one bit, -1 / -1 overflows, yet LLVM folds it.
  if (Ty->isIntOrIntVectorTy(1) && (Opcode == I::SDiv || Opcode == I::SRem))
    return nullptr;
  Value *A = tree(Ty, Depth);
  Value *B = Random.oneIn(3) ? constant(Ty) : tree(Ty, Depth);
  if (I::isShift(Opcode) && !Random.oneIn(4)) {
    Value *Amount =
        ConstantInt::get(Ty, Random.below(Ty->getScalarSizeInBits()));
    B = Random.oneIn(3) ? Builder.CreateAnd(B, Amount) : Amount;
  }
  return Builder.CreateBinOp(Opcode, A, B);
}

Value *RandomIR::comparison(Type *Ty, unsigned Depth) {
  bool IsFloat = Random.oneIn(4);
  Type *From = Ty->getWithNewType(IsFloat ? floatType() : integerType());
  Value *A = tree(From, Depth);
  Value *B = tree(From, Depth);
  // Equal and adjacent operands are where comparisons go wrong.
  if (Random.oneIn(3) && !IsFloat)
    B = ConstantExpr::getAdd(
        fold(A), ConstantInt::getSigned(From, -int(Random.below(2))));
  if (Random.oneIn(2))
    std::swap(A, B);
  if (IsFloat)
    return Builder.CreateFCmp(CmpInst::Predicate(Random.below(16)), A, B);
  if (!Random.oneIn(4))
    return Builder.CreateICmp(
        CmpInst::Predicate(CmpInst::ICMP_EQ + Random.below(10)), A, B);
  using namespace Intrinsic;
  Value *Pair = Builder.CreateBinaryIntrinsic(
      Random.pick<ID>({sadd_with_overflow, uadd_with_overflow,
                       ssub_with_overflow, usub_with_overflow,
                       smul_with_overflow, umul_with_overflow}),
      A, B);
  if (Random.oneIn(4))
    return Builder.CreateIsNeg(Builder.CreateExtractValue(Pair, 0));
  return Builder.CreateExtractValue(Pair, 1);
}

Value *RandomIR::conversion(Type *Ty, unsigned Depth) {
  bool IsSigned = Random.oneIn(2);
  if (!Random.oneIn(6))
    return Builder.CreateIntCast(tree(Ty->getWithNewType(integerType()), Depth),
                                 Ty, IsSigned);
  Value *Float = tree(Ty->getWithNewType(floatType()), Depth);
  if (CastInst::isBitCastable(Float->getType(), Ty) && Random.oneIn(2))
    return Builder.CreateBitCast(Float, Ty);
  return Builder.CreateCast(
      IsSigned ? Instruction::FPToSI : Instruction::FPToUI, Float, Ty);
}

Value *RandomIR::intrinsic(Type *Ty, unsigned Depth) {
  using namespace Intrinsic;
  ID Name =
      Random.pick<ID>({smin, smax, umin, umax, sadd_sat, uadd_sat, ssub_sat,
                       usub_sat, scmp, ucmp, Intrinsic::abs, ctlz, cttz, ctpop,
                       bswap, fshl, fshr, expect, expect_with_probability});
  unsigned Width = Ty->getScalarSizeInBits();
  bool IsThreeWay = Name == scmp || Name == ucmp;
  if ((Name == bswap && Width % 16) || (IsThreeWay && Width == 1))
    return nullptr;
  Type *From = IsThreeWay ? Ty->getWithNewType(integerType()) : Ty;
  SmallVector<Value *> Arguments{tree(From, Depth)};
  if (Name == Intrinsic::abs || Name == ctlz || Name == cttz)
    Arguments.push_back(Builder.getFalse());
  else if (Name != ctpop && Name != bswap)
    Arguments.push_back(tree(From, Depth));
  if (Name == fshl || Name == fshr)
    Arguments.push_back(Random.oneIn(2) ? constant(Ty) : tree(Ty, Depth));
  if (Name == expect_with_probability)
    Arguments.push_back(ConstantFP::get(Builder.getDoubleTy(), 0.5));
  Value *Call = Builder.CreateIntrinsic(Ty, Name, Arguments);
  bool IsHint = Name == expect || Name == expect_with_probability;
  return IsHint ? same(Call, Arguments[0]) : Call;
}

Value *RandomIR::floatOperation(Type *Ty, unsigned Depth) {
  using I = Instruction;
  switch (Random.below(10)) {
  case 0:
    return Builder.CreateFPCast(tree(Ty->getWithNewType(floatType()), Depth),
                                Ty);
  case 1:
  case 2: {
    Value *Integer = tree(Ty->getWithNewType(integerType()), Depth);
    return Builder.CreateCast(Random.pick({I::SIToFP, I::UIToFP}), Integer, Ty);
  }
  case 3: {
    Type *Bits = Builder.getIntNTy(Ty->getScalarSizeInBits());
    return Builder.CreateBitCast(tree(Ty->getWithNewType(Bits), Depth), Ty);
  }
  case 4: {
    Value *A = tree(Ty, Depth);
    return Random.oneIn(2) ? Builder.CreateFNeg(A)
                           : Builder.CreateUnaryIntrinsic(Intrinsic::fabs, A);
  }
  default:
    Value *A = tree(Ty, Depth);
    Value *B = tree(Ty, Depth);
    if (Random.oneIn(10))
      return Builder.CreateCopySign(A, B);
    return Builder.CreateBinOp(
        Random.pick({I::FAdd, I::FSub, I::FMul, I::FDiv}), A, B);
  }
}

Value *RandomIR::address(Type *Ty, unsigned Depth) {
  Type *Word = Builder.getInt64Ty();
  Value *Base = tree(Word, Depth);
  Value *Pointer = Builder.CreateIntToPtr(Base, Builder.getPtrTy());
  if (Random.oneIn(4)) {
    Value *Mask = tree(Word, Depth);
    Pointer = same(Builder.CreateIntrinsic(Pointer->getType(),
                                           Intrinsic::ptrmask, {Pointer, Mask}),
                   Builder.CreateIntToPtr(Builder.CreateAnd(Base, Mask),
                                          Pointer->getType()));
  } else if (Random.oneIn(4)) {
    Pointer =
        same(Random.oneIn(2) ? Builder.CreateLaunderInvariantGroup(Pointer)
                             : Builder.CreateStripInvariantGroup(Pointer),
             Pointer);
  } else {
    Type *Record = StructType::get(Builder.getInt8Ty(),
                                   ArrayType::get(Builder.getInt32Ty(), 5));
    Pointer =
        Builder.CreateGEP(Record, Pointer,
                          {tree(integerType(), Depth), Builder.getInt32(1),
                           tree(integerType(), Depth)});
  }
  Value *Integer = Builder.CreatePtrToInt(Pointer, Ty);
  return Ty == Word && Random.oneIn(2)
             ? same(Builder.CreatePtrToAddr(Pointer), Integer)
             : Integer;
}

Value *RandomIR::moveLanes(Type *Ty, unsigned Depth) {
  unsigned Count = Random.pick({2, 2, 3, 4});
  Type *Element = Ty->getScalarType();
  Type *From = FixedVectorType::get(Element, Count);
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector) {
    unsigned Width = Ty->getScalarSizeInBits();
    if (Width % Count == 0 && Random.oneIn(3))
      return Builder.CreateBitCast(
          tree(FixedVectorType::get(Builder.getIntNTy(Width / Count), Count),
               Depth),
          Ty);
    Value *Whole = tree(From, Depth + 1);
    return Builder.CreateExtractElement(Whole, Random.below(Count));
  }
  if (Random.oneIn(4))
    return Builder.CreateVectorSplat(Vector->getNumElements(),
                                     tree(Element, Depth));
  if (Random.oneIn(2)) {
    Value *Whole = tree(Ty, Depth);
    Value *Lane = tree(Element, Depth);
    return Builder.CreateInsertElement(Whole, Lane,
                                       Random.below(Vector->getNumElements()));
  }
  SmallVector<int> Mask(Vector->getNumElements());
  for (int &Lane : Mask)
    Lane = Random.below(2 * Count);
  Value *First = tree(From, Depth);
  return Builder.CreateShuffleVector(First, tree(From, Depth), Mask);
}

Term RandomIR::lift(TermContext &Terms, const Value *Root, InputLifter Input) {
  DenseMap<const Value *, Term> Known;
  std::function<Term(const Value *)> Lift = [&](const Value *V) {
    if (auto It = Known.find(V); It != Known.end())
      return It->second;
    if (const auto *Call = dyn_cast<CallInst>(V))
      Lifted.insert(Intrinsic::getBaseName(Call->getIntrinsicID()));
    else if (const auto *I = dyn_cast<Instruction>(V))
      Lifted.insert(I->getOpcodeName());
    Term T = isa<LoadInst>(V)
                 ? Input(valueOf(Folded.lookup(V)))
                 : salvor::lift(Terms, *V, Program.getDataLayout(), Lift);
    return Known[V] = T;
  };
  return Lift(Root);
}

std::string RandomIR::describe() const {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const Instruction &I : Body->front()) {
    OS << I;
    if (const Constant *C = Folded.lookup(&I))
      OS << " ; " << *C;
    OS << '\n';
  }
  return Text;
}

bool RandomIR::isValid() const { return !verifyFunction(*Body, &errs()); }

unsigned numCases(unsigned Usual) {
  unsigned Scale = 1;
  StringRef(getenv("SALVOR_TEST_SCALE")).getAsInteger(10, Scale);
  return Usual * Scale;
}

std::string spell(Term T) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (!T)
    return "unknown";
  OS << *T;
  return Text;
}

} // namespace salvor

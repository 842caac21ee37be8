//===- RecordEditor.cpp - Records as terms --------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Dwarf/Records.h"
#include "salvor/Dwarf/Split.h"
#include "salvor/Update/Salvage.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace salvor {

/// How many instructions one operand may be expanded through.
constexpr unsigned MaxExpansion = 64;
/// How many records one may turn into.
constexpr unsigned MaxPieces = 16;

static Value *valueOf(Term Anchor) {
  return const_cast<Value *>(Anchor->pointer<Value>());
}

/// Whether \p I is a load that a debugger can repeat at any time.
static bool readsConstant(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load || !Load->isSimple() || Load->getPointerAddressSpace() ||
      !(Load->getType()->isIntOrPtrTy() || Load->getType()->isIEEELikeFPTy()))
    return false;
  const auto *Table = dyn_cast<GlobalVariable>(
      Load->getPointerOperand()->stripInBoundsOffsets());
  return Table && Table->isConstant();
}

Term RecordEditor::leaf(const Value *V) {
  unsigned Width = V ? widthOf(V->getType(), Layout) : 0;
  if (!Width || isa<UndefValue>(V))
    return nullptr;
  if (isa<ConstantInt, ConstantPointerNull>(V))
    return lift(Terms, *V, Layout, [](const Value *) { return nullptr; });
  return Terms.anchor(Width, V);
}

Term RecordEditor::expand(const Value *V,
                          function_ref<bool(const Instruction &)> IsAvailable,
                          unsigned &Budget) {
  const auto *I = dyn_cast_or_null<Instruction>(V);
  if (!I || IsAvailable(*I))
    return leaf(V);
  if (!Budget)
    return nullptr;
  --Budget;
  auto Operand = [&](const Value *X) { return expand(X, IsAvailable, Budget); };
  if (readsConstant(*I))
    return Terms.load(widthOf(I->getType(), Layout), Operand(I->getOperand(0)));
  return lift(Terms, *I, Layout, Operand);
}

Term RecordEditor::expand(const Value *V,
                          function_ref<bool(const Instruction &)> IsAvailable) {
  unsigned Budget = MaxExpansion;
  return expand(V, IsAvailable, Budget);
}

Term RecordEditor::read(const DbgVariableRecord &Record,
                        OperandLifter Operand) {
  if (Record.isKillLocation())
    return nullptr;
  SmallVector<Term, 4> Operands;
  for (const Value *V : Record.location_ops())
    Operands.push_back(Operand(V));
  unsigned StackWidth = Layout.getPointerSizeInBits();
  std::optional<uint64_t> Size = Record.getFragmentSizeInBits();
  Term T = readExpression(Terms, *Record.getExpression(), Operands,
                          Size && *Size ? *Size : StackWidth,
                          Record.isAddressOfVariable(), StackWidth);
  return T && Size && *Size && T->width() > *Size ? Terms.trunc(T, *Size) : T;
}

/// Whether the back end keeps \p T in general registers, where its bits are
/// those of the IR value and an expression can compute with them.
static bool isInteger(Term T) { return valueOf(T)->getType()->isIntOrPtrTy(); }

/// Whether code generation is likely to leave \p I without a register of its
/// own. A comparison that only steers ends up in the flags. Where a cast is
/// folded, LLVM adds typed conversions, which gdb will not combine with
/// anything else.
static bool isFolded(const Instruction &I, const DataLayout &Layout) {
  if (!isa<ICmpInst, TruncInst, ZExtInst, SExtInst>(I))
    return false;
  unsigned SourceWidth = widthOf(I.getOperand(0)->getType(), Layout);
  if (SourceWidth > Layout.getPointerSizeInBits())
    return false;
  if (isa<ICmpInst>(I))
    return !I.hasNUsesOrMore(MaxExpansion) &&
           all_of(I.users(), IsaPred<BranchInst, SelectInst>);
  // An extending load and a sign extension of a word are instructions.
  return isa<TruncInst>(I) || !(isa<LoadInst>(I.getOperand(0)) ||
                                (isa<SExtInst>(I) && SourceWidth >= 32));
}

/// Rewrites the anchors of \p T with \p Replace.
static Term replaceAnchors(TermContext &Terms, Term T,
                           function_ref<Term(Term)> Replace) {
  return Terms.rewrite(T, [&](Term Inner) {
    return Inner->is(Op::Anchor) ? std::optional(Replace(Inner)) : std::nullopt;
  });
}

/// x86-64 may hold a value whose upper half is zero in a sub-register, so that
/// writeExpression must read it after the operands that fill a register.
static Term exposeHalves(TermContext &Terms, Term T, const DataLayout &Layout) {
  auto IsFull = [](Term X) { return X->is(Op::Anchor) && X->width() == 64; };
  auto IsHalf = [&](Term X) {
    return IsFull(X) && isInteger(X) &&
           computeKnownBits(valueOf(X), Layout).countMaxActiveBits() <= 32;
  };
  if (!anySubterm(T, IsHalf) ||
      !anySubterm(T, [&](Term X) { return IsFull(X) && !IsHalf(X); }))
    return T;
  // If it does fill one, the mask of a narrower operand would cut it.
  if (anySubterm(T,
                 [](Term X) { return X->is(Op::Anchor) && X->width() < 32; }))
    return nullptr;
  return replaceAnchors(Terms, T, [&](Term X) {
    return IsHalf(X) ? Terms.zext(Terms.anchor(32, valueOf(X)), 64) : X;
  });
}

/// \p T in terms of what the back end will have in registers.
Term RecordEditor::inRegisters(Term T) {
  if (!T || T->is(Op::Anchor))
    return T;
  T = replaceAnchors(Terms, T, [&](Term Anchor) {
    Term Computed = expand(valueOf(Anchor), [&](const Instruction &I) {
      return !isFolded(I, Layout);
    });
    return Computed ? Computed : Anchor;
  });
  return T ? exposeHalves(Terms, T, Layout) : nullptr;
}

namespace {

/// What one record is to say of some bits of its variable.
struct Part {
  unsigned Width;
  Term Value;
  std::optional<RecordExpression> Expression = std::nullopt;

  bool isConstant() const { return Value && Value->is(Op::Constant); }
  bool isKnown() const { return Expression || isConstant(); }
};

} // namespace

/// The width of the narrowest register that \p T reads, up to \p Limit.
static unsigned narrowestRegister(Term T, unsigned Limit) {
  anySubterm(T, [&](Term Inner) {
    if (Inner->is(Op::Anchor))
      Limit = std::min(Limit, bit_ceil(std::max(Inner->width(), 8U)));
    return false;
  });
  return Limit;
}

/// The records that \p T needs, from the lowest bit up.
static SmallVector<Part, 2> divide(TermContext &Terms, Term T,
                                   unsigned StackWidth, bool IsFragment) {
  Term Whole = T->is(Op::Trunc) ? T->operand(0) : T;
  if (T->isOpaque() || Whole->is(Op::Anchor) ||
      (T->is(Op::Constant) && T->width() <= 64))
    return {{T->width(), T}};
  if (!is_contained({16U, 32U, 64U}, StackWidth) ||
      T->width() > MaxPieces * StackWidth)
    return {};

  SmallVector<Part, 2> Parts;
  IsFragment |= T->width() > StackWidth;
  for (const Piece &P : splitIntoPieces(Terms, T, StackWidth)) {
    // LLVM cuts a fragment down to the last sub-register that it reads.
    unsigned Step =
        IsFragment && P.Value ? narrowestRegister(P.Value, P.Width) : P.Width;
    for (unsigned Offset = 0; Offset < P.Width; Offset += Step) {
      unsigned Width = std::min(Step, P.Width - Offset);
      Parts.push_back({Width, Terms.extract(P.Value, Offset, Width)});
    }
  }
  return Parts;
}

static std::optional<RecordExpression> express(TermContext &Terms, Term T,
                                               const DataLayout &Layout,
                                               bool IsAddress,
                                               bool IsFragment) {
  unsigned StackWidth = Layout.getPointerSizeInBits();
  auto E = writeExpression(Terms, T, IsAddress, StackWidth);
  if (!E || E->Operands[0] == T)
    return E;
  if (!all_of(E->Operands, isInteger))
    return std::nullopt;
  if (IsAddress || !E->Elements.empty())
    return E;
  // It is the low part of a value that the back end will split. That gives the
  // variable too many pieces, unless a fragment or an extraction limits them.
  if (Layout.isBigEndian() || (!IsFragment && T->width() > StackWidth))
    return std::nullopt;
  if (!IsFragment)
    E->Elements = {dwarf::DW_OP_LLVM_extract_bits_sext, 0, StackWidth,
                   dwarf::DW_OP_stack_value};
  return E;
}

static void assign(DbgVariableRecord &Record, const Part &P,
                   std::optional<DIExpression::FragmentInfo> Fragment) {
  LLVMContext &Context = Record.getVariable()->getContext();
  SmallVector<ValueAsMetadata *, 4> Operands;
  SmallVector<uint64_t, 16> Elements;
  Type *Killed = Record.isAddressOfVariable()
                     ? static_cast<Type *>(PointerType::getUnqual(Context))
                     : Type::getInt1Ty(Context);
  if (P.Expression) {
    for (Term Anchor : P.Expression->Operands)
      Operands.push_back(ValueAsMetadata::get(valueOf(Anchor)));
    Elements = P.Expression->Elements;
  } else if (P.isConstant()) {
    Operands = {
        ValueAsMetadata::get(ConstantInt::get(Context, P.Value->value()))};
  } else {
    Operands = {ValueAsMetadata::get(PoisonValue::get(Killed))};
  }
  if (Fragment)
    Elements.append({dwarf::DW_OP_LLVM_fragment, Fragment->OffsetInBits,
                     Fragment->SizeInBits});
  if (P.Expression && P.Expression->IsList)
    Record.setRawLocation(DIArgList::get(Context, Operands));
  else
    Record.setRawLocation(Operands[0]);
  Record.setExpression(DIExpression::get(Context, Elements));
}

/// Turns \p Record into one for each of \p Parts.
static void assignFragments(DbgVariableRecord &Record, ArrayRef<Part> Parts,
                            bool IsBigEndian) {
  auto [Size, Start] = Record.getFragmentOrEntireVariable();
  // The address of an assignment is that of its fragment, not of each part.
  if (Record.isDbgAssign())
    Record.setKillAddress();
  unsigned Done = 0;
  DbgVariableRecord *Last = &Record;
  for (const Part &P : Parts) {
    if (Done) {
      DbgVariableRecord *Next = Last->clone();
      Next->insertAfter(std::exchange(Last, Next));
    }
    assign(*Last, P,
           {{P.Width, Start + (IsBigEndian ? Size - Done - P.Width : Done)}});
    Done += P.Width;
  }
}

bool RecordEditor::write(DbgVariableRecord &Record, Term T) {
  T = inRegisters(T);
  unsigned Size = Record.getFragmentSizeInBits().value_or(0);
  // A debugger reads the whole variable, of which an i1 fills only one bit.
  if (T && T->width() < Size && !T->isOpaque() && Size - T->width() < 64)
    T = Terms.zext(T, Size);
  bool IsFragment = Record.getFragment().has_value();
  SmallVector<Part, 2> Parts;
  if (T)
    Parts = divide(Terms, T, Layout.getPointerSizeInBits(), IsFragment);
  if (Parts.size() > MaxPieces || (Parts.size() > 1 && T->width() != Size))
    Parts.clear();
  for (Part &P : Parts)
    P.Expression = express(Terms, P.Value, Layout, Record.isAddressOfVariable(),
                           IsFragment || Parts.size() > 1);

  // lldb would show zeros for a part that is missing.
  bool IsKnown = !Parts.empty() && all_of(Parts, std::mem_fn(&Part::isKnown));
  if (!IsKnown)
    Parts = {{Size, nullptr}};
  if (Parts.size() == 1)
    assign(Record, Parts[0], Record.getFragment());
  else
    assignFragments(Record, Parts, Layout.isBigEndian());
  return IsKnown;
}

} // namespace salvor

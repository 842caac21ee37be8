//===- StaticVariables.cpp - StaticVariables that are split or deleted ----===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When a global goes, the bits that nothing wrote keep the value of its
// initializer. The variable is then put together from those and from the
// globals that are left of it:
//
//   static int limits[3] = {10, 20, 30};      10, @limits.1, 30
//   limits[1] += n;
//
//===----------------------------------------------------------------------===//

#include "Equivalence/StaticVariables.h"
#include "Dwarf/Types.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace salvor {

/// A global with more uses may be written anywhere.
constexpr unsigned MaxUses = 1024;

namespace {

/// What the program does with a global.
struct Usage {
  explicit Usage(GlobalVariable &Storage);

  /// One bit for each byte.
  BitVector IsWritten;
  bool IsRead = false;
};

} // namespace

Usage::Usage(GlobalVariable &Storage) {
  const DataLayout &Layout = Storage.getDataLayout();
  Constant *Initial = Storage.getInitializer();
  IsWritten.resize(Layout.getTypeAllocSize(Storage.getValueType()));
  auto Write = [&](StoreInst &Store) {
    APInt Offset(Layout.getIndexTypeSizeInBits(Storage.getType()), 0);
    Value *Stored = Store.getValueOperand();
    TypeSize Size = Layout.getTypeStoreSize(Stored->getType());
    if (Store.getPointerOperand()->stripAndAccumulateConstantOffsets(
            Layout, Offset, /*AllowNonInbounds=*/true) != &Storage ||
        Size.isScalable() || Offset.ugt(IsWritten.size()) ||
        Offset.getZExtValue() + Size > IsWritten.size())
      IsWritten.set();
    else if (Stored != ConstantFoldLoadFromConst(Initial, Stored->getType(),
                                                 Offset, Layout))
      IsWritten.set(Offset.getZExtValue(), Offset.getZExtValue() + Size);
  };

  SmallVector<Use *, 16> Uses(make_pointer_range(Storage.uses()));
  for (unsigned Next = 0; Next < Uses.size() && !Storage.isConstant(); ++Next) {
    User *By = Uses[Next]->getUser();
    unsigned Operand = Uses[Next]->getOperandNo();
    if (isa<GEPOperator>(By) && Uses.size() < MaxUses) {
      append_range(Uses, make_pointer_range(By->uses()));
    } else if (isa<LoadInst>(By) || (isa<MemTransferInst>(By) && Operand)) {
      IsRead = true;
    } else if (isa<StoreInst>(By) && Operand) {
      Write(*cast<StoreInst>(By));
    } else {
      IsRead |= !isa<MemIntrinsic>(By);
      IsWritten.set();
    }
  }
}

static BitRange extentOf(const DIGlobalVariableExpression &Link) {
  return fragmentOf(*Link.getVariable(), *Link.getExpression());
}

void StaticVariables::addPart(GlobalVariable &Storage,
                              const DIGlobalVariableExpression &Link) {
  Part &P = Before.emplace_back(&Storage, Link.getVariable());
  const DataLayout &Layout = Storage.getDataLayout();
  BitRange Extent = extentOf(Link);
  if (!computationOf(*Link.getExpression()).empty() ||
      Extent.size() > MaxConstantBits ||
      Layout.getTypeAllocSizeInBits(Storage.getValueType()) > MaxConstantBits)
    return;
  Usage Uses(Storage);
  if (!Uses.IsRead && Uses.IsWritten.any())
    P.UnreadUses = Storage.getNumUses();
  unsigned Size = std::min<int64_t>(Uses.IsWritten.size(), Extent.size() / 8);
  for (unsigned Begin = 0, End = 0; Begin < Size;
       Begin = std::max(End, Begin + 1)) {
    for (End = Begin; End < Size && !Uses.IsWritten[End];)
      if (++End % 8 == 0)
        break;
    BitRange Bits{8 * Begin, 8 * End};
    if (auto Value = bitsOf(*Storage.getInitializer(), Bits, Layout))
      P.Unchanging.push_back({Bits + Extent.Begin, Value->getZExtValue()});
  }
}

static SmallVector<DIGlobalVariableExpression *, 1>
linksOf(const GlobalVariable &Storage) {
  SmallVector<DIGlobalVariableExpression *, 1> Links;
  Storage.getDebugInfo(Links);
  return Links;
}

void StaticVariables::beforePass(Module &M) {
  for (GlobalVariable &Storage : M.globals())
    if (Storage.hasLocalLinkage() && Storage.hasDefinitiveInitializer() &&
        !Storage.isThreadLocal())
      for (const DIGlobalVariableExpression *Link : linksOf(Storage))
        if (!Link->getVariable()->getName().empty())
          addPart(Storage, *Link);
}

/// A global that the whole program only writes has been given to each module
/// that does, with zeros for its initializer.
void StaticVariables::afterImport(const Module &M) {
  for (const GlobalVariable &Storage : M.globals())
    if (Storage.hasAttribute("thinlto-internalize") &&
        Storage.hasInitializer() && Storage.getInitializer()->isNullValue())
      for (const DIGlobalVariableExpression *Link : linksOf(Storage))
        Changed[Link->getVariable()].IsStale = true;
}

void StaticVariables::afterPass() {
  for (const Part &P : std::exchange(Before, {})) {
    if (!P.Storage)
      append_range(Changed[P.Variable].Unchanging, P.Unchanging);
    else if (P.UnreadUses && P.Storage->getNumUses() < P.UnreadUses)
      Changed[P.Variable].IsStale = true;
  }
}

/// The value of the bits that \p Link says are in or computed from \p Storage.
static Term read(TermContext &Terms, const GlobalVariable &Storage,
                 const DIGlobalVariableExpression &Link) {
  using namespace dwarf;
  uint64_t Width = extentOf(Link).size();
  Term Address =
      Terms.opaque(Op::Symbol, Storage.getDataLayout().getPointerSizeInBits(),
                   bit_cast<uint64_t>(&Storage));
  ArrayRef<uint64_t> Steps = computationOf(*Link.getExpression());
  if (Steps.empty() && Width <= Storage.getDataLayout().getTypeAllocSizeInBits(
                                    Storage.getValueType()))
    return Terms.opaque(Op::Load, Width, InPlace, Address);
  // What has only two values is shrunk to a byte that says which it has.
  if (Steps.size() != 9 || Width > 64 ||
      !equal(Steps, std::array<uint64_t, 9>{
                        DW_OP_deref_size, 1, DW_OP_constu, Steps[3], DW_OP_mul,
                        DW_OP_constu, Steps[6], DW_OP_plus, DW_OP_stack_value}))
    return nullptr;
  return Terms.add(Terms.binary(Op::Mul,
                                Terms.zext(Terms.load(8, Address), Width),
                                Steps[3]),
                   Steps[6]);
}

using Known = std::pair<BitRange, Term>;

/// Adds those \p Bits of \p Value that are in none of \p Parts.
static void addUncovered(SmallVectorImpl<Known> &Parts, BitRange Bits,
                         Term Value, TermContext &Terms) {
  const Known *Other =
      find_if(Parts, [&](Known K) { return K.first.overlaps(Bits); });
  if (Other == Parts.end())
    return Parts.push_back({Bits, Value});
  for (BitRange Side : {BitRange{Bits.Begin, Other->first.Begin},
                        BitRange{Other->first.End, Bits.End}})
    if (!Side.empty())
      addUncovered(Parts, Side,
                   Terms.extract(Value, Side.Begin - Bits.Begin, Side.size()),
                   Terms);
}

/// Lays \p Parts end to end.
static SmallVector<Piece, 4> piecesOf(const DIGlobalVariable &Variable,
                                      SmallVector<Known, 4> Parts,
                                      TermContext &Terms) {
  sort(Parts, [](const Known &A, const Known &B) {
    return A.first.Begin < B.first.Begin;
  });
  SmallVector<Piece, 4> Pieces;
  int64_t Done = 0;
  auto SkipTo = [&](int64_t Bit) {
    if (Bit > Done)
      Pieces.push_back({static_cast<unsigned>(Bit - Done), nullptr,
                        isPadding(Variable.getType(), Done, Bit - Done)});
  };
  for (auto [Bits, Value] : Parts) {
    SkipTo(Bits.Begin);
    Done = Bits.End;
    Term Last = Pieces.empty() ? nullptr : Pieces.back().Value;
    if (Last && Value && Last->is(Op::Constant) && Value->is(Op::Constant))
      Pieces.back() = {Last->width() + Value->width(),
                       Terms.constant(Value->value().concat(Last->value()))};
    else
      Pieces.push_back({static_cast<unsigned>(Bits.size()), Value});
  }
  SkipTo(Variable.getSizeInBits().value_or(0));
  return Pieces;
}

void StaticVariables::describe(const Module &M, ExpressionOptions Options,
                               Visitor Visit) const {
  TermContext Terms;
  DenseMap<const DIGlobalVariable *, SmallVector<Known, 4>> Stored;
  for (const GlobalVariable &Storage : M.globals())
    for (const DIGlobalVariableExpression *Link : linksOf(Storage))
      if (Changed.contains(Link->getVariable()))
        Stored[Link->getVariable()].emplace_back(extentOf(*Link),
                                                 read(Terms, Storage, *Link));

  DenseMap<const DIGlobalVariable *, const DICompileUnit *> Units;
  for (const DICompileUnit *Unit : M.debug_compile_units())
    for (const DIGlobalVariableExpression *Link : Unit->getGlobalVariables())
      Units.try_emplace(Link->getVariable(), Unit);

  for (const auto &[Variable, Left] : Changed) {
    const DICompileUnit *Unit = Units.lookup(Variable);
    if (!Unit || !isUInt<31>(Variable->getSizeInBits().value_or(-1)))
      continue;
    SmallVector<Known, 4> Parts = Stored[Variable];
    for (Word W : Left.Unchanging)
      addUncovered(Parts, W.Bits, Terms.constant(W.Bits.size(), W.Value),
                   Terms);
    Visit(*Unit, *Variable,
          Left.IsStale
              ? std::nullopt
              : lowerLocation(piecesOf(*Variable, Parts, Terms), Options));
  }
}

} // namespace salvor

//===- WriteSample.cpp - Random terms for real debuggers ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Prints an assembly file that is a debugger test: each variable is a lowered
// term, and its EXPECT comment has the value that LLVM's constant folder gives.
// gdb must show every value. lldb must show those that need no floating point,
// procedure or bit piece, and may refuse the rest.
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Interpreter.h"
#include "Dwarf/SampleProgram.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include <charconv>

using namespace llvm;
using namespace salvor;

static cl::opt<unsigned> Seed("seed", cl::init(1));
static cl::opt<unsigned> NumCalls("calls", cl::init(40));
static cl::opt<bool> IsRelocatable("pie", cl::init(true));
static cl::opt<bool> HasSharedEntries("shared-entries", cl::init(true));

static std::string spell(const APInt &Bits, bool IsFloat) {
  if (!IsFloat)
    return toString(Bits, 10, /*Signed=*/false);
  char Text[32];
  return {Text, Bits.getBitWidth() == 32
                    ? std::to_chars(Text, std::end(Text), Bits.bitsToFloat(),
                                    std::chars_format::scientific)
                          .ptr
                    : std::to_chars(Text, std::end(Text), Bits.bitsToDouble(),
                                    std::chars_format::scientific)
                          .ptr};
}

/// Whether lldb has every operation that \p Location uses.
static bool suitsLldb(const DwarfExpression &Location) {
  return Location.Bytes[0] != dwarf::DW_OP_bit_piece &&
         all_of(Location.Fixups, [](const DwarfExpression::Fixup &F) {
           return F.Global || F.Entry == SharedEntry::Unsigned64;
         });
}

namespace {

/// Adds variables whose values are in one machine state.
class Stop {
public:
  Stop(SampleProgram &Program, TermContext &Terms, RandomIR &IR, Dice &Random)
      : Program(Program), Terms(Terms), IR(IR), Random(Random),
        State(Terms, Random, addGlobal(IR.module())) {}

  void addTree(Value *Root);
  void addStructure();
  void addWidePlaces();
  void addFloatFromBits();
  void addUnsignedDivision();
  void finish() { Program.addCall(Terms, State); }

private:
  void addScalar(Term T, const APInt &Value, bool IsFloat = false);
  void add(ArrayRef<Piece> Pieces, ArrayRef<Member> Members, StringRef Expected,
           bool LldbCanShow = true);

  SampleProgram &Program;
  TermContext &Terms;
  RandomIR &IR;
  Dice &Random;
  Machine State;
};

} // namespace

void Stop::add(ArrayRef<Piece> Pieces, ArrayRef<Member> Members,
               StringRef Expected, bool LldbCanShow) {
  ExpressionOptions Options{.IsRelocatable = IsRelocatable,
                            .HasSharedEntries = HasSharedEntries,
                            .HasBaseTypes = HasSharedEntries};
  unsigned Width = 0;
  for (const Piece &P : Pieces) {
    Width += P.Width;
    if (P.Value && !lowerLocation(P, Options))
      return;
  }
  DwarfExpression Location = *lowerLocation(Pieces, Options);
  if (readLocation(Location, Width, State).Error == Unavailable)
    return;
  std::string Name = Program.addVariable(Width, Members, Location);
  for (const Piece &P : Pieces)
    outs() << "// " << Name << ": " << spell(P.Value) << '\n';
  if (LldbCanShow && suitsLldb(Location))
    outs() << "// EXPECT: " << Name << " is " << Expected << '\n';
  else
    outs() << "// EXPECT-GDB: " << Name << " is " << Expected << '\n'
           << "// EXPECT-LLDB: " << Name << " is " << Expected
           << " or unavailable\n";
}

void Stop::addScalar(Term T, const APInt &Value, bool IsFloat) {
  unsigned Width = std::max(8U, bit_ceil(T->width()));
  bool IsSigned = Random.oneIn(2);
  T = IsSigned ? Terms.sext(T, Width) : Terms.zext(T, Width);
  SmallVector<Piece> Pieces{{Width, T}};
  if (Width == 128 && !lowerLocation(Pieces, {}))
    Pieces = {{64, Terms.trunc(T, 64)}, {64, Terms.extract(T, 64, 64)}};
  add(Pieces, Member{0, Width, IsFloat},
      spell(IsSigned ? Value.sext(Width) : Value.zext(Width), IsFloat));
}

void Stop::addTree(Value *Root) {
  addScalar(locate(Terms, IR, Root, State), IR.valueOf(Root),
            Root->getType()->isFloatingPointTy());
}

void Stop::addStructure() {
  // Widths of members, and of padding where negative.
  auto Layout = Random.pick<std::vector<int>>({{32, 32, 64},
                                               {8, -8, 16, 32},
                                               {64, 8, -56},
                                               {8, -24, 32},
                                               {3, 13, 16},
                                               {16, 1, 7, -8, 32}});
  unsigned Lost = Random.below(2 * Layout.size());
  SmallVector<Piece> Pieces;
  SmallVector<Member> Members;
  SmallVector<std::string> Values;
  bool LldbCanShow = true;
  unsigned Offset = 0;
  for (int Item : Layout) {
    unsigned Width = std::abs(Item);
    APInt Value = Random.edge(Width);
    bool IsKnown = Item > 0 && Pieces.size() != Lost;
    Term T = Random.oneIn(4) ? Terms.constant(Value) : State.place(Value);
    Pieces.push_back({Width, IsKnown ? T : nullptr, Item < 0});
    if (Item > 0) {
      Members.push_back({Offset, Width});
      Values.push_back(IsKnown ? spell(Value, false) : "unavailable");
      LldbCanShow &= IsKnown && Width % 8 == 0;
    }
    Offset += Width;
  }
  add(Pieces, Members, "{" + join(Values, ", ") + "}", LldbCanShow);
}

void Stop::addWidePlaces() {
  APInt Value = Random.edge(128);
  addScalar(Random.pick({Terms.constant(Value), State.inVectorRegister(Value),
                         State.inGlobal(Value), State.onStack(Value, InPlace)}),
            Value);
  unsigned Width = Random.pick({32, 64});
  APInt Lane = Random.floatEdge(Width);
  add(Piece{Width, State.inVectorRegister(Lane, 128 - Width),
            /*IsPadding=*/false, /*IsReadOnly=*/Random.oneIn(2)},
      Member{0, Width, true}, spell(Lane, true), /*LldbCanShow=*/false);
}

void Stop::addFloatFromBits() {
  unsigned Width = Random.pick({32, 64});
  APInt Bits = Random.floatEdge(Width);
  Term One = Terms.convert(Op::SIToFP, Terms.constant(8, 1), Width);
  addScalar(Terms.binary(Op::FMul, State.onStack(Bits), One), Bits,
            /*IsFloat=*/true);
}

void Stop::addUnsignedDivision() {
  APInt A = Random.edge(64);
  APInt B = APIntOps::umax(Random.edge(64), APInt(64, 1));
  Term X = State.place(A);
  Term Y = Random.oneIn(3) ? Terms.constant(B) : State.place(B);
  addScalar(Terms.binary(Op::UDiv, X, Y), A.udiv(B));
  addScalar(Terms.binary(Op::URem, X, Y), A.urem(B));
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv);
  Dice Random(Seed);
  RandomIR IR(Random);
  TermContext Terms;
  SampleProgram Program;
  for (unsigned Call = 1; Call <= NumCalls; ++Call) {
    outs() << "// STOP: inside " << Call << '\n';
    Stop S(Program, Terms, IR, Random);
    S.addWidePlaces();
    for (unsigned Depth : {1, 1, 2, 2, 2, 2, 3, 3})
      S.addTree(IR.next(Depth));
    S.addTree(IR.nextWide());
    S.addStructure();
    S.addFloatFromBits();
    S.addUnsignedDivision();
    S.finish();
  }
  Program.write(outs());
}

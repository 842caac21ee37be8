//===- ValueNumbering.cpp - Numbering the values of machine code ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds a term for every place at every position, so that two places hold the
// same term only if they hold the same value.
//
//         mov  ebx, edi           rbx = zext(trunc(entry rdi))
//         xor  r14d, r14d         r14 = 0
//   loop: call f                  r14 = J, a new anchor; rbx is unchanged
//         add  r14, 8             r14 = J + 8
//         jmp  loop
//
// Blocks are executed in reverse postorder. Where edges join, a place keeps
// its term if all agree, and else gets an anchor, which it shares with any
// place whose inputs are the same. A loop is first assumed to change nothing.
// After each pass the back edges are checked and refuted assumptions weakened,
// so the result stands once a pass refutes none.
//
// A function without loops takes one pass, and most others three or four.
// After MaxPasses, every place gets a fresh anchor at every loop header, which
// needs no check.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/ValueNumbering.h"
#include "CodeGen/Analysis/MachineSymbols.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxPasses = 12;

ValueNumbering::ValueNumbering(MachineValueTable &Result)
    : Result(Result), Function(Result.Function), Layout(Result.Layout),
      Terms(Result.Terms), Contents(Layout.size()),
      LogOfBlock(Function.blocks().size()) {
  for (unsigned Block : Function.reversePostorder())
    for (unsigned From : Function.block(Block).Predecessors)
      if (Function.isBackEdge(From, Block))
        Loops[Block].Rules.resize(Layout.size());
}

void ValueNumbering::run() {
  for (unsigned Pass = 1;; ++Pass) {
    runPass();
    bool Revised = false;
    for (unsigned Header : Loops.keys())
      Revised |= reviseRules(Header);
    if (!Revised)
      break;
    if (Pass < MaxPasses)
      continue;
    for (Loop &L : Loops.values())
      for (auto [P, R] : enumerate(L.Rules))
        if (P != Layout.frame() &&
            (Pass > MaxPasses || !Layout.frameRegister(P)))
          R = {Rule::Fresh};
  }
  recordStays();
}

void ValueNumbering::runPass() {
  Log.clear();
  for (unsigned Block : Function.reversePostorder()) {
    enterBlock(Block);
    copy(Contents, &Result.Entry[Block * Layout.size()]);
    LogOfBlock[Block].first = Log.size();
    runBlock(Block);
    LogOfBlock[Block].second = Log.size();
    copy(Contents, &Result.Exit[Block * Layout.size()]);
  }
}

void ValueNumbering::runBlock(unsigned Block) {
  const Code::Block &B = Function.block(Block);
  const MachineBasicBlock &MBB = Function.machineBlock(Block);
  bool ExitsEarly = MBB.hasEHPadSuccessor() || MBB.mayHaveInlineAsmBr();
  for (unsigned Index : seq(B.Begin, B.End)) {
    Result.Machine.step(Index, Contents, Log);
    const MachineInstr &MI = *Function.instructions()[Index];
    if (!ExitsEarly ||
        (!MI.isCall() && MI.getOpcode() != TargetOpcode::INLINEASM_BR))
      continue;
    // An earlier call in the block cannot throw to the landing pad.
    std::vector<Term> &Early = Result.EarlyExit[Block];
    Early = Contents;
    if (!MI.isCall())
      continue;
    for (const MachineOperand &Operand : MI.all_defs())
      if (MachineLocation P = Result.Processor.partOf(Operand.getReg()).Whole;
          P != NoLocation)
        // The unwinder also pops the arguments.
        Early[P] = Layout.frameRegister(P);
  }
}

void ValueNumbering::enterFunction() {
  const Target &Processor = Result.Processor;
  fill(Contents, nullptr);
  for (auto [P, R] : enumerate(Processor.registers()))
    if (Processor.carriesArguments(P))
      Contents[P] = Terms.opaque(Op::EntryValue, R.Width, R.DwarfNumber);
  for (const auto &LiveIn : Function.machineBlock(0).liveins()) {
    RegisterPart Part = Processor.partOf(LiveIn.PhysReg);
    if (Part.Whole == NoLocation)
      continue;
    Term &Content = Contents[Part.Whole];
    if (!Content || Content->width() < Part.Width)
      Content =
          makeAnchor(Terms, Origin::Entry,
                     std::max<unsigned>(Part.Width, Layout.widthOf(Part.Whole)),
                     0, Part.Whole);
  }
  if (Layout.hasUndescribedPush()) {
    Contents[Processor.stackPointer()] = Layout.frameAddress();
  } else {
    Contents[Processor.stackPointer()] = Layout.stackOnEntry();
    Contents[Layout.frame()] = Layout.frameAddress();
  }
  Contents[Layout.memory()] =
      makeAnchor(Terms, Origin::Entry, 1, 0, Layout.memory());
  // A variable that is kept in a slot need not be assigned on every path.
  bool KeepsVariables =
      Function.function().getFunction().hasFnAttribute(KeptMark);
  for (MachineLocation P : seq(Layout.firstSlot(), Layout.size())) {
    Displaced Address = Layout.slot(P).Address;
    if (KeepsVariables ||
        (Address.Base == Layout.frameAddress() && Address.Offset >= 0))
      Contents[P] = makeAnchor(Terms, Origin::Entry, Layout.widthOf(P), 0, P);
  }
}

/// How many low bits of \p P equal those of \p Other on every edge or, without
/// another place, are the same on all edges. It is all that are known, 32 or 0.
unsigned ValueNumbering::agreedWidth(Inputs Edges, MachineLocation P,
                                     MachineLocation Other) const {
  auto Expected = [&](ArrayRef<Term> Edge) {
    return Other == NoLocation ? Edges[0][P] : Edge[Other];
  };
  unsigned Known = ~0U;
  for (ArrayRef<Term> Edge : Edges) {
    if (!Edge[P] || !Expected(Edge))
      return 0;
    Known = std::min({Known, Edge[P]->width(), Expected(Edge)->width()});
  }
  auto AgreeOn = [&](unsigned Width) {
    return all_of(Edges, [&](ArrayRef<Term> Edge) {
      return Terms.trunc(Edge[P], Width) == Terms.trunc(Expected(Edge), Width);
    });
  };
  if (Known > 32 && !AgreeOn(32))
    return 0;
  if (AgreeOn(Known))
    return Known;
  return Known > 32 ? 32 : 0;
}

ValueNumbering::Rule ValueNumbering::chooseRule(Inputs Edges, MachineLocation P,
                                                Leaders &Known) const {
  if (any_of(Edges, [&](ArrayRef<Term> Edge) { return !Edge[P]; }))
    return {P == Layout.memory() ? Rule::Fresh : Rule::Unknown};
  Term Low = Terms.trunc(Edges.front()[P], 32);
  // That two doubles end in zeros is no reason to split them.
  auto IsWorthwhile = [&](unsigned Width) {
    return Width && (Width != 32 || Edges[0][P]->width() == 32 ||
                     !Low->isConstant(0) || Edges[0][P]->isConstant(0));
  };
  if (unsigned Width = agreedWidth(Edges, P, NoLocation); IsWorthwhile(Width))
    return {Rule::Same, static_cast<uint16_t>(Width)};
  if (P == Layout.flags())
    return {Rule::Unknown};
  if (!Low)
    return {Rule::Fresh};
  auto [It, IsNew] =
      Known.try_emplace({Low, Terms.trunc(Edges.back()[P], 32)}, P);
  if (unsigned Width = IsNew ? 0 : agreedWidth(Edges, P, It->second))
    return {Rule::Follows, static_cast<uint16_t>(Width), It->second};
  return {Rule::Fresh};
}

/// The content of \p P under \p R, given its first input. A leader has already
/// been given its content.
Term ValueNumbering::apply(Rule R, unsigned Block, MachineLocation P,
                           Term First) {
  if (R.What == Rule::Unknown)
    return nullptr;
  if (R.What == Rule::Fresh)
    return makeAnchor(Terms, Origin::Join,
                      std::max(Layout.widthOf(P), First ? First->width() : 0),
                      Block, P);
  Term Low = R.What == Rule::Same ? First : Contents[R.Leader];
  if (!Low || !R.Width)
    return Low;
  Low = Terms.trunc(Low, std::min<unsigned>(R.Width, Low->width()));
  if (R.Width != 32 || !First || First->width() != 64)
    return Low;
  return Terms.concat(makeAnchor(Terms, Origin::JoinUpper, 32, Block, P), Low);
}

void ValueNumbering::enterBlock(unsigned Block) {
  SmallVector<ArrayRef<Term>, 4> Edges;
  for (unsigned From : Function.block(Block).Predecessors)
    if (!Function.isBackEdge(From, Block))
      Edges.push_back(Result.heldOnEdge(From, Block));
  if (Edges.empty())
    enterFunction();
  else
    copy(Edges[0], Contents.begin());

  Leaders Known;
  if (Edges.size() > 1)
    for (MachineLocation P : seq(Layout.size()))
      if (any_of(Edges, [&](auto Edge) { return Edge[P] != Edges[0][P]; }))
        Contents[P] = apply(chooseRule(Edges, P, Known), Block, P, Edges[0][P]);
  if (auto *It = Loops.find(Block); It != Loops.end())
    enterLoop(Block, It->second);
  nameDebugPhis(Block);
}

void ValueNumbering::enterLoop(unsigned Header, Loop &L) {
  L.Forward = Contents;
  // An anchor of the forward edges alone must not be taken for one of all.
  unsigned Name = Header + Function.blocks().size();
  for (bool AreLeaders : {true, false})
    for (auto [P, R] : enumerate(L.Rules))
      if ((R.What == Rule::Fresh) == AreLeaders)
        Contents[P] = apply(R, Name, P, L.Forward[P]);
}

/// A phi with an undefined input is still a value that records refer to.
void ValueNumbering::nameDebugPhis(unsigned Block) {
  for (const MachineInstr &MI : Function.machineBlock(Block)) {
    if (Code::isExecuted(MI))
      break;
    MachineLocation P =
        MI.isDebugPHI() ? Layout.placeOf(MI.getOperand(0)) : NoLocation;
    if (P != NoLocation && !Contents[P])
      Contents[P] =
          makeAnchor(Terms, Origin::Undefined, Layout.widthOf(P), Block, P);
  }
}

/// Weakens the rules that the last pass refuted, and says if there were any.
bool ValueNumbering::reviseRules(unsigned Header) {
  Loop &L = Loops[Header];
  SmallVector<ArrayRef<Term>, 4> Edges{L.Forward};
  for (unsigned From : Function.block(Header).Predecessors)
    if (Function.isBackEdge(From, Header))
      Edges.push_back(Result.heldOnEdge(From, Header));

  auto Holds = [&](MachineLocation P, Rule R) {
    Term First = L.Forward[P];
    if (R.What == Rule::Fresh || R.What == Rule::Unknown ||
        (R.What == Rule::Same &&
         (!First || all_of(Edges, [&](auto E) { return E[P] == First; }))))
      return true;
    return agreedWidth(Edges, P, R.Leader) >=
           (R.Width ? R.Width : First->width());
  };
  SmallVector<MachineLocation> Refuted;
  for (auto [P, R] : enumerate(L.Rules))
    if (!Holds(P, R))
      Refuted.push_back(P);
  if (Refuted.empty())
    return false;

  Leaders Known;
  for (auto [P, R] : enumerate(L.Rules))
    if (R.What == Rule::Fresh)
      Known.try_emplace(
          {Terms.trunc(Edges.front()[P], 32), Terms.trunc(Edges.back()[P], 32)},
          P);
  for (MachineLocation P : Refuted)
    L.Rules[P] = chooseRule(Edges, P, Known);
  return true;
}

void ValueNumbering::recordStays() {
  auto Record = [&](MachineLocation P, Position At, Term Content) {
    std::vector<MachineValueTable::Stay> &Stays = Result.Stays[P];
    if (!Stays.empty() && Stays.back().Begin == At)
      Stays.pop_back();
    if (Stays.empty() || Stays.back().Content != Content)
      Stays.push_back({At, Content});
    Contents[P] = Content;
  };
  for (MachineLocation P : seq(Layout.size()))
    Record(P, 0, nullptr);
  for (auto [Index, B] : enumerate(Function.blocks())) {
    for (MachineLocation P : seq(Layout.size()))
      if (Term Content = Result.contentOnEntry(P, Index);
          Content != Contents[P])
        Record(P, before(B.Begin), Content);
    auto [First, End] = LogOfBlock[Index];
    for (const Change &C : ArrayRef(Log).slice(First, End - First))
      Record(C.Where, C.At, C.Content);
  }
  for (std::vector<MachineValueTable::Stay> &Stays : Result.Stays)
    Stays.push_back({Never, nullptr});
}

} // namespace salvor

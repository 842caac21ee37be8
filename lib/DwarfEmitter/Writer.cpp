//===- Writer.cpp - Writing descriptions into LLVM's DWARF ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM still builds the tree of scopes and variables. Each variable is given
// to it with a placeholder location that holds the variable's index:
//
//   DW_AT_location (DW_OP_entry_value(...), DW_OP_plus_uconst 7)
//
// Once LLVM has made the function's entries, the placeholders are replaced and
// the call sites added. The lists are written after the rest of the DWARF.
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/Writer.h"
#include "Dwarf/Assembler.h"
#include "DwarfEmitter/ArrayBounds.h"
#include "salvor/Version.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

constexpr StringLiteral Identification = "Salvor " SALVOR_VERSION;

Writer &Writer::attachTo(AsmPrinter &Printer,
                         EntrySymbols::FunctionPredicate IsDescribed) {
  std::unique_ptr<Writer> Owned(new Writer(Printer, std::move(IsDescribed)));
  Writer &Result = *Owned;
  appendHandler(Printer, std::move(Owned));
  return Result;
}

UnitWriter &Writer::writerOf(const DICompileUnit &Node) {
  std::unique_ptr<UnitWriter> &Out = Units[&Unit(Printer, Node).root()];
  if (!Out) {
    Out = std::make_unique<UnitWriter>(Printer, Node, Allocator);
    Out->appendToProducer((" with " + Identification).str());
  }
  return *Out;
}

void Writer::relocate(const DICompileUnit &Node,
                      const DIGlobalVariable &Variable,
                      const std::optional<DwarfExpression> &Location) {
  UnitWriter &Out = writerOf(Node);
  DIE *Entry = Out.find(Variable);
  if (!Entry || Entry->findAttribute(DW_AT_const_value))
    return;
  DIEValue Value =
      Out.attribute(DW_AT_location, Location.value_or(DwarfExpression()));
  // For an external variable without a location, gdb looks for a symbol.
  if (!Entry->replaceValue(Allocator, DW_AT_location, Value.getForm(), Value) &&
      (Location || !Variable.isLocalToUnit()))
    Entry->addValue(Allocator, Value);
}

void Writer::tagVariables(MachineFunction &MF) const {
  LLVMContext &Context = MF.getFunction().getContext();
  MCRegister AnyRegister = MF.getSubtarget()
                               .getTargetLowering()
                               ->getStackPointerRegisterToSaveRestore();
  MF.getVariableDbgInfo().clear();
  for (auto [Index, V] : enumerate(Function->Variables))
    if (!V.IsTemporary)
      MF.setVariableDbgInfo(
          V.Variable,
          DIExpression::get(
              Context, {DW_OP_LLVM_entry_value, 1, DW_OP_plus_uconst, Index}),
          AnyRegister,
          DILocation::get(Context, 0, 0, V.Variable->getScope(),
                          const_cast<DILocation *>(V.InlinedAt)));
}

/// The index that the placeholder location of \p Entry holds, if it has one.
static std::optional<uint64_t> tagOf(const DIE &Entry) {
  DIEValue Location = Entry.findAttribute(DW_AT_location);
  if (Location.getType() != DIEValue::isLoc)
    return std::nullopt;
  auto Values = Location.getDIELoc().values();
  if (Values.empty() || Values.begin()->getType() != DIEValue::isInteger ||
      !is_contained<uint64_t>({DW_OP_entry_value, DW_OP_GNU_entry_value},
                              Values.begin()->getDIEInteger().getValue()))
    return std::nullopt;
  std::optional<uint64_t> Index;
  for (const DIEValue &V : Values)
    if (V.getForm() == DW_FORM_udata)
      Index = V.getDIEInteger().getValue();
  return Index;
}

void Writer::request(Position P) {
  if (P && P < Labels.size() && !Labels[P])
    Labels[P] = Printer.OutContext.createTempSymbol();
}

/// Whether \p V starts with an implicit pointer in a split unit. LLVM's hash of
/// the unit would take in the address of the pointee's entry.
bool Writer::needsList(const VariableDescription &V) const {
  return splitsDwarf(Printer.TM) && !V.Ranges.empty() &&
         any_of(Function->Expressions[V.Ranges[0].Expression].Fixups,
                [](const DwarfExpression::Fixup &F) {
                  return F.PointeeIndex.has_value();
                });
}

void Writer::take(MachineFunction &MF, FunctionDescription Description) {
  Function = std::move(Description);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isDebugValueLike() || MI.isDebugPHI())
        MI.eraseFromParent();
  prepareArrayBounds(*Function);
  tagVariables(MF);

  Next = NextStop = 0;
  WasLent = false;
  Labels.assign(before(Function->Instructions.size()), nullptr);
  for (VariableDescription &V : Function->Variables) {
    V.IsThroughout &= !needsList(V);
    if (V.IsThroughout)
      continue;
    for (const Interval &Range : V.Ranges) {
      request(Range.Begin);
      request(Range.End);
    }
  }
  for (const BreakpointScope &Copy : Function->Copies) {
    for (unsigned Instruction : Copy.Instructions) {
      request(before(Instruction));
      request(inside(Instruction));
    }
  }
  for (const CallDescription &Call : Function->Calls) {
    request(inside(Call.Instruction));
    if (Call.IsTail)
      request(before(Call.Instruction));
  }
}

LocationLists::Address Writer::addressOf(Position P) const {
  if (P == 0)
    return {Printer.getFunctionBegin(), false};
  if (P == Labels.size())
    return {Printer.getFunctionEnd(), false};
  return {Labels[P], P % 2 == 1};
}

/// LLVM writes no row for an instruction that sets the frame up. It has already
/// found the prologue and the scopes, so the flag has no other effect.
void Writer::beginFunction(const MachineFunction *) {
  if (Function)
    for (unsigned Index : Function->FalseStops.set_bits())
      const_cast<MachineInstr *>(Function->Instructions[Index])
          ->setFlag(MachineInstr::FrameSetup);
}

/// Writes the row of \p MI that beginFunction() suppressed, without is_stmt.
void Writer::writeFalseStop(const MachineInstr &MI) {
  const_cast<MachineInstr &>(MI).clearFlag(MachineInstr::FrameSetup);
  const DILocation &At = *MI.getDebugLoc();
  Printer.OutStreamer->emitDwarfLocDirective(
      writerOf(*Printer.MF->getFunction().getSubprogram()->getUnit())
          .fileNumber(At.getFile()),
      At.getLine(), At.getColumn(), /*Flags=*/0, /*Isa=*/0,
      At.getDiscriminator(), "");
  setPreviousLocation(Printer, MI.getDebugLoc());
}

/// The last row at an address is what profilers see, so the instruction's own
/// comes last. gdb prefers the last stop, up to the next row.
void Writer::writeStops() {
  MCDwarfLoc Own = Printer.OutContext.getCurrentDwarfLoc();
  auto Row = [&](unsigned File, unsigned Line, unsigned Column, bool IsStop,
                 unsigned Discriminator) {
    Printer.OutStreamer->emitDwarfLocDirective(File, Line, Column,
                                               IsStop ? DWARF2_FLAG_IS_STMT : 0,
                                               0, Discriminator, "");
  };
  bool IsShared = false;
  for (; NextStop < Function->Stops.size() &&
         Function->Stops[NextStop].Instruction == Next;
       ++NextStop) {
    const AddedStop &Stop = Function->Stops[NextStop];
    Row(writerOf(*Printer.MF->getFunction().getSubprogram()->getUnit())
            .fileNumber(Stop.File),
        Stop.Line, 0, true, 0);
    IsShared = true;
  }
  if (!IsShared && !WasLent)
    return;
  bool IsStop = Function->StockStops[Next];
  if (IsShared || !IsStop)
    Row(Own.getFileNum(), Own.getLine(), Own.getColumn(), IsStop,
        Own.getDiscriminator());
  WasLent = IsShared && !IsStop;
}

void Writer::beginInstruction(const MachineInstr *MI) {
  IsInInstruction = Function && Next < Function->Instructions.size() &&
                    MI == Function->Instructions[Next];
  if (!IsInInstruction)
    return;
  if (Next < Function->FalseStops.size() && Function->FalseStops[Next])
    writeFalseStop(*MI);
  writeStops();
  if (Labels[before(Next)])
    Printer.OutStreamer->emitLabel(Labels[before(Next)]);
}

void Writer::endInstruction() {
  if (!IsInInstruction)
    return;
  if (MCSymbol *After = Labels[inside(Next++)])
    Printer.OutStreamer->emitLabel(After);
}

/// The code is out. LLVM makes no entry for a call that sets the frame up.
void Writer::markFunctionEnd() {
  if (Function)
    for (const MachineInstr *MI : Function->Instructions)
      if (MI->isCall())
        const_cast<MachineInstr *>(MI)->setFlag(MachineInstr::FrameSetup);
}

/// Puts each tagged entry within \p Scope at its index in \p Entries.
static void findTagged(DIE &Scope, MutableArrayRef<DIE *> Entries) {
  for (DIE &Entry : Scope.children()) {
    if (Entry.getTag() == DW_TAG_lexical_block ||
        Entry.getTag() == DW_TAG_inlined_subroutine)
      findTagged(Entry, Entries);
    if (std::optional<uint64_t> Index = tagOf(Entry))
      Entries[*Index] = &Entry;
  }
}

/// Whether \p Range may hold no byte, and start the function.
bool Writer::mayBeEmpty(Interval Range) const {
  return all_of(
      ArrayRef(Function->Instructions).take_front((Range.End + 1) / 2),
      [](const MachineInstr *MI) { return MI->isPseudo() && !MI->isCall(); });
}

DIEValue Writer::locationOf(UnitWriter &Out, DIE &Entry,
                            const VariableDescription &V) {
  if (V.IsThroughout)
    return Out.attribute(DW_AT_location,
                         Function->Expressions[V.Ranges[0].Expression]);
  std::vector<LocationLists::Range> Ranges;
  Ranges.reserve(V.Ranges.size());
  // In DWARF 4, two offsets of zero would end the list.
  for (const VariableDescription::Range &R : V.Ranges)
    if (!Out.isVersion4() || !mayBeEmpty(R))
      Ranges.push_back({addressOf(R.Begin), addressOf(R.End),
                        Function->Expressions[R.Expression]});
  return Out.list(Entry, std::move(Ranges));
}

void Writer::writeLocations(UnitWriter &Out, DIE &Scope) {
  std::vector<DIE *> Entries(Function->Variables.size());
  findTagged(Scope, Entries);
  for (auto [V, Entry] : zip(Function->Variables, Entries))
    if (V.IsTemporary && !V.Ranges.empty() && Out.hasImplicitPointers())
      Entry = &Out.addTemporary(*V.Variable->getSizeInBits() / 8);
  for (const BreakpointScope &Copy : Function->Copies)
    if (!Copy.Beside || Entries[*Copy.Beside])
      writeBreakpointScope(
          Out, Copy.Beside ? *Entries[*Copy.Beside]->getParent() : Scope, Copy);
  for (DwarfExpression &Expression : Function->Expressions) {
    bool HasPointer = false;
    for (DwarfExpression::Fixup &F : Expression.Fixups) {
      if (!F.PointeeIndex)
        continue;
      std::optional<unsigned> Index = Function->Pointees[*F.PointeeIndex];
      F.Pointee =
          Index && Entries[*Index] ? Entries[*Index] : &Out.lostObject();
      HasPointer = true;
    }
    if (HasPointer && !Out.hasImplicitPointers())
      Expression = {};
  }
  for (auto [V, Entry] : zip(Function->Variables, Entries)) {
    if (!Entry)
      continue;
    // DIE::deleteValue corrupts the list if the attribute is the last one.
    DIEValue Location = V.Ranges.empty() ? Out.attribute(DW_AT_location, {})
                                         : locationOf(Out, *Entry, V);
    Entry->replaceValue(Allocator, DW_AT_location, Location.getForm(),
                        Location);
  }
  writeArrayBounds(Out, Allocator, *Function, Entries);
}

/// gdb drops a scope that declares nothing. It lists a label as a local only if
/// the label has no address.
void Writer::writeBreakpointScope(UnitWriter &Out, DIE &Scope,
                                  const BreakpointScope &Copy) {
  DIE &Block = Scope.addChild(DIE::get(Allocator, DW_TAG_lexical_block));
  SmallVector<LabelRange, 2> Ranges;
  for (unsigned Instruction : Copy.Instructions)
    Ranges.push_back(
        {addressOf(before(Instruction)).Label, Labels[inside(Instruction)]});
  Out.addRanges(Block, std::move(Ranges));
  DIE &Content = Block.addChild(DIE::get(Allocator, DW_TAG_label));
  Out.addString(Content, DW_AT_name, "__stop");
  Out.addAddress(Content, DW_AT_low_pc, Printer.getFunctionBegin());
  Out.omitFromNameIndex(Content);
}

/// The entry that leads a debugger to the code of \p Callee.
static DIE &entryOfCallee(UnitWriter &Out, const DICompileUnit *Own,
                          const GlobalValue &Callee) {
  const auto *F = dyn_cast<Function>(&Callee);
  const DISubprogram *Subprogram = F ? F->getSubprogram() : nullptr;
  if (!Subprogram)
    return Out.getDeclaration(Callee);
  // In C++, gdb would look an `extern "C"` function up with its parameter list.
  bool IsFoundByEntry =
      Subprogram->isDefinition()
          ? !F->isDeclarationForLinker() && F->isDSOLocal() &&
                Subprogram->getUnit() == Own
          : !Subprogram->getLinkageName().empty() ||
                isC(SourceLanguage(
                    Own->getSourceLanguage().getUnversionedName()));
  if (!IsFoundByEntry)
    return Out.getDeclaration(Callee);
  return Out.entryOf(*Subprogram, *F);
}

void Writer::writeCallOrigin(UnitWriter &Out, DIE &Site,
                             const CallDescription &Call,
                             TailCallGraph &TailCalls) {
  const llvm::Function &Caller = Printer.MF->getFunction();
  const GlobalValue &Callee = *Call.Callee;
  Out.addReference(
      Site, Out.spell(DW_AT_call_origin),
      Call.IsTail && Call.HasReturnAddress &&
              Symbols.isRequired(Caller, Callee, TailCalls)
          ? Out.getDeclaration(Symbols.getSymbol(Callee)->getName(),
                               Printer.getSymbol(&Callee)->getName())
          : entryOfCallee(Out, Caller.getSubprogram()->getUnit(), Callee));
}

void Writer::writeCall(UnitWriter &Out, DIE &Subprogram,
                       const CallDescription &Call, TailCallGraph &TailCalls) {
  DIE &Site =
      Subprogram.addChild(DIE::get(Allocator, Out.spell(DW_TAG_call_site)));
  if (Call.Callee)
    writeCallOrigin(Out, Site, Call, TailCalls);
  else if (Call.Target)
    Site.addValue(Allocator,
                  Out.attribute(Out.spell(DW_AT_call_target), *Call.Target));
  if (Call.IsTail) {
    Site.addValue(Allocator, Out.spell(DW_AT_call_tail_call),
                  DW_FORM_flag_present, DIEInteger(1));
    Out.addAddress(Site, DW_AT_call_pc,
                   addressOf(before(Call.Instruction)).Label);
  }
  if (Call.HasReturnAddress)
    Out.addAddress(Site, Out.spell(DW_AT_call_return_pc),
                   Labels[inside(Call.Instruction)]);
  if (const auto *Allocated = dyn_cast_if_present<DIType>(
          Function->Instructions[Call.Instruction]->getHeapAllocMarker()))
    Out.addType(Site, DW_AT_LLVM_alloc_type, *Allocated);

  auto AddArgument = [&](unsigned Number, const DwarfExpression &Value) {
    DwarfExpression Register;
    Assembler(Register).registerOperation(DW_OP_reg0, DW_OP_regx, Number);
    DIE &Entry = Site.addChild(
        DIE::get(Allocator, Out.spell(DW_TAG_call_site_parameter)));
    Entry.addValue(Allocator, Out.attribute(DW_AT_location, Register));
    Entry.addValue(Allocator,
                   Out.attribute(Out.spell(DW_AT_call_value), Value));
  };
  for (const CallDescription::Argument &A : Call.Arguments)
    AddArgument(A.DwarfRegister, A.Value);
  if (!Call.Arguments.empty() && !Out.isSplit()) {
    DwarfExpression Relay;
    Assembler(Relay).withEntry(DW_OP_call2, SharedEntry::Relay);
    AddArgument(RelayRegister, Relay);
  }
}

void Writer::endFunction(const MachineFunction *MF) {
  if (!Function)
    return;
  const DISubprogram &Node = *MF->getFunction().getSubprogram();
  UnitWriter &Out = writerOf(*Node.getUnit());
  DIE &Subprogram = Out.entryOf(Node, MF->getFunction());
  DIEValue Base = Out.attribute(DW_AT_frame_base, {{DW_OP_call_frame_cfa}, {}});
  Subprogram.replaceValue(Allocator, DW_AT_frame_base, Base.getForm(), Base);
  writeLocations(Out, Subprogram);
  Statics.addToInlinedInstances(Out, Subprogram, *Function);
  TailCallGraph TailCalls;
  for (const CallDescription &Call : Function->Calls)
    writeCall(Out, Subprogram, Call, TailCalls);
  if (Node.areAllCallsDescribed())
    Symbols.defineSymbols(MF->getFunction());
  Function.reset();
}

void Writer::endModule() {
  for (std::unique_ptr<UnitWriter> &Out : Units.values())
    Out->finish();
  // Unlike the producer, this stays in a stripped file.
  if (Printer.MMI->getModule()->getNamedMetadata("llvm.ident"))
    Printer.OutStreamer->emitIdent(Identification);
}

} // namespace salvor

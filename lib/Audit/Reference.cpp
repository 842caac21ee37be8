//===- Reference.cpp - What the unoptimized build says of the source ------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reference.h"
#include "Decoder.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace salvor::audit;

using LineTable = DWARFDebugLine::LineTable;
using LinesByPath = std::map<std::string, std::set<unsigned>>;
using PathKind = DILineInfoSpecifier::FileLineInfoKind;

static std::string normalizePath(StringRef Path) {
  SmallString<256> Result(Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

static void collectLines(const LineTable &Table, StringRef Folder,
                         const Binary &File, LinesByPath &Lines) {
  DenseMap<unsigned, std::set<unsigned> *> ByIndex;
  for (const DWARFDebugLine::Sequence &Sequence : Table.Sequences) {
    // The linker leaves the rows of functions that it has discarded.
    if (!File.Code.contains(Sequence.LowPC))
      continue;
    for (unsigned I = Sequence.FirstRowIndex; I < Sequence.LastRowIndex; ++I) {
      const DWARFDebugLine::Row &Row = Table.Rows[I];
      if (!Row.IsStmt || !Row.Line)
        continue;
      std::set<unsigned> *&Known = ByIndex[Row.File];
      if (std::string Path; !Known) {
        Table.getFileNameByIndex(Row.File, Folder, PathKind::AbsoluteFilePath,
                                 Path);
        Known = &Lines[normalizePath(Path)];
      }
      Known->insert(Row.Line);
    }
  }
}

/// Returns the ends of \p Path that are whole components, the shortest first.
static SmallVector<StringRef> getEndings(StringRef Path) {
  SmallVector<StringRef> Result;
  for (size_t At = Path.rfind('/'); At != StringRef::npos && At != 0;
       At = Path.rfind('/', At))
    Result.push_back(Path.substr(At + 1));
  Result.push_back(Path);
  return Result;
}

static bool isSystemFile(StringRef Path) {
  return Path.empty() || Path.starts_with("/usr/include/") ||
         Path.starts_with("/usr/lib/") || Path.contains("/include/c++/") ||
         Path.contains("/lib/clang/") || Path.contains("/lib/gcc/");
}

static std::map<std::string, SourceFile> nameFiles(const LinesByPath &Lines) {
  StringMap<unsigned> Owners;
  for (const std::string &Path : make_first_range(Lines))
    for (StringRef Ending : getEndings(Path))
      ++Owners[Ending];
  std::map<std::string, SourceFile> Result;
  for (const auto &[Path, Numbers] : Lines) {
    if (isSystemFile(Path))
      continue;
    SmallVector<StringRef> Endings = getEndings(Path);
    StringRef Name = *std::find_if(Endings.begin(), Endings.end() - 1,
                                   [&](StringRef E) { return Owners[E] == 1; });
    Result[Name.str()] = {Path, {Numbers.begin(), Numbers.end()}};
  }
  return Result;
}

static ArrayRef<uint8_t> getExpression(DWARFDie Die, dwarf::Attribute Name) {
  return dwarf::toBlock(Die.find(Name)).value_or(ArrayRef<uint8_t>());
}

static constexpr int64_t CfaAboveFramePointer = 16;

/// Returns how far the frame base of \p Subprogram is above the frame pointer.
static std::optional<int64_t> getFrameBase(DWARFDie Subprogram) {
  ArrayRef<uint8_t> Base = getExpression(Subprogram, dwarf::DW_AT_frame_base);
  if (Base.size() == 1 && Base[0] == dwarf::DW_OP_reg6)
    return 0;
  if (Base.size() == 1 && Base[0] == dwarf::DW_OP_call_frame_cfa)
    return CfaAboveFramePointer;
  return std::nullopt;
}

static Extent getExtent(DWARFDie Scope) {
  Extent Result;
  if (auto Ranges = expectedToOptional(Scope.getAddressRanges()))
    for (const DWARFAddressRange &Range : *Ranges)
      Result = {std::min(Result.Begin, Range.LowPC),
                std::max(Result.End, Range.HighPC)};
  return Result;
}

namespace {
/// Describes one function from its DWARF and its instructions.
class FunctionReader {
public:
  FunctionReader(const Binary &File, const LineTable &Table, DWARFDie Die,
                 Extent Range)
      : Table(Table), FrameBase(getFrameBase(Die)) {
    Result.Range = Range;
    Result.Declaration = {
        sys::path::filename(Die.getDeclFile(PathKind::RawValue)).str(),
        Die.getDeclLine()};
    readCode(decode(File.getCode(Range), Range.Begin));
    readScope(Die, Range);
    // Clang describes calls only when it optimizes; GCC always does.
    if (Die.find(dwarf::DW_AT_call_all_calls) &&
        FrameBase != CfaAboveFramePointer)
      Optimization = Result.Locals.size() + 1;
  }

  Routine Result;
  /// How many more signs it has of being optimized than of not being so. Even
  /// unoptimized code has the odd variable that moves.
  int Optimization = 0;

private:
  uint64_t findBody() const;
  void readCode(ArrayRef<Operation> Code);
  void readScope(DWARFDie Scope, Extent Range);
  void readLocal(DWARFDie Die, Extent Scope, bool IsInLoop);
  unsigned getLine(uint64_t Address) const {
    uint32_t Row = Table.lookupAddress({Address});
    return Row == Table.UnknownRowIndex ? 0 : Table.Rows[Row].Line;
  }

  const LineTable &Table;
  std::optional<int64_t> FrameBase;
  std::vector<Extent> Loops;
  /// For each slot, the stores to it in the order of their addresses.
  std::map<int64_t, std::vector<uint64_t>> Stores;
};
} // namespace

/// Clang marks the end of the prologue, and GCC starts its second row there.
uint64_t FunctionReader::findBody() const {
  std::vector<uint32_t> Rows;
  const Extent &Range = Result.Range;
  Table.lookupAddressRange({Range.Begin}, Range.End - Range.Begin, Rows);
  for (uint32_t Row : Rows)
    if (Table.Rows[Row].PrologueEnd)
      return Table.Rows[Row].Address.Address;
  return Rows.size() > 1 ? Table.Rows[Rows[1]].Address.Address : Range.Begin;
}

void FunctionReader::readCode(ArrayRef<Operation> Code) {
  constexpr unsigned JumpBytes = 5;
  Result.Body = findBody();
  for (const Operation &Inst : Code) {
    if (!Inst.IsMovable || Inst.end() > Result.Body)
      break;
    if (Inst.end() - Result.Range.Begin >= JumpBytes) {
      Result.MovableBytes = Inst.end() - Result.Range.Begin;
      break;
    }
  }
  for (const Operation &Inst : Code) {
    // A computed goto can lead anywhere.
    if (uint64_t Target = Inst.Target.value_or(Result.Body);
        Inst.IsJump && Target <= Inst.Address)
      Loops.push_back({Target, Inst.end()});
    if (Inst.Slot && *Inst.Slot < 0)
      Result.FrameBytes = std::max<uint64_t>(Result.FrameBytes, -*Inst.Slot);
    if (Inst.Slot && Inst.Stores)
      Stores[*Inst.Slot].push_back(Inst.Address);
  }
}

void FunctionReader::readScope(DWARFDie Scope, Extent Range) {
  bool IsInLoop =
      any_of(Loops, [&](Extent Loop) { return Loop.contains(Range.Begin); });
  for (DWARFDie Child : Scope.children()) {
    dwarf::Tag Tag = Child.getTag();
    if (Tag == dwarf::DW_TAG_variable || Tag == dwarf::DW_TAG_formal_parameter)
      readLocal(Child, Range, IsInLoop);
    else if (Tag == dwarf::DW_TAG_lexical_block ||
             Tag == dwarf::DW_TAG_inlined_subroutine)
      readScope(Child, getExtent(Child));
  }
}

void FunctionReader::readLocal(DWARFDie Die, Extent Scope, bool IsInLoop) {
  Local Variable;
  Variable.Name = Die.getShortName();
  Variable.Line = Die.getDeclLine();
  Variable.IsParameter = Die.getTag() == dwarf::DW_TAG_formal_parameter;
  Variable.Scope = Scope;
  Variable.IsRedeclared = IsInLoop;
  ArrayRef<uint8_t> Place = getExpression(Die, dwarf::DW_AT_location);
  if (Place.empty())
    Optimization += Die.find(dwarf::DW_AT_location).has_value();
  else if (Place[0] >= dwarf::DW_OP_reg0 && Place[0] <= dwarf::DW_OP_reg31)
    ++Optimization;
  else if (Place[0] == dwarf::DW_OP_fbreg)
    --Optimization;

  if (FrameBase && Place.size() > 1 && Place[0] == dwarf::DW_OP_fbreg) {
    unsigned Size = 0;
    int64_t Slot = *FrameBase + decodeSLEB128(&Place[1], &Size, Place.end());
    if (Size + 1 == Place.size())
      Variable.Slot = Slot;
    if (Slot < 0)
      Result.FrameBytes = std::max<uint64_t>(Result.FrameBytes, -Slot);
  }
  if (Variable.Slot && !Variable.IsParameter) {
    const std::vector<uint64_t> &ToSlot = Stores[*Variable.Slot];
    auto First = lower_bound(ToSlot, Scope.Begin);
    if (First != ToSlot.end() && getLine(*First) == Variable.Line)
      Variable.InitializedAt = *First;
  }
  Result.Locals.push_back(Variable);
}

const Local *Routine::findLocal(StringRef Name, unsigned Line,
                                uint64_t Address) const {
  auto Found = find_if(Locals, [&](const Local &Variable) {
    return Variable.Name == Name && Variable.Scope.contains(Address) &&
           (Variable.IsParameter || Variable.Line == Line);
  });
  return Found == Locals.end() ? nullptr : &*Found;
}

bool Routine::excludesLeftovers(const Local &Variable, uint64_t Address) const {
  if (Variable.IsParameter)
    return true;
  if (Variable.Slot && MovableBytes && !Variable.IsRedeclared)
    return true;
  return Variable.InitializedAt && Address > *Variable.InitializedAt;
}

Expected<Reference> Reference::read(const Binary &File) {
  Reference Result;
  LinesByPath Lines;
  bool HasVariables = false, HasOptimizedUnit = false;
  for (const auto &Unit : File.Dwarf->compile_units()) {
    const LineTable *Table = File.Dwarf->getLineTableForUnit(Unit.get());
    DWARFUnit *Full = Unit->getNonSkeletonUnitDIE(false).getDwarfUnit();
    if (!Table || !Full)
      continue;
    std::vector<Routine> Functions;
    int Optimization = 0;
    for (const DWARFDebugInfoEntry &Entry : Full->dies()) {
      DWARFDie Die(Full, &Entry);
      Extent Range = Die.isSubprogramDIE() ? getExtent(Die) : Extent();
      if (!File.Code.contains(Range.Begin))
        continue;
      FunctionReader Reader(File, *Table, Die, Range);
      Optimization += Reader.Optimization;
      Functions.push_back(std::move(Reader.Result));
    }
    // An optimized library may be linked in. It is no standard for anything.
    HasOptimizedUnit |= Optimization > 0;
    if (Optimization > 0)
      continue;
    collectLines(*Table, Unit->getCompilationDir(), File, Lines);
    for (Routine &Found : Functions) {
      HasVariables |= !Found.Locals.empty();
      Result.Functions[Found.Range.Begin] = std::move(Found);
    }
  }
  if (!HasVariables)
    return createStringError(
        HasOptimizedUnit
            ? "it is optimized; the reference comes first, built with -O0 -g"
            : "its debug info describes no variables; compile it with -g");
  Result.Files = nameFiles(Lines);
  return Result;
}

StringRef Reference::findFile(StringRef Path) const {
  std::string Normal = normalizePath(Path);
  if (isSystemFile(Normal))
    return "";
  for (StringRef Ending : getEndings(Normal))
    if (auto Found = Files.find(Ending.str()); Found != Files.end())
      return Found->first;
  return "";
}

const Routine *Reference::findFunction(uint64_t Address) const {
  auto After = Functions.upper_bound(Address);
  if (After == Functions.begin())
    return nullptr;
  const Routine &Last = std::prev(After)->second;
  return Last.Range.contains(Address) ? &Last : nullptr;
}

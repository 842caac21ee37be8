//===- Selection.cpp - Which functions keep their variables ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The command passes -fkeep-variables on as an attribute of every function.
// Unlike an option, that reaches the optimizer through -save-temps and bitcode.
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Selection.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace salvor {

constexpr StringLiteral OptionName = "salvor-keep-variables";

namespace {

/// A list such as `*,-blur*`, of which the last match counts.
class Patterns {
public:
  Patterns(StringRef List, LLVMContext &Context);

  /// Whether \p Subprogram is included or excluded, if either.
  std::optional<bool> match(const DISubprogram &Subprogram) const;

private:
  SmallVector<std::pair<GlobPattern, bool>, 2> All;
};

/// A second copy of the plugin finds the option taken.
const cl::opt<std::string> &Option = []() -> cl::opt<std::string> & {
  if (cl::Option *Known = cl::getRegisteredOptions().lookup(OptionName))
    return static_cast<cl::opt<std::string> &>(*Known);
  static cl::opt<std::string> Own(
      StringRef(OptionName), cl::ValueOptional, cl::value_desc("patterns"),
      cl::desc("Change the code so that all variables stay visible"));
  return Own;
}();

} // namespace

Patterns::Patterns(StringRef List, LLVMContext &Context) {
  for (StringRef Text : split(List.empty() ? "*" : List, ',')) {
    bool Includes = !Text.consume_front("-");
    // A list that begins with an exception starts from everything.
    if (All.empty() && !Includes)
      All.emplace_back(cantFail(GlobPattern::create("*")), true);
    if (Expected<GlobPattern> Glob = GlobPattern::create(Text))
      All.emplace_back(std::move(*Glob), Includes);
    else
      Context.emitError("salvor: bad pattern '" + Text +
                        "' in -fkeep-variables: " + toString(Glob.takeError()));
  }
}

static std::string qualifiedName(const DIScope &Scope) {
  std::string Name = Scope.getName().str();
  for (const DIScope *Outer = Scope.getScope();
       isa_and_present<DINamespace, DICompositeType>(Outer);
       Outer = Outer->getScope())
    if (!Outer->getName().empty())
      Name = (Outer->getName() + "::" + Name).str();
  return Name;
}

std::optional<bool> Patterns::match(const DISubprogram &Subprogram) const {
  std::string Qualified = qualifiedName(Subprogram);
  StringRef File = sys::path::remove_leading_dotslash(Subprogram.getFilename());
  StringRef Names[] = {Subprogram.getName(), Qualified, File,
                       sys::path::filename(File)};
  for (const auto &[Glob, Includes] : reverse(All))
    if (any_of(Names, [&](StringRef Name) { return Glob.match(Name); }))
      return Includes;
  return std::nullopt;
}

/// Takes Salvor's annotations out of their list, in which they would count as
/// uses of their functions, and says what each asks for.
static DenseMap<const Value *, bool> takeAnnotations(Module &M,
                                                     bool IsRequested) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return DenseMap<const Value *, bool>();
  DenseMap<const Value *, bool> Wishes;
  SmallVector<Constant *, 8> Others;
  for (Value *Entry : List->getInitializer()->operands()) {
    auto *Fields = cast<Constant>(Entry);
    StringRef Text;
    if (getConstantStringInfo(Fields->getAggregateElement(1U), Text) &&
        (Text == "salvor_keep" || Text == "salvor_no_keep"))
      Wishes[Fields->getAggregateElement(0U)] = Text == "salvor_keep";
    else
      Others.push_back(Fields);
  }
  // If nothing is to be kept, the code must be stock clang's.
  if (Wishes.empty() || (!IsRequested && !is_contained(Wishes.values(), true)))
    return Wishes;
  if (Others.empty()) {
    List->eraseFromParent();
  } else {
    List->replaceInitializer(ConstantArray::get(
        ArrayType::get(Others[0]->getType(), Others.size()), Others));
  }
  for (const Value *Annotated : Wishes.keys())
    cast<Constant>(Annotated)->removeDeadConstantUsers();
  return Wishes;
}

Selection::Selection(Module &M) {
  bool IsGiven = Option.getNumOccurrences();
  auto Wishes = takeAnnotations(M, IsGiven || any_of(M, [](const Function &F) {
                                     return F.hasFnAttribute(OptionName);
                                   }));
  StringMap<Patterns> Lists;
  for (Function &F : M) {
    const DISubprogram *Subprogram = F.getSubprogram();
    if (!Subprogram || F.isDeclaration())
      continue;
    std::optional<bool> Wish;
    if (Attribute Own = F.getFnAttribute(OptionName);
        Own.isValid() || IsGiven) {
      StringRef List =
          Own.isValid() ? Own.getValueAsString() : StringRef(Option.getValue());
      // The patterns refer to their text, which the context or the option owns.
      Wish = Lists.try_emplace(List, List, M.getContext())
                 .first->second.match(*Subprogram);
    }
    if (auto It = Wishes.find(&F); It != Wishes.end())
      Wish = It->second;
    if (Wish &&
        Subprogram->getUnit()->getEmissionKind() == DICompileUnit::FullDebug)
      set(Subprogram, *Wish);
  }
}

} // namespace salvor

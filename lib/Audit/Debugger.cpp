//===- Debugger.cpp - Ask gdb or lldb what it shows -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debugger.h"
#include "Text.h"
#include "salvor/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;
using namespace salvor::audit;

/// How long a debugger may think, as when it reads a large program's symbols.
static constexpr Seconds Patience{300};

/// The least time for the program to reach its next stop. The debugger needs
/// some of it, however short the user's limit is.
static constexpr Seconds LeastTimeToStop{2};

static bool isNameCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '~' || C == '$' || !isASCII(C);
}

StringRef salvor::audit::getBaseName(StringRef Function) {
  StringRef Name = Function, Rest = Function;
  int Depth = 0;
  while (!Rest.empty()) {
    StringRef Word = Rest.take_while(isNameCharacter);
    if (Word == "operator") {
      StringRef Sign = Rest.drop_front(Word.size());
      size_t Length = Sign.starts_with("()") || Sign.starts_with("[]")
                          ? 2
                          : Sign.find_first_not_of("+-*/%^&|!=<>,");
      Word = Rest.take_front(Word.size() + Sign.take_front(Length).size());
    }
    if (Word.empty())
      Depth += StringRef("<([{").contains(Rest[0]) -
               StringRef(">)]}").contains(Rest[0]);
    // Compilers number the local copies of a name as they please.
    else if (Depth == 0 && !isDigit(Word[0]) && Word != "const" &&
             Word != "volatile")
      Name = Word;
    Rest = Rest.drop_front(std::max<size_t>(Word.size(), 1));
  }
  return Name;
}

StringRef salvor::audit::getScopeName(StringRef Function) {
  StringRef Before =
      Function.take_front(getBaseName(Function).data() - Function.data());
  // Anonymous namespaces and lambdas have no name that is always the same.
  bool IsNamed = Before.consume_back("::") && !Before.ends_with(")") &&
                 !Before.ends_with("}");
  return IsNamed ? getBaseName(Before) : "";
}

namespace salvor::audit {

/// The scripts send a record as an array of its fields.
template <typename... Ts>
static bool readFields(const json::Value &Value, json::Path At, Ts &...Fields) {
  const json::Array *Items = Value.getAsArray();
  unsigned Index = 0;
  return Items && Items->size() == sizeof...(Ts) &&
         (fromJSON((*Items)[Index++], Fields, At) && ...);
}

static bool fromJSON(const json::Value &Value, Frame &Result, json::Path At) {
  std::string Name;
  bool IsValid =
      readFields(Value, At, Name, Result.Path, Result.Line, Result.Address);
  Result.Function = getBaseName(Name);
  Result.Scope = getScopeName(Name);
  return IsValid;
}

static bool fromJSON(const json::Value &Value, Scalar &Result, json::Path At) {
  std::string Kind;
  bool IsValid =
      readFields(Value, At, Result.Variable, Result.Declared, Result.Part, Kind,
                 Result.FirstBit, Result.Bits, Result.Text);
  Result.Kind = Kind == "float"     ? Scalar::Type::Float
                : Kind == "pointer" ? Scalar::Type::Pointer
                                    : Scalar::Type::Integer;
  return IsValid;
}

static bool fromJSON(const json::Value &Value, Event &Result, json::Path At) {
  return readFields(Value, At, Result.Hits, Result.IsTrap, Result.HasThreads);
}

} // namespace salvor::audit

Expected<DebuggerTool> DebuggerTool::find(StringRef Name) {
  StringRef Base = sys::path::filename(Name);
  bool IsLldb = Base.contains("lldb");
  if (!IsLldb && !Base.contains("gdb"))
    return createStringError("the debugger '" + Name +
                             "' is neither a gdb nor an lldb");
  ErrorOr<std::string> Found = sys::findProgramByName(Name);
  if (Name == "lldb")
    if (auto Own = sys::findProgramByName("lldb-" SALVOR_LLVM_VERSION))
      Found = Own;
  if (!Found || !sys::fs::can_execute(*Found))
    return createStringError(
        "cannot find the debugger '" + Name +
        "'; install it, or choose another with --debugger");
  return DebuggerTool{makeAbsolute(*Found), IsLldb};
}

/// Returns the line that answers \p Request, or nothing after \p Limit.
Expected<std::optional<std::string>>
Debugger::exchange(const json::Value &Request, Seconds Limit) {
  std::string Text = formatv("{0}\n", Request);
  send(Channel.get(), Text.data(), Text.size(), MSG_NOSIGNAL);
  std::string Reply;
  while (!Reply.ends_with('\n')) {
    Expected<bool> IsReady = Program.wait(Limit, Channel.get());
    if (!IsReady)
      return IsReady.takeError();
    if (!*IsReady)
      return std::nullopt;
    std::array<char, 16 << 10> Bytes;
    ssize_t Size =
        recv(Channel.get(), Bytes.data(), Bytes.size(), MSG_DONTWAIT);
    if (Size <= 0)
      return Program.fail(Tool.Path + " failed on '" + Program.Command[0] +
                          "'");
    Reply.append(Bytes.data(), Size);
  }
  return Reply;
}

template <typename T> Expected<T> Debugger::ask(const json::Value &Request) {
  auto Reply = exchange(Request, Patience);
  if (!Reply)
    return Reply.takeError();
  if (!*Reply)
    return Program.fail(Tool.Path + " does not answer");
  return json::parse<T>(**Reply);
}

static std::vector<std::string> getCommand(const DebuggerTool &Tool,
                                           ArrayRef<std::string> Program) {
  std::string Script =
      formatv("import os, sys; sys.dont_write_bytecode = True; "
              "sys.path.insert(0, os.environ['SALVOR_AUDIT_SCRIPTS']); "
              "from salvor_audit import serve, {0}; serve({0}.Debugger(), {1})",
              Tool.IsLldb ? "in_lldb" : "in_gdb", Child::ChannelNumber);
  if (Tool.IsLldb)
    return {Tool.Path, "--batch", "--no-lldbinit", "-o", "script " + Script};
  // gdb itself quotes these arguments for the shell that starts the program.
  std::vector<std::string> Result{Tool.Path,
                                  "-batch",
                                  "-nx",
                                  "-iex",
                                  "set auto-load off",
                                  "-iex",
                                  "set debuginfod enabled off",
                                  "-ex",
                                  "python " + Script,
                                  "--args"};
  append_range(Result, Program);
  return Result;
}

Error Debugger::start() {
  std::array<int, 2> Ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0)
    return errorCodeToError(errnoAsErrorCode());
  Channel = Descriptor(Ends[0]);
  Environment Own{{"SALVOR_AUDIT_SCRIPTS", Common.Resources},
                  {"SHELL", "/bin/sh"},
                  {"TMPDIR", Common.Scratch}};
  Program.start(getCommand(Tool, Program.Command), Own, Ends[1]);
  close(Ends[1]);

  json::Object Changes;
  for (const std::string &Name : make_first_range(Own)) {
    const char *Value = std::getenv(Name.c_str());
    Changes[Name] = Value ? toText(Value) : nullptr;
  }
  for (const auto &[Name, Value] : Program.Preload)
    Changes[Name] = Value ? toText(*Value) : nullptr;
  json::Array Words(map_range(Program.Command, toText));
  if (Error Problem =
          ask<std::nullptr_t>({"start", std::move(Words), std::move(Changes)})
              .takeError())
    return Problem;
  if (Program.getPlan().Stopped != Trap::Start)
    return Program.fail(Tool.Path + " could not start '" + Program.Command[0] +
                        "'");
  return Error::success();
}

Error Debugger::breakAt(unsigned Number, StringRef File, unsigned Line) {
  return ask<std::nullptr_t>({"break_at", Number, toText(File), Line})
      .takeError();
}

Expected<std::optional<Event>> Debugger::resume() {
  auto Reply = exchange(json::Array{"resume"},
                        std::max(Common.TimeLimit, LeastTimeToStop));
  if (!Reply)
    return Reply.takeError();
  WasCutOff = !*Reply;
  if (WasCutOff)
    return std::nullopt;
  return json::parse<std::optional<Event>>(**Reply);
}

Expected<std::vector<Frame>> Debugger::getInnermostFrames() {
  return ask<std::vector<Frame>>(json::Array{"innermost_frames"});
}

Expected<std::vector<Frame>> Debugger::getCallers(uint64_t Callee,
                                                  unsigned Limit) {
  return ask<std::vector<Frame>>({"callers", Callee, Limit});
}

Expected<std::vector<Scalar>> Debugger::read(unsigned Index,
                                             unsigned MostBytes) {
  return ask<std::vector<Scalar>>({"read", Index, MostBytes});
}

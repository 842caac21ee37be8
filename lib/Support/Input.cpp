//===- Input.cpp - Read text and JSON files -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Input.h"

using namespace llvm;

/// The limit on nested arrays and objects. LLVM's parser recurses for each.
static constexpr int MaxJSONDepth = 100;

Expected<std::unique_ptr<MemoryBuffer>>
salvor::readTextFile(const Twine &Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createStringError("cannot read '" + Path +
                             "': " + File.getError().message());
  StringRef Text = (*File)->getBuffer();
  if (Text.consume_front("\xEF\xBB\xBF"))
    return MemoryBuffer::getMemBufferCopy(Text, Path);
  return std::move(*File);
}

/// Returns whether \p Text nests deeper than MaxJSONDepth. The count is exact
/// up to the first syntax error, which is as far as the parser reads.
static bool exceedsMaxDepth(StringRef Text) {
  int64_t Depth = 0;
  bool IsInString = false;
  for (size_t Index = 0; Index < Text.size(); ++Index) {
    char Character = Text[Index];
    if (Character == '"')
      IsInString = !IsInString;
    else if (IsInString)
      Index += Character == '\\';
    else if (Character == '[' || Character == '{')
      ++Depth;
    else if (Character == ']' || Character == '}')
      --Depth;
    if (Depth > MaxJSONDepth)
      return true;
  }
  return false;
}

Expected<json::Value> salvor::readJSONFile(const Twine &Path) {
  auto File = readTextFile(Path);
  if (!File)
    return File.takeError();
  StringRef Text = (*File)->getBuffer();
  if (exceedsMaxDepth(Text))
    return createStringError(
        "'" + Path +
        "' nests JSON arrays and objects deeper than the limit of " +
        Twine(MaxJSONDepth) + " levels");
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return createStringError("'" + Path +
                             "' is not JSON: " + toString(Parsed.takeError()));
  return Parsed;
}

// Compresses generated text with each of zlib's strategies, and restores it.
#include "zlib.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Size = 70000, Chunk = 3000 };
static unsigned char Text[Size], Packed[2 * Size], Restored[Size];

static void generate(void) {
  static const char *const Words[] = {"value ", "of ",  "the ",   "register ",
                                      "frame ", "is\n", "aaaaaa", "scope "};
  unsigned State = 1;
  for (size_t At = 0; At + 10 < Size;) {
    State = State * 1664525 + 1013904223;
    const char *Word = Words[State >> 29];
    memcpy(Text + At, Word, strlen(Word));
    At += strlen(Word);
    if (State % 11 == 0)
      Text[At++] = State >> 16;
  }
}

static int roundTrip(int Level, int WindowBits, int Strategy) {
  z_stream Out = {.next_in = Text, .next_out = Packed};
  Out.avail_out = sizeof Packed;
  deflateInit2(&Out, Level, Z_DEFLATED, WindowBits, 8, Strategy);
  Out.avail_in = Size / 2;
  deflate(&Out, Z_SYNC_FLUSH);
  Out.avail_in = Size / 2;
  deflate(&Out, Z_FINISH);
  deflateEnd(&Out);

  z_stream In = {.next_in = Packed, .next_out = Restored};
  In.avail_in = Out.total_out;
  inflateInit2(&In, WindowBits);
  int Status = Z_OK;
  while (Status == Z_OK) {
    In.avail_out = Size - In.total_out < Chunk ? Size - In.total_out : Chunk;
    Status = inflate(&In, Z_NO_FLUSH);
  }
  inflateEnd(&In);
  printf("%lu %lx %lx\n", Out.total_out, crc32(0, Packed, Out.total_out),
         adler32(1, Restored, In.total_out));
  return Status != Z_STREAM_END || memcmp(Text, Restored, Size);
}

int main(int Count, char **Arguments) {
  generate();
  int Failed = 0;
  for (int Round = atoi(Arguments[Count - 1]); Round > 0; --Round) {
    for (int Level = 0; Level <= 9; Level += 3)
      Failed |= roundTrip(Level, Level % 2 ? 31 : 15, Z_DEFAULT_STRATEGY);
    for (int Strategy = Z_FILTERED; Strategy <= Z_FIXED; ++Strategy)
      Failed |= roundTrip(6, -12, Strategy);
  }
  return Failed;
}
